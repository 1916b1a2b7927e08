// The game on the board, which every page shares. Changes run one after another, and each takes effect together with
// the board that the server sends for it.

import * as api from "../api.js";
import { continuation, create, endAt, wasPlayed } from "./game.js";
import { contentOf, keep, record, restore } from "./games.js";
import { dismiss, notify } from "./notice.js";
import { redraw } from "./redraw.js";
import { COMPUTER, HUMAN } from "./seats.js";
import { isCalm } from "./settings.js";
import * as tree from "./tree.js";

/** @import { Board, Layout, Place, Player } from "../types.js" */
/** @import { Facts, Game } from "./game.js" */
/** @import { Seat } from "./seats.js" */
/** @import { Node } from "./tree.js" */

const SEED_TIME = 190;
const LONGEST_SOWING = 3000;

/**
 * There is none until the first `open` has ended.
 * @type {Game}
 */
export let game;
/** @type {Board} */
export let board;
/** Goes up each time that a board is shown. Two visits to the same position thus have different numbers. */
export let visit = 0;
/** The last `visit` that the user reached by stepping or jumping, and not by playing a move. */
export let lookedUp = 0;
/**
 * How the position was reached.
 * @type {"played" | "stepped" | "jumped"}
 */
export let arrival = "jumped";
/**
 * What to draw while the last move is still being shown.
 * @type {Layout | null}
 */
export let frame = null;

let queue = Promise.resolve();
let queued = 0;

export const isChanging = () => queued > 0;
export const isSettled = () => queued === 0 && !frame;

/**
 * A change asks the server before it alters anything, so one that fails can be tried again.
 * @type {(change: () => Promise<unknown>) => Promise<void>}
 */
export function enqueue(change) {
  queued += 1;
  queue = queue
    .then(change)
    .catch((error) => notify({ kind: "error", error, again: () => enqueue(change) }))
    .then(() => {
      queued -= 1;
      redraw();
    });
  return queue;
}

/**
 * Names the position after `node` to the server.
 * @type {(node?: Node, of?: Game) => Required<Place>}
 */
export function place(node = game.node, of = game) {
  return { game: of.rules, position: of.origin, moves: tree.movesTo(node) };
}

/**
 * Puts `next` on the board at `node`, and saves it. Like `begin`, it is a part of a change and runs inside `enqueue`.
 * @type {(next: Game, node: Node, how: typeof arrival, known?: Board) => Promise<void>}
 */
export async function show(next, node, how, known) {
  board = known ?? (await api.position(place(node, next)));
  [game, arrival, frame] = [next, how, null];
  visit += 1;
  if (how !== "played") lookedUp = visit;
  game.node = node;
  if (node !== game.takenBackTo) game.takenBackTo = null;
  if (!tree.leadsTo(node, game.tip)) game.tip = wasPlayed(game) ? game.played : tree.end(node);
  if (node === game.played) Object.assign(game, { over: !board.to_move, isBehind: false });
  dismiss("error");
  if (how !== "jumped" && !isCalm()) void animate(board.frames);
  await keep(game);
}

/** @param {Layout[]} frames */
async function animate(frames) {
  const shown = visit;
  for (const layout of frames) {
    frame = layout;
    redraw();
    await api.sleep(Math.min(SEED_TIME, LONGEST_SOWING / frames.length));
    if (visit !== shown) return;
  }
  frame = null;
  redraw();
}

/**
 * @typedef {object} Beginning
 * @property {Board} [end] where the game that was played ends, if not at the position that is shown
 * @property {boolean} [isDeleted] keeps it out of the saved games until it changes
 */

/**
 * Starts a game at a position that the server has read.
 * @type {(at: Board, seats?: Record<Player, Seat>, beginning?: Beginning) => Promise<void>}
 */
export function begin(at, seats, { end = at, isDeleted = false } = {}) {
  const humanIsSecond = end.to_move === "second";
  seats ??= { first: humanIsSecond ? COMPUTER : HUMAN, second: humanIsSecond ? HUMAN : COMPUTER };
  const next = create(at.game, at.origin, seats);
  endAt(next, tree.graft(next.root, end.history));
  Object.assign(next, { tip: next.played, over: !end.to_move });
  const node = tree.graft(next.root, at.history);
  if (isDeleted) next.base = contentOf(record(next));
  return show(next, node, "jumped", at);
}

/** @type {(...start: Parameters<typeof begin>) => Promise<void>} */
export const start = (...beginning) => enqueue(() => begin(...beginning));

/**
 * A new game from the same first position.
 * @param {Record<Player, Seat>} seats
 */
export const restart = (seats) => enqueue(async () => begin(await api.position(place(game.root)), seats));

/**
 * Goes to the node that `choose` picks when its turn comes, if it picks one.
 * @param {() => Node | null | undefined} choose
 */
