// A game against the computer, between two people, or between two computers.

import { focusBoard } from "../boards/cursor.js";
import { boardView } from "../boards/index.js";
import { disc } from "../boards/scene.js";
import { h } from "../dom.js";
import { button, card, failure, quiet, row, spinner, toggle } from "../parts/controls.js";
import { earlierGames } from "../parts/earlier.js";
import { memoryCard } from "../parts/memory.js";
import { moveList } from "../parts/moves.js";
import { isChoosingGame } from "../parts/new-game.js";
import { legend, scene, stage, stateInWords, values } from "../parts/stage.js";
import { analysis } from "../state/analysis.js";
import { wasPlayed, wouldReplace } from "../state/game.js";
import * as match from "../state/match.js";
import { navigate } from "../state/route.js";
import * as session from "../state/session.js";
import { choose, settings } from "../state/settings.js";
import { path } from "../state/tree.js";
import { milliseconds, t } from "../text/index.js";
import { moveInWords } from "../text/study.js";
import { lastMoveInWords, other, resultInWords, seatName, sideNames, turnTitle } from "../text/words.js";

/** @import { Page } from "../main.js" */
/** @import { Seat } from "../state/seats.js" */
/** @import { Player } from "../types.js" */

/** The computer's search for its move. It waits while the dialog for a new game is open. */
const thinking = () => (isChoosingGame() ? null : match.thinking());

function status() {
  const side = match.mover();
  if (!side) return resultInWords(session.board, match.resigner());
  const isThinking = !match.isHuman(side) && !match.isPaused() && !thinking()?.error;
  if (isThinking) return t.state.thinking(sideNames(session.game.rules)[side]);
  return match.isHuman(side) && !match.isHuman(other(side)) ? t.state.yourTurn : stateInWords();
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

/** @param {Record<Player, Seat>} seats */
async function rematch(seats) {
  const { id } = session.game;
  await session.restart(seats);
  if (session.game.id !== id) focusBoard();
}

/** Says so when the board does not show the game as it stands, and what a move would then do. */
function detour() {
  const { game } = session;
  if (game.node === game.played || (wasPlayed(game) && !wouldReplace(game))) return null;
  const where = game.isBehind ? t.play.behind : wasPlayed(game) ? t.play.ended : t.play.variation;
  const text = [where, wouldReplace(game) && match.mover() && t.play.branches].filter(Boolean).join(" ");
  return h("div.hint.detour", null, h("p", null, text), button(t.play.back, session.backToGame, { class: "small" }));
}

/** @param {string} move */
function hintInWords(move) {
  const found = analysis()?.value;
  return [t.play.hinted(moveInWords(move)), found?.turn && ` ${turnTitle(found)}: ${found.turn.join(" ")}.`];
}

function ending() {
  const { seats } = session.game;
  return row(
    button(t.play.rematch, () => rematch(seats), { class: "primary" }),
    button(t.play.swap, () => rematch({ first: seats.second, second: seats.first })),
    button(t.pages.review, () => navigate("review"), { icon: "graph" }),
  );
}

function tools() {
  const off = match.isWatched() ? !match.mover() : !match.isHumanTurn();
  const toggled = match.isPaused() ? "resume" : "pause";
  const watching = [
    button(t.play[toggled], match[toggled], { icon: toggled, off }),
    button(t.play.step, match.stepOnce, { icon: "last", off, repeats: true }),
  ];
  const playing = [
    button(t.play.hint, match.askHint, { icon: "hint", off }),
    button(t.play.best, match.askBest, { icon: "best", off }),
  ];
  return h(
    "div.tools",
    null,
    button(t.play.undo, match.undo, { icon: "undo", off: !match.undoTarget(), repeats: true }),
    button(t.play.redo, match.redo, { icon: "redo", off: !match.redoTarget(), repeats: true }),
    match.isWatched() ? watching : playing,
  );
}

/** @type {Page} */
export const play = {
  status,
  keys: { u: match.undo, r: match.redo, h: match.askHint, m: match.askBest },
  view() {
    const { board } = session;
    const [side, search] = [match.mover(), thinking()];
    const advice = match.advice();
    const base = scene();
    // While the computer thinks, the room for the values stays and they wait.
    const hasTime = match.isHumanTurn() || match.isPaused();
    const showsValues = settings.valuesInPlay && hasTime && side;
    const valued = settings.valuesInPlay && (showsValues ? values() : { tags: new Map() });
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
        h("h2", null, status(), (search?.pending || (advice?.request?.pending && !advice.move)) && spinner()),
        quiet(lastMoveInWords(board) || t.play.begin[board.layout.kind]),
        tools(),
        h("p.hint", { role: "status" }, advice?.move && hintInWords(advice.move)),
        failure(search) ?? failure(advice?.request) ?? failure(showsValues ? analysis() : null),
        detour(),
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
