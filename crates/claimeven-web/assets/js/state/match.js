// Turn taking between the seats: the computer's moves, undo and redo, hints.

import * as api from "../api.js";
import { analysis, ripeAnalysis } from "./analysis.js";
import { isTakenBack } from "./game.js";
import { memoryOf } from "./learner.js";
import { redraw } from "./redraw.js";
import { want } from "./requests.js";
import { freshSeed, other, strategy, THINKING_TIME } from "./seats.js";
import * as session from "./session.js";
import { isCalm } from "./settings.js";
import { path } from "./tree.js";

/** @import { Analysis, Player } from "../types.js" */
/** @import { Node } from "./tree.js" */

/** The least time between two moves, so that each can be seen. */
const PACE = { reply: 400, watched: 650 };

/** The `session.visit` at which a hint, or the best move, was asked for. The request lapses when the position changes. */
const asked = { hint: -1, best: -1 };
/**
 * The analysis that a hint was read from. It stays, so that the hint does not change by itself.
 * @type {{visit: number, found: Analysis} | null}
 */
let hinted = null;
/** How many moves a waiting computer has been told to make. They lapse when anything else changes the position. */
let steps = { count: 0, visit: -1 };

const stepsDue = () => (steps.visit === session.visit ? steps.count : 0);

/** @param {Player} side */
export const isHuman = (side) => session.game.seats[side].kind === "human";
export const isWatched = () => !isHuman("first") && !isHuman("second");

/** The side that has resigned, if one has. */
export const resigner = () => (session.game.node === session.game.played ? session.game.resigned : null);
/** The side to move, unless the game has ended. */
export const mover = () => (resigner() ? null : session.board.to_move);

export function winner() {
  const side = resigner();
  return side ? other(side) : session.board.winner;
}

export function isHumanTurn() {
  const side = mover();
  return side !== null && isHuman(side);
}

/** Whether the computer waits to be told to move, as it also does away from the end of the game. */
export function isPaused() {
  const { node, played, paused } = session.game;
  return (isWatched() && paused) || (node !== played && stepsDue() === 0);
}

/** @type {(paused: boolean, count: number) => void} */
function hold(paused, count) {
  steps = { count, visit: session.visit };
  if (isWatched() && paused !== session.game.paused) session.note({ paused });
}

export const pause = () => hold(true, 0);
export const resume = () => hold(false, 1);
/** Lets a waiting computer make one more move. */
export const stepOnce = () => hold(true, stepsDue() + 1);

/**
 * Whether the board still shows `visit`. If so, the computer's move there counts as one of the single steps asked for.
 * @param {number} visit
 */
function takeStep(visit) {
  if (session.visit !== visit) return false;
  steps = { count: Math.max(0, stepsDue() - 1), visit: visit + 1 };
  return true;
}

/** The computer's search for its move, while it is its turn. It is cancelled by any change to the game. */
export function thinking() {
  const [side, { game, visit }] = [mover(), session];
  if (!side || isHuman(side) || !session.isSettled() || (isPaused() && stepsDue() === 0)) return null;
  const seat = game.seats[side];
  return want(["move", visit], async (signal) => {
    const pace = api.sleep(isWatched() ? (isPaused() ? 0 : PACE.watched) : isCalm() ? 0 : PACE.reply);
    const memory = seat.kind === "learner" ? memoryOf(game.rules) : undefined;
    const question = { ...session.place(), player: strategy(seat), seed: freshSeed(), time_ms: THINKING_TIME, memory };
    const { move, milliseconds } = await api.move(question, signal);
    // The board is fetched here too, so that its failure is a failure of the move.
    const [after] = await Promise.all([move === null ? undefined : session.boardAfter(move, signal), pace]);
    signal.throwIfAborted();
    const provided = () => takeStep(visit);
    if (move === null) void session.carryOn({ resigned: side }, provided);
    else void session.play(move, { as: "turn", milliseconds, after, provided });
  });
}

/** @param {string} move */
export const playAsHuman = (move) => session.play(move, { as: "turn", provided: isHumanTurn });

/**
 * Whether `node` is a move that undo stops before.
 * @param {Node} node
 */
const isOwn = (node) => node.parent !== null && (isWatched() || isHuman(node.by));

export const undoTarget = () => path(session.game.node).findLast(isOwn)?.parent;

export function redoTarget() {
  const { node, tip } = session.game;
  const later = session.line().slice(node.number + 2);
  return node === tip ? null : (later.find(isOwn)?.parent ?? tip);
}

/**
 * Notes that the moves after `node` are taken back, so that the next one may replace them.
 * @param {Node | null | undefined} node
 */
function takingBack(node) {
  if (node) session.game.takenBackTo = node;
  return node;
}

export function undo() {
  pause();
  return session.go(() => takingBack(undoTarget()));
}

export const redo = () => session.go(() => (isTakenBack(session.game) ? takingBack(redoTarget()) : redoTarget()));

export function askHint() {
  if (isHumanTurn()) asked.hint = session.visit;
}

export function askBest() {
  if (isHumanTurn()) asked.best = session.visit;
}

/** The search behind a hint or "play the best move" while one is asked for, and then what it has found. */
export function advice() {
  const { visit } = session;
  if (asked.hint !== visit && asked.best !== visit) return null;
  if (hinted?.visit !== visit) {
    const found = ripeAnalysis();
    if (!found) return { request: analysis() };
    hinted = { visit, found };
    // The next drawing no longer wants the search, and so ends it.
    redraw();
  }
  const { found } = hinted;
  if (found.best && asked.best === visit) {
    [asked.best, asked.hint] = [-1, visit];
    void session.play(found.best, { as: "turn", provided: () => session.visit === visit });
  }
  return { found };
}