export function go(choose) {
  return enqueue(async () => {
    const node = choose();
    if (!node || node === game.node || !tree.leadsTo(game.root, node)) return;
    await show(game, node, node.parent === game.node ? "stepped" : "jumped");
  });
}

/**
 * Goes to a move that the user has picked. From one that was played, stepping follows the game again.
 * @param {Node} node
 */
export function jumpTo(node) {
  return go(() => {
    if (wasPlayed(game, node)) game.tip = game.played;
    return node;
  });
}

/** The line that stepping follows, from the root. */
export const line = () => tree.path(game.tip);

/** @param {number} moves how far to step along the line, backwards if negative */
export const step = (moves) => go(() => line()[Math.max(0, Math.min(game.tip.number, game.node.number + moves))]);

/** Goes to the end of the game that was played. */
export function backToGame() {
  return enqueue(async () => {
    if (game.node === game.played) return;
    const at = await api.position(place(game.played));
    await show(Object.assign(game, { tip: game.played }), game.played, "jumped", at);
  });
}

/**
 * The board after `move` from the position that is shown.
 * @type {(move: string, signal?: AbortSignal) => Promise<Board>}
 */
export const boardAfter = (move, signal) => api.position({ ...place(), moves: [...place().moves, move] }, signal);

/**
 * @typedef {object} Manner
 * @property {"turn" | "entry" | "variation"} [as] A turn is a move of the game. An entry, the default, is a variation
 *   unless it continues a game that is being entered by hand.
 * @property {number} [milliseconds] how long the computer took
 * @property {Board} [after] the board after the move, if it is known
 * @property {() => boolean} [provided] what must still hold when its turn comes
 */

/** @type {(move: string, manner?: Manner) => Promise<void>} */
export function play(move, { as = "entry", milliseconds, after, provided = () => true } = {}) {
  return enqueue(async () => {
    if (!provided() || !board.legal.some((legal) => legal.move === move)) return;
    const at = after ?? (await boardAfter(move));
    const next = as === "turn" ? continuation(game) : game;
    const isEntered = as === "entry" && !next.contested && next.node === next.played;
    const node = tree.graft(next.node, at.history.slice(-1));
    if (as === "turn" || isEntered) endAt(next, node);
    if (as === "turn") [next.contested, next.tip, node.milliseconds] = [true, node, milliseconds ?? null];
    await show(next, node, "played", at);
  });
}

/**
 * Adds `moves` after `from` as a variation, and shows the first `shown` of them.
 * @type {(from: Node, moves: string[], shown: number) => Promise<void>}
 */
export function follow(from, moves, shown) {
  return enqueue(async () => {
    if (!tree.leadsTo(game.root, from)) return;
    const upTo = (/** @type {string[]} */ more) =>
      api.position({ ...place(from), moves: [...tree.movesTo(from), ...more] });
    const { history } = await upTo(moves);
    const at = await upTo(moves.slice(0, shown));
    game.tip = tree.graft(from, history.slice(from.number));
    await show(game, line()[from.number + shown], "stepped", at);
  });
}

/** Makes the variation on the board the game. */
export function promote() {
  return enqueue(() => {
    if (!wasPlayed(game)) endAt(game, (game.tip = tree.end(game.node)));
    return show(game, game.node, "jumped", board);
  });
}

/** Removes the move on the board with all that follows it, and offers to undo that. */
export function prune() {
  return enqueue(async () => {
    const { node } = game;
    if (!node.parent) return;
    const at = await api.position(place(node.parent));
    const whole = restore(record(game));
    tree.prune(node);
    // In a game that was entered by hand, the first variation moves up. A game that was played just gets shorter.
    if (wasPlayed(game)) endAt(game, game.contested ? node.parent : tree.end(node.parent));
    game.tip = wasPlayed(game, node.parent) ? game.played : tree.end(node.parent);
    await show(game, node.parent, "jumped", at);
    Object.assign(whole, { id: game.id, base: game.base });
    notify({ kind: "removed", what: { kind: "moves" }, undo: () => enqueue(() => show(whole, whole.node, "jumped")) });
  });
}

/**
 * Plays on from the board with other players, or ends the game there with a resignation.
 * @type {(facts: Partial<Facts>, provided?: () => boolean) => Promise<void>}
 */
export function carryOn(facts, provided = () => true) {
  return enqueue(async () => {
    if (!provided()) return;
    const next = continuation(game);
    endAt(next, next.node);
    await show(Object.assign(next, facts, { contested: true, tip: next.node }), next.node, "jumped", board);
  });
}

/**
 * Notes something about a game, which need not be on the board any more.
 * @type {(facts: Partial<Facts>, about?: Game) => void}
 */
export function note(facts, about = game) {
  const latest = Object.assign(about.id === game.id ? game : about, facts);
  void enqueue(() => keep(latest));
}
