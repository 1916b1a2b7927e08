// Puts the server's answers into words.

import { settings } from "../state/settings.js";
import { infoOf, readSpec } from "../state/spec.js";
import { number, signed, t } from "./index.js";

/** @import { Tag } from "../boards/scene.js" */
/** @import { Seat } from "../state/seats.js" */
/** @import { Action, Board, Player, Value } from "../types.js" */

/** What stands for an outcome where there is no room for its word. */
const SIGNS = { win: "▲", draw: "=", loss: "▼" };

/** @type {(side: Player) => Player} */
export const other = (side) => (side === "first" ? "second" : "first");

/** @type {(rules: string) => Record<Player, string>} */
export function sideNames(rules) {
  if (infoOf(rules).sides === "compass") return { first: t.sides.south, second: t.sides.north };
  return { first: t.sides.red, second: settings.contrast ? t.sides.blue : t.sides.yellow };
}

/** @param {string} rules */
export function gameInWords(rules) {
  const spec = readSpec(rules);
  return { title: t.games[spec.name], details: t.details[spec.name](spec) };
}

/** @param {string} name */
export const algorithmName = (name) => t.algorithms[name] ?? name;

/** @param {Seat} seat */
export function seatName({ kind, level, algorithm, depth }) {
  if (kind === "level") return t.seat.levelName(level);
  return kind === "custom" ? t.seat.customName(algorithmName(algorithm), depth) : t.seat.names[kind];
}

/**
 * How a game ended, with the reason for a draw.
 * @type {(board: Board, resigned: Player | null) => string}
 */
export function resultInWords({ game, to_move, winner, ending }, resigned) {
  const names = sideNames(game);
  if (resigned) return t.state.resigned(names[resigned], names[other(resigned)]);
  if (to_move) return t.state.unfinished;
  if (winner) return t.state.won(names[winner]);
  return ending ? t.state.draws[ending] : t.state.drawn;
}

/**
 * The capture or the extra turn that the last move of Kalah earned, if any. It is read off the difference between the
 * last frame, in which every seed is sown, and the board.
 * @param {Board} board
 */
export function sowingInWords({ game, history, frames, layout, to_move }) {
  const [last, sown] = [history.at(-1), frames.at(-1)];
  if (!last || sown?.kind !== "pits" || layout.kind !== "pits") return "";
  const [who, own, far] = [sideNames(game)[last.by], last.by === "first" ? 0 : 1, last.by === "first" ? 1 : 0];
  if (to_move === last.by) return t.did.again(who);
  const held = (/** @type {typeof sown} */ at) => at.pits[far].reduce((sum, seeds) => sum + seeds, at.stores[far]);
  const taken = held(sown) - held(layout);
  // The seed that captures goes to the store as well, and by one rule it does so even if it takes nothing.
  const isCapture = taken > 0 || (to_move !== null && layout.stores[own] > sown.stores[own]);
  return isCapture ? t.did.captured(who, taken + 1) : "";
}

/**
 * The last move and what came of it, or nothing before the first.
 * @param {Board} board
 */
export function lastMoveInWords(board) {
  const last = board.history.at(-1);
  return last
    ? `${actionInWords(sideNames(board.game)[last.by], last, board.game)} ${sowingInWords(board)}`.trim()
    : "";
}

/**
 * What a move does, as a sentence about `who`.
 * @type {(who: string, action: Action, rules: string) => string}
 */
export function actionInWords(who, { kind, move, stack = 0, count = 0 }, rules) {
  if (infoOf(rules).board === "cube") return t.did.peg(who, move);
  return t.did[kind](who, stack + 1, count);
}

/**
 * The chances of a win, a draw and a loss in whole percent. They add up to 100, and none is 0 unless it is ruled out.
 * @type {(chances: NonNullable<Value["chances"]>) => [number, number, number]}
 */
export function percentages({ win, draw, loss }) {
  const shares = [win, draw, loss].map((chance) => (chance > 0 ? Math.max(1, Math.round(100 * chance)) : 0));
  shares[shares.indexOf(Math.max(...shares))] += 100 - shares[0] - shares[1] - shares[2];
  return [shares[0], shares[1], shares[2]];
}

/**
 * A value for the side that it belongs to. Distances count the winner's moves.
 * @type {(value: Value, rules: string) => Tag}
 */
export function valueInWords({ outcome, score, plies, within, bounds, estimate, chances, leaning }, rules) {
  const isMargin = infoOf(rules).scoring === "margin";
  if (outcome === "unknown") {
    const [guess, tone] = [estimate ?? 0, leaning ?? "draw"];
    const [word, detail] = [t.value.guess[tone], `≈\u200a${signed(guess, 1)}`];
    const sure = bounds?.lower === 0 ? t.value.noLoss : bounds?.upper === 0 ? t.value.noWin : "";
    const brief = {
      sign: `≈${signed(guess, 1).match(/^[+−]/) ?? ""}`,
      figure: number(Math.abs(guess), Math.abs(guess) < 9.95 ? 1 : 0),
    };
    const sentence = `${word} ${detail}, ${t.value.estimated}${sure}${chances ? `; ${t.value.chances(...percentages(chances))}` : ""}`;
    return { word, detail, ...brief, tone, proven: false, sentence };
  }
  const word = t.value.sure[outcome];
  const least = bounds && Math.min(Math.abs(bounds.lower), Math.abs(bounds.upper));
  const detail =
    (plies && t.value.in(Math.ceil(plies / 2))) ||
    (within && t.value.within(Math.ceil(within / 2))) ||
    (isMargin && score && t.value.by(Math.abs(score))) ||
    (isMargin && least && t.value.byAtLeast(least)) ||
    "";
  const brief = { sign: SIGNS[outcome], figure: detail.match(/[≤≥]?\d+/)?.[0] ?? "" };
  const sentence = `${`${word} ${detail}`.trim()}, ${t.value.proven}`;
  return { word, detail, ...brief, tone: outcome, proven: true, sentence };
}

/**
 * What to call the best turn of a position with this value.
 * @param {Value} value
 */
export const turnTitle = ({ proven }) => (proven ? t.analyse.turn : t.analyse.likelyTurn);

/**
 * Who stands how, given the value for `mover`.
 * @type {(value: Value, mover: Player, rules: string) => string}
 */
export function verdictInWords(value, mover, rules) {
  const { tone, proven, detail } = valueInWords(value, rules);
  const leader = sideNames(rules)[tone === "loss" ? other(mover) : mover];
  if (tone === "draw") return proven ? t.value.drawn : t.value.balanced;
  return proven ? t.value.wins(leader, detail).trim() : t.value.leads(leader);
}
