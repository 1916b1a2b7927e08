// The textbook algorithms side by side on the position, their trees, and a heuristic's terms.

import * as api from "../api.js";
import { boardView } from "../boards/index.js";
import { disc } from "../boards/scene.js";
import { h } from "../dom.js";
import { card, failure, numberField, quiet, spinner, table, toggle } from "../parts/controls.js";
import { stepper } from "../parts/moves.js";
import { boundedValue, searchTree } from "../parts/search-tree.js";
import { algorithmField, fitted, heuristicFields } from "../parts/seat-form.js";
import { scene, stage, turn } from "../parts/stage.js";
import { rulesOf } from "../state/analysis.js";
import { want } from "../state/requests.js";
import * as session from "../state/session.js";
import { milliseconds, number, signed, t } from "../text/index.js";
import { algorithmName, sideNames } from "../text/words.js";

/** @import { Mark } from "../boards/scene.js" */
/** @import { Child, View } from "../dom.js" */
/** @import { Page } from "../main.js" */
/** @import { Request } from "../state/requests.js" */
/** @import { Explanation, Report, Rules, Term } from "../types.js" */

const TIME_A_SEARCH = 3000;
const TREE_NODES = 5000;

const bench = {
  heuristic: "",
  /** @type {Record<string, number>} */
  weights: {},
  depth: 5,
  simulations: 2000,
  table: true,
  ordering: true,
  algorithms: new Set(["minimax", "alpha-beta", "pvs", "mtdf", "mcts"]),
  /** The algorithm whose tree is shown. */
  unfolded: "alpha-beta",
  /** The term that is shown alone, by its player and name. */
  term: "",
};

/** @param {Term} term */
const keyOf = ({ player, name }) => `${player} ${name}`;

/** @type {(algorithm: string, rules: Rules, tree?: number) => Request<Report>} */
function search(algorithm, rules, tree) {
  const { depth, simulations } = bench;
  // Minimax stays plain, as the measure of what the others save.
  const aids = algorithm === "minimax" ? {} : { table: bench.table, ordering: bench.ordering };
  const settings = { ...fitted(bench, rules), ...aids, algorithm, depth, simulations, tree };
  const question = { ...session.place(), ...settings, time_ms: TIME_A_SEARCH };
  return want(["search", question], (signal) => api.search(question, signal));
}

/** @type {(terms: Term[]) => Mark[]} */
function termMarks(terms) {
  const chosen = terms.filter((term) => keyOf(term) === bench.term);
  /** @type {Map<string, Mark>} */
  const marks = new Map();
  for (const { name, player, points, cells } of chosen.length > 0 ? chosen : terms) {
    for (const cell of cells) {
      const earlier = marks.get(String(cell));
      const text = cells.length === 1 && !earlier && Math.abs(points) < 1000 ? signed(points) : undefined;
      const label = [earlier?.label, `${name} ${signed(points)}`].filter(Boolean).join(", ");
      marks.set(String(cell), { kind: "term", side: player, cell, text, label });
    }
  }
  return [...marks.values()];
}

/** @param {Explanation} explanation */
function termTable({ player, terms, value, total, divisor }) {
  const names = sideNames(session.game.rules);
  const line = (/** @type {Term} */ term) => {
    const isChosen = bench.term === keyOf(term);
    const onclick = () => (bench.term = isChosen ? "" : keyOf(term));
    const props = {
      type: "button",
      "aria-pressed": isChosen,
      "aria-label": `${names[term.player]}: ${term.name}`,
      onclick,
    };
    return [
      h("button.move", props, disc(term.player), term.name),
      `${term.count} × ${number(term.weight)}`,
      signed(term.points),
    ];
  };
  const sum = divisor === 1 ? signed(value) : `${signed(total)} ÷ ${divisor} ≈ ${signed(value)}`;
  return [
    terms.length > 0
      ? h("div.scroller", null, table("terms", t.lab.termTitles, terms.map(line)))
      : quiet(t.lab.noTerms),
    h("p.sum", null, t.lab.valueFor(names[player]), h("strong", null, sum)),
  ];
}

