// Scenarios that a chosen player has to play out.

import { h } from "../dom.js";
import { button, failure, field, form, numberField, once, row, select, spinner } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { picture } from "../parts/picture.js";
import { seatForm } from "../parts/seat-form.js";
import { rulesOf } from "../state/analysis.js";
import { linkTo } from "../state/route.js";
import * as session from "../state/session.js";
import { isEdited, player, scenarios, setScenarios, startRun, stopRun, trials } from "../state/tactics.js";
import { milliseconds, t } from "../text/index.js";

/** @import { View } from "../dom.js" */
/** @import { Page } from "../main.js" */
/** @import { Request } from "../state/requests.js" */
/** @import { Scenario, Trial } from "../types.js" */

/**
 * A scenario as it stands in the form. A new one has the index after the last.
 * @typedef {Record<"name" | "game" | "position" | "play" | "goal", string> & {index: number, plies: number}} Draft
 */

/** @type {Draft | null} */
let draft = null;

/**
 * How many of its moves each trial's board shows, if not all.
 * @type {WeakMap<Trial, number>}
 */
const shown = new WeakMap();

/** @param {Scenario} scenario */
const nameOf = ({ name }) => new Map(Object.entries(t.tactics.standard)).get(name) ?? name;

/** @type {(index: number, scenario: Scenario) => void} */
function edit(index, scenario) {
  const { game, position, play, win_in, survive } = scenario;
  const goal = win_in ? "win_in" : survive ? "survive" : "none";
  draft = { index, name: nameOf(scenario), game, position, play: play.join(" "), goal, plies: win_in ?? survive ?? 3 };
}

/** @type {(list: Scenario[], edited: Draft) => View} */
function editor(list, edited) {
  const { index, name, game, position, play, goal, plies } = edited;
  const moves = play.split(/[\s,;]+/).filter(Boolean);
  const scenario = { name, game, position, play: moves, ...(goal !== "none" && { [goal]: plies }) };
  const { fields, goals } = t.tactics;
  /** @type {(key: "name" | "game" | "position" | "play", required: boolean) => View} */
  const text = (key, required) => field(fields[key], edited[key], (value) => (edited[key] = value), { required });
  const finish = (/** @type {Scenario[]} */ ...kept) => {
    setScenarios(list.toSpliced(index, 1, ...kept));
    draft = null;
  };
  return h(
    "li.card.scenario",
    { key: "editor", after: once((element) => element.querySelector("input").focus()) },
    form(
      () => finish(scenario),
      text("name", true),
      text("game", true),
      text("position", false),
      text("play", goal === "none"),
      select(fields.goal, goal, Object.entries(goals), (value) => (edited.goal = value)),
      goal !== "none" && numberField(fields.plies, plies, (value) => (edited.plies = value), { min: 1, max: 200 }),
      row(
        button(t.tactics.save, "submit", { class: "primary" }),
        button(t.cancel, () => (draft = null)),
        index < list.length && button(t.tactics.remove, () => finish()),
      ),
    ),
    picture({ game, position }, "draft"),
  );
}

/** @param {Trial} trial */
function outcome(trial) {
  const count = shown.get(trial) ?? trial.moves.length;
  const step = (/** @type {string} */ text, /** @type {number} */ moves) => {
    const onclick = () => shown.set(trial, moves);
    return h("button.move", { type: "button", "aria-current": count === moves || null, onclick }, text);
  };
  const verdict = trial.passed
    ? h("span.badge.win", null, icon("check"), t.tactics.passed)
    : h("span.badge.loss", null, icon("close"), t.tactics.failed);
  const time = h("span.quiet", null, milliseconds(trial.seconds * 1000));
  return [
    h("div.line", null, [t.tactics.start, ...trial.moves].map(step)),
    h("p.result", null, verdict, trial.failure && h("span", null, t.tactics.failures[trial.failure]), time),
  ];
}

/** @type {(scenario: Scenario, index: number, request?: Request<Trial>) => View} */
function scenarioCard(scenario, index, request) {
  const { game, position, play, win_in, survive } = scenario;
  const [name, trial] = [nameOf(scenario), request?.value];
  const moves = trial?.moves.slice(0, shown.get(trial)) ?? [];
  const asked = [
    play.length > 0 && t.tactics.play(play),
    win_in && t.tactics.winIn(win_in),
    survive && t.tactics.survive(survive),
  ];
  const editing = button(t.tactics.edit(name), () => edit(index, scenario), {
    icon: "edit",
    bare: true,
    class: "small",
  });
  return h(
    "li.card.scenario",
    null,
    h("header", null, h("h2", null, name), editing),
    picture({ game, position, moves }, `scenario ${index}`, moves.length),
    h("a.code", { href: linkTo("analyse", game, position || "-") }, position || "-"),
    h("p", null, asked.filter(Boolean).join(" ")),
    request?.pending && h("p.searching", null, spinner(), t.tactics.running),
    trial && outcome(trial),
    failure(request),
  );
}

/** @type {Page} */
export const tactics = {
  view() {
    const list = scenarios();
    const reached = trials(list);
    const done = reached.flatMap(({ value }) => value ?? []);
    const isRunning = reached.some(({ pending }) => pending);
    const time = milliseconds(done.reduce((sum, { seconds }) => sum + seconds * 1000, 0));
    const total = t.tactics.total(done.filter(({ passed }) => passed).length, list.length, time);
    const { game, position } = session.board;
    const add = () => edit(list.length, { name: t.tactics.untitled, game, position, play: [], win_in: 3 });
    const reset = () => confirm(t.tactics.sure) && setScenarios((draft = null));
    const cards = list.map((it, index) =>
      draft?.index === index ? editor(list, draft) : scenarioCard(it, index, reached[index]),
    );
    return h(
      "div.tactics",
      null,
      h("div.title", null, h("div", null, h("h1", null, t.pages.tactics), h("p", null, t.tactics.about))),
      h(
        "div.card.runner",
        null,
        seatForm(t.tactics.player, player, ["level", "perfect", "random", "custom"], rulesOf(list[0]?.game).value),
        isRunning
          ? button(t.tactics.stop, stopRun, { icon: "pause" })
          : button(t.tactics.run, startRun, { icon: "resume", class: "primary" }),
        h("p.total", { role: "status" }, reached.length > 0 && !isRunning && total),
      ),
      h("ul.scenarios", null, cards, draft?.index === list.length && editor(list, draft)),
      row(button(t.tactics.add, add, { icon: "plus" }), isEdited() && button(t.tactics.reset, reset)),
    );
  },
};
