// A game against the computer, between two people, or between two computers.

import { boardView } from "../boards/index.js";
import { disc } from "../boards/scene.js";
import { h } from "../dom.js";
import { button, card, failure, quiet, spinner, toggle } from "../parts/controls.js";
import { earlierGames, storageWarning } from "../parts/earlier.js";
import { outcome, scoreLine, nextGameButtons, you } from "../parts/ending.js";
import { icon } from "../parts/icons.js";
import { memoryCard } from "../parts/memory.js";
import { moveList } from "../parts/moves.js";
import { isChoosingGame } from "../parts/new-game.js";
import { legend, scene, stage, stateInWords, values } from "../parts/stage.js";
import { sound } from "../sounds.js";
import { analysis } from "../state/analysis.js";
import { isTakenBack, wasPlayed, wouldReplace } from "../state/game.js";
import * as match from "../state/match.js";
import { loneHuman } from "../state/seats.js";
import * as session from "../state/session.js";
import { choose, settings } from "../state/settings.js";
import { path } from "../state/tree.js";
import { t } from "../text/index.js";
import { hintInWords, lastMoveInWords, playerNames, resultInWords, sideNames, thinkingTime } from "../text/words.js";

/** @import { Page } from "../main.js" */
/** @import { Player } from "../types.js" */

/** The result's sound waits this many seconds for that of the last move. */
const RESULT_DELAY = 0.45;

/** The id of the game that was unfinished at the last drawing. Only that game's end makes a sound. */
let lastOpen = "";

/** The computer's search for its move. It waits while the dialog for a new game is open. */
const thinking = () => (isChoosingGame() ? null : match.thinking());

/** The result is held back until the last seed has fallen. */
const hasEnded = () => !match.mover() && !session.frame;

function status() {
  const side = match.mover();
  if (!side) return hasEnded() ? resultInWords(session.board, match.resigner(), you()) : t.state.sowing;
  const isThinking = !match.isHuman(side) && !match.isPaused() && !thinking()?.error;
  if (isThinking) return t.state.thinking(sideNames(session.game.rules)[side]);
  return side === loneHuman(session.game.seats) ? t.state.yourTurn : stateInWords();
}

function soundResult() {
  const { id } = session.game;
  if (hasEnded() && lastOpen === id) sound(outcome(), RESULT_DELAY);
  lastOpen = hasEnded() ? "" : id;
}

/** @param {Player} side */
function seatView(side) {
  const { node, seats, rules } = session.game;
  const last = path(node).findLast((played) => played.parent && played.by === side);
  const time = last && thinkingTime(last.milliseconds, seats[side]);
  return h(
    "div.seat",
    { class: (hasEnded() ? match.winner() : match.mover()) === side && "active" },
    disc(side),
    h("div", null, h("b", null, playerNames(seats)[side]), h("span", null, sideNames(rules)[side])),
    time && h("span.time", { title: t.play.thought }, time),
  );
}

/** Says so when the board does not show the game as it stands, and what a move would then do. */
function offGameNote() {
  const { game } = session;
  if (game.node === game.played || (isTakenBack(game) && !wouldReplace(game))) return null;
  const inGame = game.over || game.resigned ? t.play.ended : t.play.earlier;
  const where = game.isBehind ? t.play.behind : wasPlayed(game) ? inGame : t.play.variation;
  const text = [where, wouldReplace(game) && match.mover() && t.play.branches].filter(Boolean).join(" ");
  return h("div.hint.detour", null, h("p", null, text), button(t.play.back, session.backToGame, { class: "small" }));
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
    { key: "tools" },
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
    const { board, game } = session;
    const side = match.mover();
    const search = thinking();
    const { found: hint, request: hintSearch } = match.advice() ?? {};
    const base = scene();
    // While the computer thinks, the room for the values stays and they wait.
    const hasTime = match.isHumanTurn() || match.isPaused();
    const showsValues = settings.valuesInPlay && hasTime && side;
    const valued = settings.valuesInPlay && (showsValues ? values() : { tags: new Map() });
    const locks = { play: base.play && match.isHumanTurn() ? match.playAsHuman : undefined };
    const isHeldBack = side && !match.isHuman(side) && !match.isWatched() && match.isPaused();
    const isScored = hasEnded() && game.contested && game.node === game.played;
    const isWon = hasEnded() && you() && outcome() === "win";
    soundResult();
    const controls = h(
      "section.card.status",
      { class: [hasEnded() && "over", isWon && "won"] },
      h("h2", null, isWon && icon("trophy"), status(), (search?.pending || hintSearch?.pending) && spinner()),
      isScored ? scoreLine() : quiet(lastMoveInWords(board) || t.play.begin[board.layout.kind]),
      h("p.hint", { role: "status" }, hint && hintInWords(hint, board)),
      failure(search) ?? failure(hintSearch) ?? failure(showsValues ? analysis() : null),
      offGameNote(),
      isHeldBack && button(t.play.letMove, match.resume, { icon: "resume" }),
      hasEnded() ? nextGameButtons() : tools(),
    );
    return stage(
      {
        above: h("div.seats", null, seatView("first"), seatView("second")),
        board: boardView({ ...base, ...valued, ...locks, ...(hint && { best: hint.best }) }),
        controls,
      },
      valued && legend(),
      memoryCard(),
      card(
        t.moves.title,
        moveList(),
        toggle(t.play.values, settings.valuesInPlay, (valuesInPlay) => choose({ valuesInPlay })),
      ),
      earlierGames(),
      storageWarning(),
    );
  },
};
