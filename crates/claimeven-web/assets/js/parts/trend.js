// A chart of how often a player's moves kept the result, over time.

import { h } from "../dom.js";
import { t } from "../text/index.js";

/** @import { Summary } from "../types.js" */

const [WIDTH, HEIGHT] = [360, 150];
/** The room around the line: for the shares on the left, and for the games' numbers below. */
const [LEFT, TOP, BELOW, INSET] = [40, 8, 22, 22];

/** @param {{moves: number, kept: number}} counts */
export const percentKept = ({ moves, kept }) => Math.round((100 * kept) / moves);

/** @param {Summary["trend"]} trend */
export function trendChart(trend) {
  const x = (/** @type {number} */ index) => LEFT + INSET + (index * (WIDTH - LEFT - 2 * INSET)) / (trend.length - 1);
  const y = (/** @type {number} */ percent) => TOP + (1 - percent / 100) * (HEIGHT - TOP - BELOW);
  const points = trend.flatMap((period, index) =>
    period.moves > 0 ? [{ cx: x(index), cy: y(percentKept(period)) }] : [],
  );
  const rule = (/** @type {number} */ percent) => [
    h("line.zero", { x1: LEFT, x2: WIDTH, y1: y(percent), y2: y(percent) }),
    h("text", { x: LEFT - 5, y: y(percent) + 4, "text-anchor": "end" }, t.report.percent(percent)),
  ];
  const name = (/** @type {Summary["trend"][0]} */ { games }) => games.join("–");
  const told = trend.filter(({ moves }) => moves > 0).map((it) => `${name(it)}: ${t.report.percent(percentKept(it))}`);
  return h(
    "svg.trend",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${t.report.chart} ${told.join(", ")}` },
    [0, 50, 100].map(rule),
    h("polyline", { points: points.map(({ cx, cy }) => `${cx},${cy}`).join(" ") }),
    points.map((point) => h("circle", { ...point, r: 3.5 })),
    trend.map((period, index) => h("text", { x: x(index), y: HEIGHT - 6, "text-anchor": "middle" }, name(period))),
  );
}
