// The board of a puzzle or an exercise while it is being solved, and what is said about the move that was tried.

import { boardView } from "../boards/index.js";
import { h } from "../dom.js";
import { cue } from "../sounds.js";
import { redraw } from "../state/redraw.js";
import { infoOf } from "../state/spec.js";
import { t } from "../text/index.js";
import { moveInWords } from "../text/study.js";
import { lastMoveInWords, sideNames, valueInWords } from "../text/words.js";
import { failure } from "./controls.js";
import { boardAt } from "./picture.js";

/** @import { Attempt } from "../state/attempt.js" */
/** @import { Board } from "../types.js" */

const LONGEST_LINE = 24;

/**
 * The board that was drawn last for each attempt, which stays until the next arrives.
 * @type {WeakMap<Attempt, Board>}
 */
const boards = new WeakMap();

const soundMove = cue();
const soundVerdict = cue();

/** @param {Attempt} attempt */
export function task({ puzzle, state, moves, tried }) {
  if (state !== "open") return t.puzzles[state];
  if (tried) return tried.fault ? t.puzzles.faults[tried.fault] : t.puzzles.checking;
  if (moves.length > 0) return t.puzzles.goOn;
  return t.puzzles.tasks[puzzle.outcome === "win" ? "win" : "draw"](sideNames(puzzle.game)[puzzle.to_move]);
}

/**
 * What the move that failed is worth, and which kind of line follows it.
 * @param {Attempt} attempt
 */
function reason({ puzzle, tried }) {
  if (!tried?.fault || !tried.judgement) return "";
  const { value, refutation } = tried.judgement;
  const line = refutation && ("proof" in refutation ? refutation.proof.length > 0 && "proof" : "guess");
  const worth = t.puzzles.worth(moveInWords(tried.move), valueInWords(value, puzzle.game).sentence);
  return line ? `${worth} ${t.puzzles.lines[line]}` : worth;
}

/** @param {Attempt | undefined} attempt */
export function announcement(attempt) {
  const board = attempt && boards.get(attempt);
  return board ? `${lastMoveInWords(board)} ${task(attempt)} ${reason(attempt)}` : "";
}

/** @param {Attempt} attempt */
function steps(attempt) {
  const step = (/** @type {string} */ move, /** @type {number} */ index) => {
    const onclick = () => (attempt.shown = index + 1);
    const props = { type: "button", "aria-current": attempt.shown === index + 1 || null, onclick };
    return h("button.move", props, moveInWords(move));
  };
  return h("div.line", null, attempt.line.slice(0, LONGEST_LINE).map(step));
}

/**
 * Does whatever is due in an attempt, and gives the parts of its page.
 * @param {Attempt} attempt
 */
export function solving(attempt) {
  const { puzzle, place } = attempt;
  const request = boardAt(place);
  const before = task(attempt);
  const waiting = request.value && attempt.advance(request.value);
  const isCurrent = request.value && String(attempt.place.moves) === String(place.moves);
  if (request.value && (!isCurrent || task(attempt) !== before)) redraw();
  if (request.value) boards.set(attempt, request.value);

  const [board, { state, tried }] = [boards.get(attempt), attempt];
  const isOpen = isCurrent && state === "open" && !tried && board?.to_move === puzzle.to_move;
  const hasMoved = board !== undefined && board.position !== puzzle.position;
  const scene = board && {
    layout: board.layout,
    names: sideNames(board.game),
    legal: board.legal,
    play: isOpen ? (/** @type {string} */ move) => attempt.play(move) : undefined,
    pops: infoOf(board.game).has_pops,
    last: board.history.at(-1),
    stamp: hasMoved ? board.history.length : undefined,
    near: puzzle.to_move,
  };
  if (scene?.stamp) soundMove(board, "move");
  if (state === "solved") soundVerdict(attempt, "win");
  if (tried?.fault) soundVerdict(tried, "loss");
  return {
    board: scene && boardView(scene),
    isWaiting: Boolean(waiting?.pending),
    news: reason(attempt) || (hasMoved && lastMoveInWords(board)),
    steps: steps(attempt),
    failure: failure(request) ?? failure(waiting),
  };
}
