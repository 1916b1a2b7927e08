// The Lab's settings, which outlast a reload, and the searches that they ask for.

import * as api from "../api.js";
import { want } from "./requests.js";
import { usesHeuristic } from "./seats.js";
import * as session from "./session.js";
import { keepValue, keptValue } from "./settings.js";

/** @import { Tuning } from "../parts/seat-form.js" */
/** @import { Report, Rules } from "../types.js" */
/** @import { Request } from "./requests.js" */

/** @typedef {{algorithm: string, request: Request<Report> | null}} Run Its request is null until its turn comes. */

const TIME_A_SEARCH = 3000;
const TREE_NODES = 5000;

const DEFAULTS = {
  depth: 5,
  simulations: 2000,
  table: true,
  ordering: true,
  algorithms: ["minimax", "alpha-beta", "pvs", "mtdf", "mcts"],
  /** The algorithm whose tree is shown. */
  unfolded: "alpha-beta",
  /**
   * The heuristic that is chosen for each game.
   * @type {Record<string, string>}
   */
  heuristics: {},
  /**
   * The changed weights, by game and heuristic, so that trying another loses none.
   * @type {Record<string, Record<string, number>>}
   */
  weights: {},
};

/** @returns {typeof DEFAULTS} */
export function labSettings() {
  const kept = keptValue("lab") ?? {};
  const isUsable = (/** @type {[string, unknown]} */ [key, usual]) => kept[key]?.constructor === usual?.constructor;
  const usable = Object.entries(DEFAULTS).filter(isUsable);
  return { ...DEFAULTS, ...Object.fromEntries(usable.map(([key]) => [key, kept[key]])) };
}

/** @param {Partial<typeof DEFAULTS>} change */
export const adjust = (change) => keepValue("lab", { ...labSettings(), ...change });

/** @type {(rules: Rules) => Tuning} */
export function tuning({ game, heuristics }) {
  const chosen = labSettings();
  const { name } = heuristics.find(({ name }) => name === chosen.heuristics[game]) ?? heuristics[0];
  return { heuristic: name, weights: chosen.weights[`${game} ${name}`] ?? {} };
}

/** @type {(rules: Rules, next: Tuning) => void} */
export function tune(rules, { heuristic, weights }) {
  const { game } = rules;
  if (heuristic === tuning(rules).heuristic)
    adjust({ weights: { ...labSettings().weights, [`${game} ${heuristic}`]: weights } });
  else adjust({ heuristics: { ...labSettings().heuristics, [game]: heuristic } });
}

/** @type {(algorithm: string, rules: Rules, tree?: number) => Parameters<typeof api.search>[0]} */
function question(algorithm, rules, tree) {
  const { depth, simulations, table, ordering } = labSettings();
  // Minimax stays plain, as the measure of what the others save.
  const aids = algorithm === "minimax" ? {} : { table, ordering };
  // The server refuses a setting that the algorithm would ignore.
  const own = usesHeuristic(algorithm) ? { ...tuning(rules), ...aids } : algorithm === "mcts" ? { simulations } : {};
  return { ...session.place(), ...own, algorithm, depth, tree, time_ms: TIME_A_SEARCH };
}

/**
 * What the user has stopped, and how many of its searches were done by then. Any other experiment runs.
 * @type {{experiment: string, done: number} | null}
 */
let stopped = null;

/**
 * The chosen algorithms' searches, and then the one for the tree. They run one at a time, so that their times are
 * their own.
 * @param {Rules} rules
 */
export function experiment(rules) {
  const { algorithms, unfolded } = labSettings();
  const compared = rules.algorithms.filter((name) => algorithms.includes(name)).map((name) => question(name, rules));
  const questions = [...compared, question(unfolded, rules, TREE_NODES)];
  const name = JSON.stringify(questions);
  if (stopped?.experiment !== name) stopped = null;
  let done = 0;
  /** @type {Run[]} */
  const runs = questions.map((asked, index) => {
    const isDue = index === done && index < (stopped?.done ?? Infinity);
    const request = isDue ? want(["search", asked], (signal) => api.search(asked, signal)) : null;
    if (request && !request.pending) done += 1;
    return { algorithm: asked.algorithm, request };
  });
  return {
    compared: runs.slice(0, -1),
    tree: runs[compared.length].request,
    isStopped: Boolean(stopped),
    isDone: done === runs.length,
    /** Stops the searches, keeping the finished ones, or lets them carry on. */
    toggle: () => (stopped = stopped ? null : { experiment: name, done }),
  };
}
