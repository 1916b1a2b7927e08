// The package's functions. Each is one request of the JSON API, which the engine answers in a worker.

import { ClaimevenError, LONGEST, send, settings } from "./workers.js";

export { ClaimevenError };

/** @import { components, operations } from "./api.js" */

/** @typedef {components["schemas"]} Schemas Every type of the JSON API, by its name. */
/** @typedef {Schemas["Solution"]} Solution */
/** @typedef {Schemas["Analysis"]} Analysis */
/** @typedef {Schemas["Board"]} Board */
/** @typedef {Schemas["Choice"]} Choice */
/** @typedef {Schemas["Review"]} Review */
/** @typedef {Schemas["Rationale"]} Rationale */
/** @typedef {Schemas["Reasons"]} Reasons */
/** @typedef {Schemas["Summary"]} Summary */
/** @typedef {Schemas["Puzzle"]} Puzzle */
/** @typedef {Schemas["Repertoire"]} Repertoire */
/** @typedef {Schemas["Unit"]} Lesson */

/** @typedef {string | readonly (string | number)[]} Position Text in any notation, such as `"4453"`, or the moves from the start. */

/**
 * @typedef {object} Limits
 * @property {number} [time] in seconds, from the start of the search
 * @property {AbortSignal} [signal] ends the search, and rejects with the signal's reason
 */

/**
 * The fields of a request, other than those that the package fills in.
 * @template {keyof operations} Route
 * @typedef {operations[Route] extends {requestBody: {content: {"application/json": infer Body}}}
 *   ? Omit<Body, "position" | "time_ms" | "moves"> & {moves?: readonly (string | number)[]} : never} Fields
 */

/**
 * Every field that either kind of an answer has, so that it can be read without asking first whether the game is over.
 * @template Answer
 * @template [All=Answer]
 * @typedef {Answer extends unknown
 *   ? Answer & {[Name in Exclude<All extends unknown ? keyof All : never, keyof Answer>]?: undefined} : never} Either
 */

/** The default seconds for reviews, reasons and puzzles, which could otherwise go on for ever. */
const USUAL_TIME = 10;

/** @type {(position: Position, moves?: readonly (string | number)[]) => {position?: string, moves: string[]}} */
function place(position, moves = []) {
  if (typeof position === "string") return { position, moves: moves.map(String) };
  if (Array.isArray(position)) return { moves: [...position, ...moves].map(String) };
  throw new TypeError(`a position is text or an array of moves, not ${position === null ? "null" : typeof position}`);
}

/** @type {(route: string, fields: Limits & {game?: unknown}, usualTime?: number) => Promise<any>} */
async function search(route, { time: asked, signal, ...fields }, usualTime = LONGEST) {
  const time = asked ?? usualTime;
  if (typeof time !== "number" || !(time >= 0)) throw new RangeError("the time must be a number of seconds from 0 up");
  const milliseconds = Math.max(1, Math.round(1000 * Math.min(time, LONGEST)));
  return send(route, { ...fields, ...{ time_ms: milliseconds } }, { searches: true, signal });
}

/** @type {(route: string, fields: {game?: unknown}) => Promise<any>} */
const lookUp = (route, fields) => send(route, fields, { searches: false });

/**
 * Who wins, and how soon. When `time` runs out, the answer has what is proven and an estimate.
 * @param {Position} [position]
 * @param {Fields<"solvePosition"> & Limits} [options]
 * @returns {Promise<Either<Solution>>}
 */
export async function solve(position = "-", options = {}) {
  return search("solve", { ...options, ...place(position, options.moves) });
}

/**
 * The best move with its line, and the value of every move.
 * @param {Position} [position]
 * @param {Fields<"analyze"> & Limits} [options]
 * @returns {Promise<Either<Analysis>>}
 */
export async function analyze(position = "-", options = {}) {
  return search("analyze", { ...options, ...place(position, options.moves) });
}

/**
 * The best move, the most central among equals, or null in a finished game. It stops as soon as one is proven best.
 * @param {Position} [position]
 * @param {Fields<"solvePosition"> & Limits} [options]
 * @returns {Promise<string | null>}
 */
export async function bestMove(position = "-", options = {}) {
  return (await analyze(position, { ...options, best: true, line: false })).best;
}

/**
 * A player's move. `player` is a level from 1 to 10, or a name such as `"perfect"` or `"alpha-beta:depth=6"`.
 * @param {string | number} player
 * @param {Position} [position]
 * @param {Omit<Fields<"move">, "player"> & Limits} [options]
 * @returns {Promise<Choice>}
 */