/**
 * The chosen algorithms' searches. They run one at a time, so that their times are their own.
 * @param {Rules} rules
 */
function runs(rules) {
  let isBusy = false;
  return rules.algorithms.flatMap((algorithm) => {
    if (!bench.algorithms.has(algorithm)) return [];
    const request = isBusy ? null : search(algorithm, rules);
    isBusy ||= Boolean(request?.pending);
    return [{ algorithm, request }];
  });
}

/** @type {(rules: Rules, searches: ReturnType<typeof runs>) => View} */
function comparison(rules, searches) {
  const most = Math.max(...searches.map(({ request }) => request?.value?.nodes ?? 1));
  /** @type {(run: (typeof searches)[0]) => Child[]} */
  const line = ({ algorithm, request }) => {
    const report = request?.value;
    if (!report) return [algorithmName(algorithm), failure(request) ?? (request ? spinner() : "…")];
    const { best, nodes, cutoffs, table_hits, seconds, outcome, ending } = report;
    const bar = [h("span.bar", { style: { "--share": nodes / most } }), number(nodes)];
    const result = outcome === "unknown" ? t.lab.endings[ending] : `${t.lab.outcomes[outcome]}, ${t.value.proven}`;
    const work = [number(cutoffs), number(table_hits), milliseconds(seconds * 1000)];
    return [algorithmName(algorithm), best, boundedValue(report, rules.win), bar, ...work, result];
  };
  const include = (/** @type {string} */ name) =>
    toggle(algorithmName(name), bench.algorithms.has(name), (on) => bench.algorithms[on ? "add" : "delete"](name));
  const region = { tabindex: 0, role: "region", "aria-label": t.lab.results };
  return card(
    t.lab.compare,
    h("div.row.settings", { role: "group", "aria-label": t.lab.compare }, rules.algorithms.map(include)),
    h(
      "div.row.settings",
      null,
      numberField(t.seat.depth, bench.depth, (depth) => (bench.depth = depth), { min: 1, max: 99 }),
      numberField(t.lab.simulations, bench.simulations, (count) => (bench.simulations = count), { min: 1, max: 1e9 }),
      toggle(t.lab.table, bench.table, (on) => (bench.table = on)),
      toggle(t.lab.ordering, bench.ordering, (on) => (bench.ordering = on)),
    ),
    h("div.scroller.wide", region, table("results", t.lab.titles, searches.map(line))),
  );
}

/** @param {Rules} rules */
function experiments(rules) {
  const searches = runs(rules);
  const unfolded = searches.some(({ request }) => request?.pending) ? null : search(bench.unfolded, rules, TREE_NODES);
  const tree = unfolded?.value?.tree;
  const chooser = algorithmField(bench.unfolded, rules, (name) => (bench.unfolded = name));
  return [
    comparison(rules, searches),
    card(
      t.lab.tree,
      h("div.row.settings", null, chooser, quiet(t.lab.treeNote)),
      tree ? searchTree(tree, rules.win) : h("div.search-tree", null, failure(unfolded) ?? spinner()),
    ),
  ];
}

/** @type {Page} */
export const lab = {
  steps: () => true,
  view() {
    const offer = rulesOf();
    const rules = offer.value;
    const question = rules && { ...session.place(), ...fitted(bench, rules) };
    const request = question && want(["explain", question], (signal) => api.explain(question, signal));
    const board = boardView({ ...scene(), marks: termMarks(request?.value?.terms ?? []) });
    const terms = request?.value && termTable(request.value);
    return h(
      "div.lab",
      null,
      stage(
        [h("div.headline", null, turn(), stepper()), board],
        card(t.lab.terms, rules && heuristicFields(bench, rules), terms, failure(offer) ?? failure(request)),
      ),
      rules && (session.board.to_move ? experiments(rules) : h("p.card", null, t.lab.over)),
    );
  },
};
