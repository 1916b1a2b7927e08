// Turn taking between the seats: the computer's moves, undo and redo, hints.

import * as api from "../api.js";
import { analysis, bestMove } from "./analysis.js";
import { memoryOf } from "./learner.js";
import { want } from "./requests.js";
import { freshSeed, strategy, THINKING_TIME } from "./seats.js";
import * as session from "./session.js";
import { isCalm } from "./settings.js";
import { path } from "./tree.js";

/** @import { Player } from "../types.js" */
/** @import { Node } from "./tree.js" */

/** The least time between two moves, so that each can be seen. */
const PACE = { reply: 400, watched: 650 };

/** Each holds the visit for which it was asked, and so lapses when the position changes. */
const asked = { hint: -1, best: -1, step: -1, resigned: -1 };

/** The game in which the computers have been told to wait. */
let pausedGame = "";

/** @param {Player} side */
export const isHuman = (side) => session.game.seats[side].kind === "human";
export const isWatched = () => !isHuman("first") && !isHuman("second");

/** The side that has resigned, if one has. */
export const resigner = () => (asked.resigned === session.visit ? session.board.to_move : null);
/** The side to move, unless the game has ended. */
export const mover = () => (resigner() ? null : session.board.to_move);

export function isHumanTurn() {
  const side = mover();
  return side !== null && isHuman(side);
}

/** Whether the computer waits to be told to move, as it also does while the user looks at earlier moves. */
export function isPaused() {
  const isLookingBack = session.arrival !== "played" && session.game.node.children.length > 0;
  return (isWatched() && pausedGame === session.game.id) || (isLookingBack && asked.step !== session.visit);
}

export function pause() {
  [pausedGame, asked.step] = [session.game.id, -1];
}

export function resume() {
  [pausedGame, asked.step] = ["", session.visit];
}

/** Lets a waiting computer make one move. */
export function stepOnce() {
  [pausedGame, asked.step] = [session.game.id, session.visit];
}

/** The computer's search for its move, while it is its turn. It is cancelled by any change to the game. */
export function thinking() {
  const [side, { game, visit }] = [mover(), session];
  if (!side || isHuman(side) || !session.isSettled() || (isPaused() && asked.step !== visit)) return null;
  const seat = game.seats[side];
  return want(["move", visit], async (signal) => {
    const pace = api.sleep(isWatched() ? (isPaused() ? 0 : PACE.watched) : isCalm() ? 0 : PACE.reply);
    const memory = seat.kind === "learner" ? memoryOf(game.rules) : undefined;
    const question = { ...session.place(), player: strategy(seat), seed: freshSeed(), time_ms: THINKING_TIME, memory };
    const { move, milliseconds } = await api.move(question, signal);
    await pace;
    signal.throwIfAborted();
    if (move === null) asked.resigned = visit;
    else void session.play(move, { main: true, milliseconds, provided: () => session.visit === visit });
  });
}

/** @param {string} move */
export const playAsHuman = (move) => session.play(move, { main: true, provided: isHumanTurn });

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

export function undo() {
  pause();
  return session.go(undoTarget);
}

export const redo = () => session.go(redoTarget);

export function askHint() {
  if (isHumanTurn()) asked.hint = session.visit;
}

export function askBest() {
  if (isHumanTurn()) asked.best = session.visit;
}

/** The search behind a hint or "play the best move", while one is asked for. */
export function advice() {
  const { visit } = session;
  if (asked.hint !== visit && asked.best !== visit) return null;
  const [request, move] = [analysis(), bestMove()];
  if (move && asked.best === visit) {
    [asked.best, asked.hint] = [-1, visit];
    void session.play(move, { main: true, provided: () => session.visit === visit });
  }
  return { request, move };
}
