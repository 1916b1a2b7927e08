// Puts the server's answers into words.

import { loneHuman, other } from "../state/seats.js";
import { settings } from "../state/settings.js";
import { infoOf, readSpec } from "../state/spec.js";
import { number, signed, t } from "./index.js";
import { moveInWords } from "./study.js";

/** @import { Tag } from "../boards/scene.js" */
/** @import { Seat } from "../state/seats.js" */
/** @import { Action, Analysis, Board, Player, Sentence, Value } from "../types.js" */

/** What stands for an outcome where there is no room for its word. */
const SIGNS = { win: "▲", draw: "=", loss: "▼" };

/** A computer that thinks for fewer milliseconds seems to move at once. */
const NOTICEABLE = 500;

/** @type {(rules: string) => Record<Player, string>} */
export function sideNames(rules) {
  if (infoOf(rules).sides === "compass") return { first: t.sides.south, second: t.sides.north };
  return { first: t.sides.red, second: settings.contrast ? t.sides.blue : t.sides.yellow };
}

/**
 * One of the engine's sentences. It calls the second player Yellow, whose discs are blue in high contrast.
 * @param {Sentence} sentence
 */
export function said(sentence) {
  const text = t.code === "de" ? sentence.de : sentence.en;
  return settings.contrast ? text.replaceAll(t.sides.yellow, t.sides.blue) : text;
}

/** @param {string} rules */
export function gameInWords(rules) {
  const spec = readSpec(rules);
  return { title: t.games[spec.name], details: t.details[spec.name](spec) };
}

/** @param {string} rules */
export const rulesInWords = (rules) => Object.values(gameInWords(rules)).join(": ");

/** @param {string | number} date */
export const dateInWords = (date) => new Date(date).toLocaleString(t.code, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} name */
export const algorithmName = (name) => t.algorithms[name] ?? name;

/** @param {Seat} seat */
function seatName({ kind, level, algorithm, depth }) {
  if (kind === "level") return t.seat.levelName(level);
  return kind === "custom" ? t.seat.customName(algorithmName(algorithm), depth) : t.seat.names[kind];
}

/** @type {(seats: Record<Player, Seat>) => Record<Player, string>} */
export function playerNames(seats) {
  const name = (/** @type {Player} */ side) => (side === loneHuman(seats) ? t.seat.you : seatName(seats[side]));
  return { first: name("first"), second: name("second") };
}

/**
 * How long a computer took, if that could be noticed. A custom algorithm's time is always shown.
 * @type {(milliseconds: number | null, seat: Seat) => string}
 */
export function thinkingTime(milliseconds, { kind }) {
  if (milliseconds === null) return "";
  if (milliseconds >= NOTICEABLE) return `${number(milliseconds / 1000, 1)}\u00a0s`;
  return kind === "custom" ? `${number(Math.ceil(milliseconds))}\u00a0ms` : "";
}

/**
 * How a game ended, with the reason for a draw and the seeds in the stores.
 * @param {Board} board
 * @param {Player | null} resigned
 * @param {Player | null} [you] the side that is spoken to
 */
export function resultInWords({ game, to_move, winner, ending, layout }, resigned, you = null) {
  const names = sideNames(game);
  const victory = (/** @type {Player} */ side) =>
    !you ? t.state.won(names[side]) : side === you ? t.state.youWin : t.state.youLose;
  if (resigned) return `${t.state.resigned(names[resigned])} ${victory(other(resigned))}`;
  if (to_move) return t.state.unfinished;
  const result = winner ? victory(winner) : ending ? t.state.draws[ending] : t.state.drawn;
  if (layout.kind !== "pits") return result;
  const [own, others] = (you ?? winner) === "second" ? layout.stores.toReversed() : layout.stores;
  return t.state.withStores(result, own, others);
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
 * The best move as a piece of advice, with the rest of its turn and how much of it is proven.
 * @type {(found: Analysis, board: Board) => string}
 */
export function hintInWords(found, { game, legal }) {
  const best = legal.find(({ move }) => move === found.best);
  if (!best) return "";
  const { kind, move, stack = 0, count = 0 } = best;
  const advice = infoOf(game).board === "cube" ? t.hints.peg(move) : t.hints[kind](stack + 1, count);
  const turn = found.turn && `${turnTitle(found)}: ${found.turn.map(moveInWords).join(" ")}.`;
  const isWinning = found.moves.some((entry) => entry.move === move && entry.outcome === "win");
  return [advice, !found.proven && (isWinning ? t.hints.wins : t.hints.guess), turn].filter(Boolean).join(" ");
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
