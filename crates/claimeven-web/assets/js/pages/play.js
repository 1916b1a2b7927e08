// A game against the computer, between two people, or between two computers.

import { boardView } from "../boards/index.js";
import { disc } from "../boards/scene.js";
import { h } from "../dom.js";
import { button, card, failure, quiet, row, spinner, toggle } from "../parts/controls.js";
import { earlierGames } from "../parts/earlier.js";
import { memoryCard } from "../parts/memory.js";
import { moveList } from "../parts/moves.js";
import { isChoosingGame } from "../parts/new-game.js";
import { legend, scene, stage, stateInWords, values } from "../parts/stage.js";
import * as match from "../state/match.js";
import { navigate } from "../state/route.js";
import * as session from "../state/session.js";
import { choose, settings } from "../state/settings.js";
import { path } from "../state/tree.js";
import { milliseconds, t } from "../text/index.js";
import { actionInWords, other, seatName, sideNames } from "../text/words.js";

/** @import { Page } from "../main.js" */
/** @import { Player } from "../types.js" */

function status() {
  const [side, resigner, names] = [match.mover(), match.resigner(), sideNames(session.game.rules)];
  if (resigner) return t.state.resigned(names[resigner], names[other(resigner)]);
  if (side && !match.isHuman(side) && !match.isPaused()) return t.state.thinking(names[side]);
  return side && match.isHuman(side) && !match.isHuman(other(side)) ? t.state.yourTurn : stateInWords();
}

/** @param {Player} side */
function seatView(side) {
  const { node, seats, rules } = session.game;
  const time = path(node).findLast((played) => played.parent && played.by === side)?.milliseconds ?? null;
  const resigner = match.resigner();
  const hasWon = (resigner ? other(resigner) : session.board.winner) === side;
  return h(
    "div.seat",
    { class: (match.mover() === side || hasWon) && "active" },
    disc(side),
    h(
      "div",
      null,
      h("b", null, sideNames(rules)[side], hasWon && t.play.winner),
      h("span", null, seatName(seats[side])),
    ),
    time !== null && h("span.time", { title: t.play.thought }, milliseconds(time)),
  );
}

function ending() {
  const { seats } = session.game;
  return row(
    button(t.play.rematch, () => session.restart(seats), { class: "primary" }),
    button(t.play.swap, () => session.restart({ first: seats.second, second: seats.first })),
    button(t.pages.review, () => navigate("review"), { icon: "graph" }),
  );
}

function tools() {
  const off = match.isWatched() ? !match.mover() : !match.isHumanTurn();
  const toggled = match.isPaused() ? "resume" : "pause";
  const watching = [
    button(t.play[toggled], match[toggled], { icon: toggled, off }),
    button(t.play.step, match.stepOnce, { icon: "last", off }),
  ];
  const playing = [
    button(t.play.hint, match.askHint, { icon: "hint", off }),
    button(t.play.best, match.askBest, { icon: "best", off }),
  ];
  return h(
    "div.tools",
    null,
    button(t.play.undo, match.undo, { icon: "undo", off: !match.undoTarget() }),
    button(t.play.redo, match.redo, { icon: "redo", off: !match.redoTarget() }),
    match.isWatched() ? watching : playing,
  );
}

/** @type {Page} */
export const play = {
  status,
  keys: { u: match.undo, r: match.redo, h: match.askHint, m: match.askBest },
  view() {
    const { board, game } = session;
    const [side, names, last] = [match.mover(), sideNames(game.rules), board.history.at(-1)];
    const thinking = isChoosingGame() ? null : match.thinking();
    const advice = match.advice();
    const base = scene();
    // While the computer thinks, the room for the values stays and they wait.
    const hasTime = match.isHumanTurn() || match.isPaused();
    const valued = settings.valuesInPlay && (hasTime ? values() : { tags: new Map() });
    const locks = { play: base.play && match.isHumanTurn() ? match.playAsHuman : undefined };
    const isHeldBack = side && !match.isHuman(side) && !match.isWatched() && match.isPaused();
    return stage(
      [
        h("div.seats", null, seatView("first"), seatView("second")),
        boardView({ ...base, ...valued, ...locks, ...(advice?.move && { best: advice.move }) }),
        valued && legend(),
      ],
      h(
        "section.card.status",
        { class: !side && "over" },
        h("h2", null, status(), (thinking?.pending || (advice && !advice.move)) && spinner()),
        quiet(last ? actionInWords(names[last.by], last, game.rules) : t.play.begin[board.layout.kind]),
        tools(),
        h("p.hint", { role: "status" }, advice?.move && t.play.hinted(advice.move)),
        failure(thinking) ?? failure(advice?.request),
        !side && ending(),
        isHeldBack && button(t.play.letMove, match.resume, { icon: "resume" }),
        toggle(t.play.values, settings.valuesInPlay, (valuesInPlay) => choose({ valuesInPlay })),
      ),
      memoryCard(),
      card(t.moves.title, moveList()),
      earlierGames(),
    );
  },
};