export async function chooseMove(player, position = "-", options = {}) {
  return search("move", { ...options, ...place(position, options.moves), ...{ player: String(player) } });
}

/**
 * Every move of a game judged, with a reason at each turning point. `time` is for all of it, and 10 by default.
 * @param {Position} game
 * @param {Fields<"review"> & Limits} [options]
 * @returns {Promise<Either<Review>>}
 */
export async function review(game, options = {}) {
  return search("review", { ...options, ...place(game, options.moves) }, USUAL_TIME);
}

/**
 * Why a position is won, in sentences and with marks for `picture`. It is null in a drawn or finished game, or if the
 * `time`, 10 by default, runs out first.
 * @param {Position} [position]
 * @param {Fields<"why"> & Limits} [options]
 * @returns {Promise<Rationale | null>}
 */
export async function why(position = "-", options = {}) {
  return (await search("why", { ...options, ...place(position, options.moves) }, USUAL_TIME)).why;
}

/**
 * What shows without a search: threats, the forced line and follow-up proofs.
 * @param {Position} [position]
 * @param {Fields<"reasons">} [options]
 * @returns {Promise<Reasons>}
 */
export async function reasons(position = "-", options = {}) {
  return lookUp("reasons", { ...options, ...place(position, options.moves) });
}

/**
 * One report on up to 500 games, of which the earliest comes first. With `time`, it covers as many as that allows.
 * @param {readonly (Position | {position: Position, side?: Schemas["Player"]})[]} games
 * @param {{game?: string, side?: Schemas["Player"]} & Limits} [options] Only the moves of `side` count, if it is given.
 * @returns {Promise<Summary>}
 */
export async function summary(games, { side, ...options } = {}) {
  const named = games.map((game) => (typeof game === "object" && "position" in game ? game : { position: game }));
  const played = named.map((game) => ({ ...place(game.position), side: game.side ?? side }));
  return search("summary", { ...options, ...{ games: played } });
}

/**
 * A position in which one move alone keeps the outcome, or null if none turns up in the `time`, 10 by default. Without a
 * `seed`, each call gives another.
 * @param {Omit<Fields<"puzzle">, "moves"> & Limits} [options]
 * @returns {Promise<Puzzle | null>}
 */
export async function puzzle(options = {}) {
  const seed = options.seed ?? Math.floor(Math.random() * 2 ** 32);
  return (await search("puzzle", { ...options, ...{ seed } }, USUAL_TIME)).puzzle;
}

/**
 * What `side` has to remember for its first `length` moves.
 * @param {Fields<"repertoire"> & Limits} options
 * @returns {Promise<Repertoire>}
 */
export async function repertoire(options) {
  return search("repertoire", { ...options, ...place("-", options.moves) });
}

/**
 * The lessons of the Learn page.
 * @returns {Promise<Lesson[]>}
 */
export async function course() {
  return lookUp("course", {});
}

/**
 * A position spelled out: its text, its cells, its legal moves, and who is to move or has won.
 * @param {Position} [position]
 * @param {Pick<Fields<"position">, "game" | "moves">} [options]
 * @returns {Promise<Board>}
 */
export async function board(position = "-", options = {}) {
  return lookUp("position", { ...options, ...place(position, options.moves) });
}

/**
 * A position as SVG.
 * @param {Position} [position]
 * @param {Fields<"picture">} [options]
 * @returns {Promise<string>}
 */
export async function picture(position = "-", options = {}) {
  return (await lookUp("picture", { ...options, ...place(position, options.moves) })).svg;
}

/**
 * A position as lines of text, in which `X` is the first player.
 * @param {Position} [position]
 * @param {Fields<"picture">} [options]
 * @returns {Promise<string>}
 */
export async function diagram(position = "-", options = {}) {
  return (await lookUp("picture", { ...options, ...place(position, options.moves) })).text;
}

/**
 * Sets how many searches may run at once, 2 by default, and the memory of each worker that starts from now on, 256 by default.
 * @param {{workers?: number, mebibytes?: number}} changes
 */
export function configure({ workers = settings.workers, mebibytes = settings.mebibytes }) {
  if (!Number.isInteger(workers) || workers < 1) throw new RangeError("workers must be a whole number from 1 up");
  if (!Number.isInteger(mebibytes) || mebibytes < 64 || mebibytes > 3072) {
    throw new RangeError("mebibytes must be a whole number from 64 to 3072");
  }
  Object.assign(settings, { workers, mebibytes });
}
