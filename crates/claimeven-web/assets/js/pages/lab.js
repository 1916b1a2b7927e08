// The textbook algorithms side by side on the position, their trees, and a heuristic's terms.

import * as api from "../api.js";
import { boardView } from "../boards/index.js";
import { h } from "../dom.js";
import { button, card, failure, quiet, spinner, table, toggle } from "../parts/controls.js";
import { steppingCard } from "../parts/moves.js";
import { boundedValue, searchTree } from "../parts/search-tree.js";
import { algorithmField, depthField, heuristicFields } from "../parts/seat-form.js";
import { scene, stage, turn } from "../parts/stage.js";
import { chosenTerm, termMarks, termTable } from "../parts/terms.js";
import { wholeNumberField } from "../parts/whole-number.js";
import { rulesOf } from "../state/analysis.js";
import { adjust, labSettings, experiment, tune, tuning } from "../state/lab.js";
import { want } from "../state/requests.js";
import * as session from "../state/session.js";
import { milliseconds, number, t } from "../text/index.js";
import { moveInWords } from "../text/study.js";
import { algorithmName } from "../text/words.js";

/** @import { Child, View } from "../dom.js" */
/** @import { Page } from "../main.js" */
/** @import { Run } from "../state/lab.js" */
/** @import { Rules } from "../types.js" */
/** @typedef {ReturnType<typeof experiment>} Experiment */

/** @type {(rules: Rules, experiment: Experiment) => View} */
function results(rules, { compared, isStopped }) {
  const most = Math.max(...compared.map(({ request }) => request?.value?.nodes ?? 1));
  /** @type {(run: Run) => Child[]} */
  const line = ({ algorithm, request }) => {
    const [name, report] = [algorithmName(algorithm), request?.value];
    if (!report) return [name, failure(request) ?? (request ? spinner() : isStopped ? t.lab.notRun : "…")];
    const { best, nodes, cutoffs, table_hits, seconds, outcome, ending, is_score } = report;
    const value = boundedValue(report, rules.win);
    // It has no heuristic, so short of a proof its number and its move say nothing about the position.
    const isEmpty = algorithm === "proof-number" && outcome === "unknown";
    const found = isEmpty
      ? ["–", t.lab.nothingProven]
      : [best && moveInWords(best), is_score ? t.lab.score(value) : value];
    const bar = [h("span.bar", { style: { "--share": nodes / most } }), number(nodes)];
    const result = outcome === "unknown" ? t.lab.endings[ending] : `${t.lab.outcomes[outcome]}, ${t.value.proven}`;
    const work = [number(cutoffs), number(table_hits), milliseconds(seconds * 1000)];
    return [name, ...found, bar, ...work, result];
  };
  const region = { tabindex: 0, role: "region", "aria-label": t.lab.results };
  return h("div.scroller.wide.computed", region, table("results", t.lab.titles, compared.map(line)));
}

/** @type {(rules: Rules, experiment: Experiment) => View} */
function comparison(rules, experiment) {
  const { algorithms, depth, simulations, table, ordering } = labSettings();
  const include = (/** @type {string} */ name) =>
    toggle(algorithmName(name), algorithms.includes(name), (on) =>
      adjust({ algorithms: on ? [...algorithms, name] : algorithms.filter((other) => other !== name) }),
    );
  const { isStopped, isDone } = experiment;
  return card(
    t.lab.compare,
    h("div.row.settings", { role: "group", "aria-label": t.lab.compare }, rules.algorithms.map(include)),
    h(
      "div.row.settings",
      null,
      depthField(depth, (depth) => adjust({ depth })),
      wholeNumberField(t.lab.simulations, simulations, (simulations) => adjust({ simulations }), { min: 1, max: 1e9 }),
      toggle(t.lab.table, table, (table) => adjust({ table })),
      toggle(t.lab.ordering, ordering, (ordering) => adjust({ ordering })),
      button(isStopped ? t.lab.carryOn : t.lab.stop, experiment.toggle, { class: "small", off: isDone }),
    ),
    results(rules, experiment),
    quiet(t.lab.compareNote),
  );
}

/** @type {(rules: Rules, experiment: Experiment) => View} */
function unfolding(rules, { tree: request, isStopped }) {
  const tree = request?.value?.tree;
  const chooser = algorithmField(labSettings().unfolded, rules, (unfolded) => adjust({ unfolded }));
  const waiting = () => h("div.search-tree", null, failure(request) ?? (isStopped ? quiet(t.lab.notRun) : spinner()));
  return card(
    t.lab.tree,
    h("div.row.settings", null, chooser),
    h("div.computed", null, tree ? searchTree(tree, rules.win) : waiting()),
    quiet(t.lab.treeNote, labSettings().unfolded === "proof-number" && ` ${t.lab.proofNote}`),
  );
}

/** @param {Rules} rules */
function searches(rules) {
  if (!session.board.to_move) return h("p.card", null, t.lab.over);
  const running = experiment(rules);
  return [comparison(rules, running), unfolding(rules, running)];
}

/** @type {Page} */
export const lab = {
  steps: () => true,
  view() {
    const offer = rulesOf();
    const rules = offer.value;
    const question = rules && { ...session.place(), ...tuning(rules) };
    const request = question && want(["explain", question], (signal) => api.explain(question, signal));
    const explanation = request?.value;
    const board = boardView({ ...scene(), marks: explanation && termMarks(explanation) });
    return h(
      "div.lab",
      null,
      stage(
        { above: h("div.headline", null, turn()), board, controls: steppingCard(), step: chosenTerm() },
        card(
          t.lab.terms,
          h("div.tuner", null, rules && heuristicFields(tuning(rules), rules, (next) => tune(rules, next))),
          h("div.computed", null, explanation && termTable(explanation)),
          failure(offer) ?? failure(request),
        ),
      ),
      rules && searches(rules),
    );
  },
};
