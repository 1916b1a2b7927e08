// The course of a game: the first player's advantage upwards, move by move.

import { disc } from "../boards/scene.js";
import { h } from "../dom.js";
import { t } from "../text/index.js";

/** @import { View } from "../dom.js" */
/** @import { Judgement, Player } from "../types.js" */

const [WIDTH, HEIGHT, MARGIN] = [340, 100, 7];
const MIDDLE = HEIGHT / 2;

/**
 * @param {(Judgement | undefined)[]} judged at each move's number
 * @param {number} length the number of moves
 * @param {number | null} current the number of the move on the board
 * @param {Record<Player, string>} names
 * @param {(number: number) => void} go
 */
export function graph(judged, length, current, names, go) {
  const step = (WIDTH - 2 * MARGIN) / length;
  const pointAt = (/** @type {number} */ number) => judged[number]?.after ?? judged[number + 1]?.before;
  const x = (/** @type {number} */ number) => MARGIN + number * step;
  const y = (/** @type {number} */ number) => MIDDLE - (pointAt(number)?.advantage ?? 0) * (MIDDLE - MARGIN);
  const numbers = Array.from({ length: length + 1 }, (_, number) => number);
  const known = numbers.filter(pointAt);
  const turns = known.filter((number) => judged[number]?.verdict === "outcome_changing");

  const corners = known.map((number) => `${x(number)},${y(number)}`);
  const points = [`${x(known[0] ?? length)},${MIDDLE}`, ...corners, `${x(length)},${MIDDLE}`].join(" ");
  /**
   * One side's half of the area. It is a nested `svg`, since that clips what is drawn in it.
   * @type {(side: Player, top: number) => View}
   */
  const half = (side, top) => {
    const frame = { y: top, width: WIDTH, height: MIDDLE, viewBox: `0 ${top} ${WIDTH} ${MIDDLE}` };
    return h("svg", frame, h(`polygon.${side}`, { points }));
  };
  const segment = (/** @type {number} */ to) => {
    const isProven = pointAt(to - 1)?.proven && pointAt(to)?.proven;
    return h("line.course", { class: !isProven && "estimated", x1: x(to - 1), y1: y(to - 1), x2: x(to), y2: y(to) });
  };
  const strip = (/** @type {number} */ number) =>
    h("rect.strip", { x: x(number - 0.5), width: step, height: HEIGHT, onclick: () => go(number) });
  const turnInWords = (/** @type {number} */ number) =>
    judged[number]?.proven ? number : `${number} (${t.value.estimated})`;
  const dot = (/** @type {number} */ number) =>
    h("circle.point", { class: !judged[number]?.proven && "estimated", cx: x(number), cy: y(number), r: 3.5 });
  const caption = (/** @type {Player} */ side) => h("span.caption", null, disc(side), t.review.ahead(names[side]));
  return h(
    "div.graph",
    { role: "img", "aria-label": t.review.graph(turns.map(turnInWords).join(", ")) },
    caption("first"),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}` },
      half("first", 0),
      half("second", MIDDLE),
      h("line.zero", { x1: 0, x2: WIDTH, y1: MIDDLE, y2: MIDDLE }),
      current !== null && h("line.now", { x1: x(current), x2: x(current), y1: 0, y2: HEIGHT }),
      known.slice(1).map(segment),
      turns.map(dot),
      numbers.map(strip),
    ),
    caption("second"),
  );
}
