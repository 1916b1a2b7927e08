// The games that the browser keeps, and the record that holds one.

import { areTexts, Collection, newId } from "./records.js";
import { HUMAN, isSeat } from "./seats.js";
import { GAMES, readSpec } from "./spec.js";
import * as tree from "./tree.js";

/** @import { Player } from "../types.js" */
/** @import { Facts, Game } from "./game.js" */

/**
 * Node 0 is the root, and move `i` is node `i + 1`.
 * @typedef {object} SavedLines
 * @property {string} id
 * @property {string} date when the played line last changed
 * @property {number} opened when it was last on a board, in milliseconds
 * @property {string} game
 * @property {string} origin
 * @property {[parent: number, move: string, by: Player, milliseconds: number | null][]} moves
 * @property {number} played
 * @property {number} node
 * @property {number} tip
 */
/** @typedef {Facts & SavedLines} Saved */

/** @type {(value: unknown) => boolean} */
const isSide = (value) => value === "first" || value === "second";

/** @type {(record: any) => boolean} */
export function isSaved(record) {
  const { id, date, opened, game, origin, seats, moves, played, node, tip, resigned } = record ?? {};
  if (!areTexts(id, date, game, origin) || !/^[\w-]+$/.test(id) || !Array.isArray(moves)) return false;
  const isNode = (/** @type {number} */ index, last = moves.length) =>
    Number.isInteger(index) && index >= 0 && index <= last;
  /** @type {(move: any, index: number) => boolean} */
  const isMove = (move, index) =>
    Array.isArray(move) &&
    isNode(move[0], index) &&
    areTexts(move[1]) &&
    isSide(move[2]) &&
    (move[3] === null || Number.isFinite(move[3]));
  return [
    GAMES.includes(readSpec(game).name),
    [Date.parse(date), opened].every(Number.isFinite),
    [seats?.first, seats?.second].every(isSeat),
    [played, node, tip].every((index) => isNode(index)),
    moves.every(isMove),
    resigned === null || isSide(resigned),
    ["over", "paused", "contested", "taught"].every((fact) => typeof record[fact] === "boolean"),
  ].every(Boolean);
}

/** @type {Collection<Saved>} */
export const games = new Collection("games", isSaved);

/** @type {(source: Facts) => Facts} */
function factsOf({ seats, resigned, over, paused, contested, taught }) {
  const seated = structuredClone({ first: { ...HUMAN, ...seats.first }, second: { ...HUMAN, ...seats.second } });
  return { seats: seated, resigned, over, paused, contested, taught };
}

/**
 * The part of a game that two tabs can disagree about, as text to compare. It leaves out the move that a tab shows, and
 * `over`, which follows from the moves.
 * @param {Saved} saved
 */
export const contentOf = (saved) =>
  JSON.stringify([saved.game, saved.origin, saved.moves, saved.played, { ...factsOf(saved), over: null }]);

/**
 * The moves that were played, without the variations.
 * @param {Saved} saved
 */
export function playedMoves({ moves, played }) {
  const line = [];
  for (let at = played; at > 0; at = moves[at - 1][0]) line.push(moves[at - 1][1]);
  return line.reverse();
}

/** @type {(one: Saved, other: Saved) => boolean} */
const arePlayedAlike = (one, other) =>
  String(playedMoves(one)) === String(playedMoves(other)) && one.resigned === other.resigned;

/** @type {(saved: Saved) => Game} */
export function restore(saved) {
  const nodes = [tree.plant()];
  for (const [parent, move, by, milliseconds] of saved.moves) {
    nodes.push(Object.assign(tree.graft(nodes[parent], [{ move, by }]), { milliseconds }));
  }
  const { id, game: rules, origin } = saved;
  const lines = { root: nodes[0], played: nodes[saved.played], node: nodes[saved.node], tip: nodes[saved.tip] };
  tree.promote(lines.played);
  return { id, rules, origin, ...factsOf(saved), ...lines, takenBackTo: null, isBehind: false, base: contentOf(saved) };
}

/** @type {(game: Game) => Saved} */
export function record(game) {
  const nodes = tree.flatten(game.root);
  const indices = new Map(nodes.map((node, index) => [node, index]));
  const at = (/** @type {tree.Node | null} */ node) => (node && indices.get(node)) ?? 0;
  return {
    id: game.id,
    date: new Date().toISOString(),
    opened: Date.now(),
    game: game.rules,
    origin: game.origin,
    ...factsOf(game),
    moves: nodes.slice(1).map(({ parent, move, by, milliseconds }) => [at(parent), move, by, milliseconds]),
    played: at(game.played),
    node: at(game.node),
    tip: at(game.tip),
  };
}

/**
 * Saves `game`. If another tab has changed it meanwhile, both versions are kept, and this one gets a new id.
 * @type {(game: Game) => Promise<void>}
 */
export async function keep(game) {
  const [mine, base] = [record(game), game.base];
  const content = (game.base = contentOf(mine));
  const isChanged = content !== base;
  if (!isChanged && game.isBehind) return;
  await games.change(game.id, (stored) => {
    // Looking at a game does not bring it back after another tab has deleted it.
    if (!stored) return isChanged ? mine : undefined;
    if (contentOf(stored) !== base) return stored;
    return arePlayedAlike(stored, mine) ? { ...mine, date: stored.date } : mine;
  });
  const stored = games.get(game.id);
  if (isChanged && stored && contentOf(stored) !== content) await keep(Object.assign(game, { id: newId(), base: "" }));
}

/**
 * Adds a game from a file or an older version. It never replaces another, and adding it twice adds it once.
 * @param {Saved} foreign
 * @returns {Promise<boolean>} whether it was new
 */
export async function admit(foreign) {
  const saved = { ...record(restore(foreign)), date: foreign.date, opened: foreign.opened };
  const isKnown = (/** @type {Saved} */ other) =>
    other.id.startsWith(foreign.id) && contentOf(other) === contentOf(saved);
  if (games.get(saved.id)) {
    if (games.all().some(isKnown)) return false;
    saved.id += `_${newId()}`;
  }
  await games.change(saved.id, (stored) => stored ?? saved);
  return true;
}

/** The games that hold anything, the latest first. */
export const listedGames = () =>
  games
    .all()
    .filter(({ moves, origin, resigned }) => moves.length > 0 || origin !== "-" || resigned)
    .sort((one, other) => Date.parse(other.date) - Date.parse(one.date));
