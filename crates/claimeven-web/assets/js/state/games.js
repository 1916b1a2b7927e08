// The games that the browser keeps. Each is stored under its own id, so several tabs do not overwrite one another.

import { HUMAN, readSeat } from "./seats.js";
import { expect, load, save } from "./storage.js";
import { flatten, graft, plant } from "./tree.js";

/** @import { Player } from "../types.js" */
/** @import { Seat } from "./seats.js" */
/** @import { Node } from "./tree.js" */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} rules
 * @property {string} origin the position before the first move
 * @property {Record<Player, Seat>} seats
 * @property {Node} root
 * @property {Node} node the move on the board
 * @property {Node} tip the end of the line that stepping forward follows
 * @property {Node} [reviewed] the end of the line under review, which stays put while other lines are stepped through
 */
/**
 * A game as it is stored. Node 0 is the root, and move `i` is node `i + 1`.
 * @typedef {object} Saved
 * @property {string} id
 * @property {string} date
 * @property {string} game
 * @property {string} origin
 * @property {Record<Player, Seat>} seats
 * @property {[parent: number, move: string, by: Player, milliseconds: number | null][]} moves
 * @property {number} node
 * @property {number} tip
 * @property {number} [reviewed]
 */

const KEPT = 50;

/** @type {(rules: string, origin: string, seats?: Record<Player, Seat>) => Game} */
export function create(rules, origin, seats = { first: HUMAN, second: HUMAN }) {
  const root = plant();
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { id, rules, origin, seats, root, node: root, tip: root };
}

/** @type {(saved: Saved) => Game} */
export function restore({ id, game, origin, seats, moves, node, tip, reviewed = -1 }) {
  const nodes = [plant()];
  for (const [parent, move, by, milliseconds] of moves) {
    nodes.push(Object.assign(graft(nodes[parent], [{ move, by }]), { milliseconds }));
  }
  const seated = { first: readSeat(seats.first), second: readSeat(seats.second) };
  const places = { root: nodes[0], node: nodes[node], tip: nodes[tip], reviewed: nodes[reviewed] };
  return { id, rules: game, origin, seats: seated, ...places };
}

/** @param {Saved} saved */
function check({ id, date, game, origin, seats, moves, node, tip }) {
  expect([id, date, game, origin].every((text) => typeof text === "string") && !Number.isNaN(Date.parse(date)));
  expect([seats.first, seats.second].map(readSeat));
  const isNode = (/** @type {number} */ index, last = moves.length) =>
    Number.isInteger(index) && index >= 0 && index <= last;
  expect(isNode(node) && isNode(tip));
  moves.forEach(([parent, move, by], index) => {
    expect(isNode(parent, index) && typeof move === "string" && (by === "first" || by === "second"));
  });
}

/**
 * The latest first.
 * @returns {Saved[]}
 */
export function savedGames() {
  return load("games", ({ games = [] }) => {
    games.forEach(check);
    return games;
  });
}

/** @param {Game} game */
export function keep({ id, rules, origin, seats, root, node, tip, reviewed }) {
  const nodes = flatten(root);
  const index = new Map(nodes.map((each, at) => [each, at]));
  const moves = nodes.flatMap((it) => (it.parent ? [[index.get(it.parent), it.move, it.by, it.milliseconds]] : []));
  const date = new Date().toISOString();
  const places = { node: index.get(node), tip: index.get(tip), reviewed: reviewed && index.get(reviewed) };
  const saved = { id, date, game: rules, origin, seats, moves, ...places };
  const others = savedGames().filter((other) => other.id !== id && (other.moves.length > 0 || other.origin !== "-"));
  save("games", { games: [saved, ...others].slice(0, KEPT) });
}
