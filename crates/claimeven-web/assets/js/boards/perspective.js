// The 3D board in perspective. Dragging or the slider turns it, and a click on a peg plays there.

import { h } from "../dom.js";
import { t } from "../text/index.js";
import { actionAt, includes } from "./scene.js";

/** @import { View } from "../dom.js" */
/** @import { Cube, Player } from "../types.js" */
/** @import { Scene } from "./scene.js" */

const BEAD = 0.29;
const DRAG_THRESHOLD = 4;

/** In degrees. */
const camera = { turn: 16, tilt: 36 };
/** @type {{x: number, y: number, turn: number, tilt: number, hasMoved: boolean} | null} */
let drag = null;

/**
 * Where a point appears. Pegs are one unit apart.
 * @type {(file: number, rank: number, height: number) => {x: number, y: number, scale: number}}
 */
function project(file, rank, height) {
  const [turn, tilt] = [camera.turn, camera.tilt].map((degrees) => (degrees * Math.PI) / 180);
  const across = (file - 1.5) * Math.cos(turn) + (rank - 1.5) * Math.sin(turn);
  const away = (rank - 1.5) * Math.cos(turn) - (file - 1.5) * Math.sin(turn);
  const up = height - 0.95;
  const scale = 58 / (1 + (away * Math.cos(tilt) - up * Math.sin(tilt)) / 16);
  return { x: across * scale, y: -(up * Math.cos(tilt) + away * Math.sin(tilt)) * scale, scale };
}

/** @type {(height: number) => string} */
function plate(height) {
  const corners = [-0.8, 3.8].flatMap((file, side) => (side ? [3.8, -0.8] : [-0.8, 3.8]).map((rank) => [file, rank]));
  return corners
    .map(([file, rank]) => project(file, rank, height))
    .map(({ x, y }) => `${x},${y}`)
    .join(" ");
}

/** @type {(scene: Scene, layout: Cube, peg: number, isCursor: boolean) => View} */
function pegView(scene, { pegs, winning }, peg, isCursor) {
  const at = (/** @type {number} */ height) => project(peg % 4, peg >> 2, height);
  const [foot, top, action] = [at(0), at(8.2 * BEAD), actionAt(scene, "drop", peg)];
  const ends = { x1: foot.x, y1: foot.y, x2: top.x, y2: top.y };

  /** @type {(side: Player, level: number, kind?: string) => View} */
  const bead = (side, level, kind) => {
    const { x, y, scale } = at((1.85 * level + 1) * BEAD);
    const isLast = scene.last?.stack === peg && scene.last.level === level;
    const falls = isLast && scene.stamp;
    return h(
      "g",
      { transform: `translate(${x} ${y}) scale(${scale * BEAD})`, key: falls },
      h(
        `g.bead.${side}`,
        { class: [kind, isLast && "last", falls && "falls", includes(winning, peg, level) && "winning"] },
        h("circle.body", { r: 1 }),
        side === "first" ? h("circle.emblem", { r: 0.42 }) : h("path.emblem", { d: "M0-.55.55 0 0 .55-.55 0z" }),
      ),
    );
  };
  const onclick = () => action && !drag?.hasMoved && scene.play?.(action.move);
  return h(
    "g.peg",
    {
      class: [action && scene.play && "open", isCursor && "cursor", action && scene.best === action.move && "best"],
      onclick,
    },
    h("line.reach", ends),
    h("line.rod", ends),
    pegs[peg].map((side, level) => side && bead(side, level)),
    action?.level !== undefined && scene.play && bead(action.by, action.level, "ghost"),
  );
}

const handlers = {
  onpointerdown: (/** @type {PointerEvent} */ event) => {
    drag = { x: event.clientX, y: event.clientY, ...camera, hasMoved: false };
  },
  onpointermove: (/** @type {PointerEvent} */ event) => {
    if (!drag || event.buttons === 0) return void (drag = null);
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.hasMoved && Math.hypot(dx, dy) < DRAG_THRESHOLD) return;
    drag.hasMoved = true;
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    camera.turn = ((((drag.turn - dx / 2) % 360) + 540) % 360) - 180;
    camera.tilt = Math.max(5, Math.min(60, drag.tilt + dy / 3));
  },
};

/** @type {(scene: Scene, layout: Cube, cursor: number | undefined) => View} */
export function perspective(scene, layout, cursor) {
  const nearness = (/** @type {number} */ peg) => project(peg % 4, peg >> 2, 0).scale;
  const farthestFirst = [...layout.pegs.keys()].sort((one, other) => nearness(one) - nearness(other));
  /** @type {(text: string | number, file: number, rank: number) => View} */
  const label = (text, file, rank) => h("text", { x: project(file, rank, 0).x, y: project(file, rank, 0).y }, text);
  const slider = (/** @type {"turn" | "tilt"} */ angle, /** @type {number} */ min, /** @type {number} */ max) => {
    const oninput = (/** @type {any} */ event) => (camera[angle] = Number(event.target.value));
    return h(
      "label",
      null,
      t.board[angle],
      h("input", { type: "range", min, max, value: Math.round(camera[angle]), oninput }),
    );
  };
  return h(
    "div.perspective",
    null,
    h(
      "svg",
      { viewBox: "-195 -175 390 390", "aria-hidden": true, ...(scene.picture ? {} : handlers) },
      [-0.2, -0.13, -0.06].map((height) => h("polygon.edge", { points: plate(height) })),
      h("polygon.plate", { points: plate(0) }),
      [0, 1, 2, 3].map((index) => [label("abcd"[index], index, -0.5), label(index + 1, 3.5, index)]),
      farthestFirst.map((peg) => pegView(scene, layout, peg, peg === cursor)),
    ),
    !scene.picture && h("div.angles", null, slider("turn", -180, 180), slider("tilt", 5, 60)),
  );
}
