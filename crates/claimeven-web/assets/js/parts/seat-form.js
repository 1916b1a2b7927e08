// Choosing a player, and a heuristic with its weights.

import { h } from "../dom.js";
import { usesHeuristic } from "../state/seats.js";
import { t } from "../text/index.js";
import { algorithmName } from "../text/words.js";
import { numberField, quiet, select } from "./controls.js";

/** @import { Child, View } from "../dom.js" */
/** @import { Seat } from "../state/seats.js" */
/** @import { Heuristic, Rules } from "../types.js" */
/** @typedef {Pick<Seat, "heuristic" | "weights">} Tuning */

/**
 * The heuristic that `tuning` names, or the game's default.
 * @type {(tuning: Tuning, rules: Rules) => Heuristic}
 */
const heuristicOf = (tuning, { heuristics }) =>
  heuristics.find(({ name }) => name === tuning.heuristic) ?? heuristics[0];

/**
 * As much of `tuning` as the game has.
 * @type {(tuning: Tuning, rules: Rules) => Tuning}
 */
export function fitted(tuning, rules) {
  const { name, weights } = heuristicOf(tuning, rules);
  const known = name === tuning.heuristic ? weights.map((weight) => weight.name) : [];
  const kept = Object.entries(tuning.weights).filter(([key]) => known.includes(key));
  return { heuristic: name, weights: Object.fromEntries(kept) };
}

/**
 * Edits `tuning` in place.
 * @type {(tuning: Tuning, rules: Rules) => Child}
 */
export function heuristicFields(tuning, rules) {
  const { name, weights } = heuristicOf(tuning, rules);
  const current = fitted(tuning, rules).weights;
  const described = /** @type {Record<string, string>} */ (t.heuristics);
  const options = rules.heuristics.map((it) => [it.name, described[it.name] ?? it.name]);
  const fields = weights.map((it) =>
    numberField(it.name, current[it.name] ?? it.value, (value) =>
      Object.assign(tuning, { heuristic: name, weights: { ...current, [it.name]: value } }),
    ),
  );
  const counters = h("div.counters", { key: name }, fields);
  return [
    select(t.seat.heuristic, name, options, (heuristic) => Object.assign(tuning, { heuristic, weights: {} })),
    weights.length > 0 && h("details.weights", null, h("summary", null, t.seat.weights), counters),
  ];
}

/** @type {(value: string, rules: Rules, set: (algorithm: string) => void) => View} */
export function algorithmField(value, rules, set) {
  const options = rules.algorithms.map((name) => [name, algorithmName(name)]);
  return select(t.seat.algorithm, value, options, set);
}

/**
 * Edits `seat` in place.
 * @type {(label: string, seat: Seat, kinds: Seat["kind"][], rules: Rules | undefined) => View}
 */
export function seatForm(label, seat, kinds, rules) {
  const max = rules?.top_level ?? seat.level;
  const oninput = (/** @type {any} */ event) => (seat.level = Number(event.target.value));
  const slider = h("input", { type: "range", min: 1, max, value: seat.level, oninput });
  const options = kinds.map((kind) => [kind, t.seat.kinds[kind]]);
  const note = /** @type {Record<string, string>} */ (t.seat.notes)[seat.kind];
  return h(
    "div.seat-form",
    { role: "group", "aria-label": label },
    select(label, seat.kind, options, (kind) => (seat.kind = kind)),
    seat.kind === "level" && h("label.field", null, t.seat.level(seat.level, max), slider),
    seat.kind === "custom" &&
      rules &&
      h(
        "div.custom",
        null,
        algorithmField(seat.algorithm, rules, (algorithm) => (seat.algorithm = algorithm)),
        numberField(t.seat.depth, seat.depth, (depth) => (seat.depth = depth), { min: 1, max: 99 }),
        usesHeuristic(seat.algorithm) && heuristicFields(seat, rules),
      ),
    note && quiet(note),
  );
}
