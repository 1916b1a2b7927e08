// The game on the board, which every page shares. Changes run one after another, and each takes effect together with
// the board that the server sends for it.

import * as api from "../api.js";
import { create, keep, restore, savedGames } from "./games.js";
import { notice, notify } from "./notice.js";
import { redraw } from "./redraw.js";
import { COMPUTER, HUMAN } from "./seats.js";
import { isCalm } from "./settings.js";
import * as tree from "./tree.js";

/** @import { Board, Layout, Place, Player } from "../types.js" */
/** @import { Game } from "./games.js" */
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
/** Counts the boards shown, so that it names this visit to this position. */
export let visit = 0;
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

/** @type {(change: () => Promise<unknown>) => Promise<void>} */
function enqueue(change) {
  queued += 1;
  queue = queue
    .then(change)
    .catch((error) => notify({ kind: "error", error }))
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

/** @type {(next: Game, node: Node, how: typeof arrival, known?: Board) => Promise<void>} */
async function show(next, node, how, known) {
  board = known ?? (await api.position(place(node, next)));
  [game, arrival, frame] = [next, how, null];
  visit += 1;
  game.node = node;
  if (tree.path(game.tip)[node.number] !== node) game.tip = tree.end(node);
  if (how !== "jumped" && notice?.kind === "error") notify(null);
  keep(game);
  if (how !== "jumped" && !isCalm()) void animate(board.frames);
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
 * Starts a game at a position that the server has read.
 * @type {(at: Board, seats?: Record<Player, Seat>) => Promise<void>}
 */
function begin(at, seats) {
  const humanIsSecond = at.to_move === "second";
  seats ??= { first: humanIsSecond ? COMPUTER : HUMAN, second: humanIsSecond ? HUMAN : COMPUTER };
  const next = create(at.game, at.origin, seats);
  return show(next, tree.graft(next.root, at.history), "jumped", at);
}

/** @type {(at: Board, seats?: Record<Player, Seat>) => Promise<void>} */
export const start = (at, seats) => enqueue(() => begin(at, seats));

/**
 * A new game from the same first position.
 * @param {Record<Player, Seat>} seats
 */
export const restart = (seats) => enqueue(async () => begin(await api.position(place(game.root)), seats));

/**
 * Shows what a link or the browser's history names: in its own game if that is known, and otherwise in a new one.
 * @param {{id?: string, game?: string, position?: string}} wanted
 */
export function open({ id, ...named }) {
  return enqueue(async () => {
    const at = named.game || named.position ? await api.position(named) : null;
    const saved = savedGames().filter((other) => !at || other.game === at.game);
    if (!at || named.position === undefined) {
      const latest = saved.find((other) => other.id === id) ?? (id ? undefined : saved[0]);
      if (!latest) return begin(at ?? (await api.position({})));
      const resumed = restore(latest);
      return show(resumed, resumed.node, "jumped");
    }
    const stored = id && id !== game?.id && saved.find((other) => other.id === id);
    const known = stored ? restore(stored) : game;
    const moves = at.history.map(({ move }) => move);
    const node = known?.rules === at.game && known.origin === at.origin && tree.find(known.root, moves);
    return node ? show(known, node, "jumped", at) : begin(at);
  });
}

/**
 * Goes to the node that `choose` picks when its turn comes, if it picks one.
 * @param {() => Node | null | undefined} choose
 */
export function go(choose) {
  return enqueue(async () => {
    const node = choose();
    if (node && node !== game.node) await show(game, node, node.parent === game.node ? "stepped" : "jumped");
  });
}

/** The line that stepping follows, from the root. */
export const line = () => tree.path(game.tip);

/** @param {number} moves how far to step along the line, backwards if negative */
export const step = (moves) => go(() => line()[Math.max(0, Math.min(game.tip.number, game.node.number + moves))]);

/**
 * @param {string} move
 * @param {{main?: boolean, milliseconds?: number, provided?: () => boolean}} [how] whether the move is to be the main
 *   line, how long the computer took, and what must still hold when its turn comes
 */
export function play(move, { main, milliseconds, provided = () => true } = {}) {
  return enqueue(async () => {
    if (!provided() || !board.legal.some((legal) => legal.move === move)) return;
    const after = await api.position({ ...place(), moves: [...place().moves, move] });
    const node = tree.graft(game.node, after.history.slice(-1));
    if (main) {
      tree.promote(node);
      game.reviewed = undefined;
      node.milliseconds = milliseconds ?? null;
    }
    await show(game, node, "played", after);
  });
}

/**
 * Adds `moves` after `from`, and shows the first `shown` of them.
 * @type {(from: Node, moves: string[], shown: number) => Promise<void>}
 */
export function follow(from, moves, shown) {
  return enqueue(async () => {
    const { history } = await api.position({ ...place(from), moves: [...tree.movesTo(from), ...moves] });
    game.tip = tree.graft(from, history.slice(from.number));
    await show(game, line()[from.number + shown], "stepped");
  });
}

export function promote() {
  tree.promote(game.node);
  keep(game);
}

/** Removes the move on the board, with all that follows it. */
export function prune() {
  return enqueue(async () => {
    const { node } = game;
    if (!node.parent) return;
    const before = await api.position(place(node.parent));
    tree.prune(node);
    game.reviewed = undefined;
    game.tip = tree.end(node.parent);
    await show(game, node.parent, "jumped", before);
  });
}

/** @param {Record<Player, Seat>} seats */
export function reseat(seats) {
  return enqueue(() => show(Object.assign(game, { seats }), game.node, "played", { ...board, frames: [] }));
}
