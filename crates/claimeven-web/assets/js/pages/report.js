// My games: one report over the games that the browser keeps. Each finding leads to puzzles.

import { h } from "../dom.js";
import { button, card, failure, quiet, row, select, spinner, table } from "../parts/controls.js";
import { gamesImporter } from "../parts/earlier.js";
import { picture } from "../parts/picture.js";
import { heading } from "../parts/stage.js";
import { percentKept, trendChart } from "../parts/trend.js";
import { practise } from "../state/puzzles.js";
import { report as reportOf, reportableRules, reportedRules, scope } from "../state/report.js";
import { navigate } from "../state/route.js";
import { t } from "../text/index.js";
import { listed, moveInWords } from "../text/study.js";
import { rulesInWords, said } from "../text/words.js";

/** @import { Child } from "../dom.js" */
/** @import { Page } from "../main.js" */
/** @import { Mistake, Summary } from "../types.js" */

const MOST_HABITS = 3;
/** So many of the latest mistakes of a finding become puzzles at a time. */
const MOST_PUZZLES = 20;

/** @type {(mistakes: Mistake[], subject: string, label?: string) => Child} */
function practiceButton(mistakes, subject, label = t.report.practise) {
  const start = () => {
    const distinct = new Map(mistakes.toReversed().map((mistake) => [mistake.position, mistake]));
    practise([...distinct.values()].slice(0, MOST_PUZZLES));
    navigate("puzzles");
  };
  return mistakes.length > 0 && button(label, start, { class: "small", "aria-label": `${label}: ${subject}` });
}

/** @param {Summary} summary */
function stagesCard({ stages, mistakes, unproven, ...all }) {
  const line = (/** @type {Summary["stages"][0]} */ stage) => {
    const name = t.report.phases[stage.phase];
    const percent = stage.moves > 0 ? percentKept(stage) : 0;
    const bar = h("progress", { max: 100, value: percent, "aria-label": name });
    const own = mistakes.filter(({ phase }) => phase === stage.phase);
    return [name, bar, stage.moves > 0 ? t.report.percent(percent) : "–", practiceButton(own, name)];
  };
  return card(
    t.report.kept,
    h("p", null, all.moves > 0 ? t.report.overall(percentKept(all), all.moves) : t.report.nothingToKeep),
    table("findings-table", ["", "", "", ""], stages.map(line)),
    unproven > 0 && quiet(t.report.unproven(unproven)),
  );
}

/** @param {Summary} summary */
function themesCard({ themes, mistakes }) {
  const line = (/** @type {Summary["themes"][0]} */ { kind, title, allowed, missed }) => {
    const own = mistakes.filter((mistake) => mistake.kind === kind);
    return [said(title), allowed, missed, practiceButton(own, said(title))];
  };
  const counts = themes.length > 0 && table("findings-table", ["", ...t.report.themeTitles, ""], themes.map(line));
  return card(t.report.themes, counts || quiet(t.report.noMistakes));
}

/** @param {Summary} summary */
function habitsCard({ repeated }) {
  const entry = (/** @type {Summary["repeated"][0]} */ { game, position, tried, times, reached }) =>
    h(
      "li",
      null,
      picture({ game, position }, `habit ${position}`),
      h("p", null, t.report.habit(listed(tried.map(moveInWords)), times, reached)),
    );
  return card(
    t.report.repeated,
    repeated.length > 0 ? h("ul.habits", null, repeated.slice(0, MOST_HABITS).map(entry)) : quiet(t.report.noHabits),
    repeated.length > MOST_HABITS && quiet(t.puzzles.more(repeated.length - MOST_HABITS)),
    row(practiceButton(repeated.toReversed(), t.report.repeated)),
  );
}

/** @param {Summary} summary */
function trendCard({ trend, direction }) {
  if (!direction) return card(t.report.trend, quiet(t.report.tooFew));
  return card(t.report.trend, h("p", null, t.report.directions[direction]), trendChart(trend), quiet(t.report.chart));
}

/** @param {string | undefined} game */
function scopeFields(game) {
  const rules = reportableRules().map((game) => [game, rulesInWords(game)]);
  return h(
    "div.fields",
    null,
    game && select(t.newGame.game, game, rules, (game) => (scope.game = game)),
    select(t.report.whose, scope.whose, Object.entries(t.report.sides), (whose) => (scope.whose = whose)),
  );
}

/** @type {Page} */
export const report = {
  announcement: () => "",
  view() {
    const game = reportedRules();
    const { request, total = 0 } = game ? reportOf(game) : {};
    const found = request?.value;
    const results = found && found.won + found.drawn + found.lost > 0 && ` ${t.report.results(found)}`;
    const all = found && practiceButton(found.mistakes, t.pages.report, t.report.practiseAll);
    return h(
      "div.report",
      null,
      heading(t.pages.report, game ? `${t.report.games(total)}${results || ""}` : t.report.noGames),
      h(
        "section.card",
        null,
        scopeFields(game),
        row(all, gamesImporter.button(t.earlier)),
        gamesImporter.report(t.earlier),
        request?.pending && h("p.searching", { role: "status" }, spinner(), t.report.judging(found?.games ?? 0, total)),
        failure(request),
      ),
      found && found.games > 0 && [stagesCard(found), trendCard(found), themesCard(found), habitsCard(found)],
    );
  },
};
