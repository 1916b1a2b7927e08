// Puts the server's answers into words.

import { settings } from "../state/settings.js";
import { readSpec } from "../state/spec.js";
import { signed, t } from "./index.js";

/** @import { Tag } from "../boards/scene.js" */
/** @import { Seat } from "../state/seats.js" */
/** @import { Action, Player, Value } from "../types.js" */

/** An estimate closer to 0 than this is called even. */
const LEANING = { outcome: 0.15, seeds: 0.5 };

/** @type {(side: Player) => Player} */
export const other = (side) => (side === "first" ? "second" : "first");

/** @type {(rules: string) => Record<Player, string>} */
export function sideNames(rules) {
  if (readSpec(rules).name === "kalah") return { first: t.sides.south, second: t.sides.north };
  return { first: t.sides.red, second: settings.contrast ? t.sides.blue : t.sides.yellow };
}

/** @param {string} rules */
export function gameInWords(rules) {
  const spec = readSpec(rules);
  return { title: t.games[spec.name], details: t.details[spec.name](spec) };
}

/** @type {Record<string, string | undefined>} */
const ALGORITHMS = {
  minimax: "Minimax",
  "alpha-beta": "Alpha-beta",
  pvs: "PVS",
  mtdf: "MTD(f)",
  negacstar: "NegaC*",
  mcts: "MCTS",
  "zero-window": "Zero-window",
  "proof-number": "Proof-number",
};

/** @param {string} name */
export const algorithmName = (name) => ALGORITHMS[name] ?? name;

/** @param {Seat} seat */
export function seatName({ kind, level, algorithm, depth }) {
  if (kind === "level") return t.seat.levelName(level);
  return kind === "custom" ? t.seat.customName(algorithmName(algorithm), depth) : t.seat.names[kind];
}

/**
 * What a move does, as a sentence about `who`.
 * @type {(who: string, action: Action, rules: string) => string}
 */
export function actionInWords(who, { kind, move, stack = 0, count = 0 }, rules) {
  if (readSpec(rules).name === "score4") return t.did.peg(who, move);
  return t.did[kind](who, stack + 1, count);
}

/**
 * A value for the side that it belongs to. Distances count the winner's moves.
 * @type {(value: Value, rules: string) => Tag}
 */
export function valueInWords({ outcome, score, plies, within, bounds, estimate }, rules) {
  const isMargin = readSpec(rules).name === "kalah";
  if (outcome === "unknown") {
    const [guess, leaning] = [estimate ?? 0, isMargin ? LEANING.seeds : LEANING.outcome];
    const tone = guess >= leaning ? "win" : guess <= -leaning ? "loss" : "draw";
    const [word, detail] = [t.value.guess[tone], `≈\u200a${signed(guess, 1)}`];
    const sure = bounds?.lower === 0 ? t.value.noLoss : bounds?.upper === 0 ? t.value.noWin : "";
    return { word, detail, tone, proven: false, sentence: `${word} ${detail}, ${t.value.estimated}${sure}` };
  }
  const word = t.value.sure[outcome];
  const least = bounds && Math.min(Math.abs(bounds.lower), Math.abs(bounds.upper));
  const detail =
    (plies && t.value.in(Math.ceil(plies / 2))) ||
    (within && t.value.within(Math.ceil(within / 2))) ||
    (isMargin && score && t.value.by(Math.abs(score))) ||
    (isMargin && least && t.value.byAtLeast(least)) ||
    "";
  return { word, detail, tone: outcome, proven: true, sentence: `${`${word} ${detail}`.trim()}, ${t.value.proven}` };
}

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
