// Why a position stands as it does: marks for the board, and the sentences that go with them.

import { pegName } from "../boards/cube.js";
import { disc, includes } from "../boards/scene.js";
import { h } from "../dom.js";
import { reasons } from "../state/analysis.js";
import * as session from "../state/session.js";
import { choose, settings } from "../state/settings.js";
import { t } from "../text/index.js";
import { said, sideNames } from "../text/words.js";
import { card, failure, quiet, table, toggle } from "./controls.js";
import { lineButtons } from "./moves.js";

/** @import { Mark } from "../boards/scene.js" */
/** @import { Child, View } from "../dom.js" */
/** @import { Cell, NimSum, Player, Reasons } from "../types.js" */

/** @param {Player} side */
const nameOf = (side) => sideNames(session.board.game)[side];

/** @param {Cell} cell */
const cellName = ([stack, level]) =>
  session.board.layout.kind === "cube"
    ? t.reasons.bead(pegName(stack), level + 1)
    : t.reasons.cell(stack + 1, level + 1);

/**
 * The engine's sentences on one part of the reasons.
 * @type {(found: Reasons, topic: Reasons["text"][0]["about"]) => string[]}
 */
const remarksOn = ({ text }, topic) => text.filter(({ about }) => about === topic).map(said);

/** @type {(found: Reasons) => Mark[]} */
function threatMarks(found) {
  /** @type {[Player, Cell, string][]} */
  const places = [];
  for (const { player, cell, parity } of found.threats) places.push([player, cell, t.reasons.parity[parity]]);
  for (const { player, cell } of found.pops) places.push([player, cell, "↓"]);
  for (const { player, pit, again, captures } of found.sowings) {
    places.push([player, [player === "first" ? 0 : 1, pit], again ? "↻" : `+${captures}`]);
  }
  // Each has its sentence, in the same order. A label goes without the full stop.
  const labels = remarksOn(found, "threat").map((sentence) => sentence.slice(0, -1));
  return places.map(([side, cell, text], index) => ({ kind: "threat", side, cell, text, label: labels[index] }));
}

/** @type {(found: Reasons) => Mark[]} */
function stepMarks({ forced: { steps } }) {
  /** @type {Mark[]} */
  const marks = [];
  for (const { player, cell } of steps) {
    // After a pop, cells are no longer where the board shows them.
    if (!cell) break;
    const number = marks.length + 1;
    marks.push({ kind: "step", side: player, cell, text: `${number}`, label: t.reasons.step(number, cellName(cell)) });
  }
  return marks;
}

/** @type {(found: Reasons) => Mark[]} */
function claimMarks({ follow_up: proof }) {
  if (!proof) return [];
  /** @type {(cell: Cell, side?: Player) => Mark} */
  const mark = (cell, side) => {
    const label = side ? t.reasons.gets(nameOf(side), cellName(cell)) : t.reasons.shared(cellName(cell));
    return { kind: "claim", side, cell, text: !side ? "=" : includes(proof.line, ...cell) ? "★" : undefined, label };
  };
  return [...proof.cells.map(({ cell, player }) => mark(cell, player)), ...proof.shared.map((cell) => mark(cell))];
}

export function reasonMarks() {
  const found = reasons().value;
  if (!found || session.frame) return [];
  const threats = settings.threats ? threatMarks(found) : [];
  const steps = settings.forced ? stepMarks(found) : [];
  const taken = steps.map(({ cell }) => cell);
  const claims = settings.followUp ? claimMarks(found).filter(({ cell }) => !includes(taken, ...cell)) : [];
  return [...claims, ...steps, ...threats];
}

/** @type {(found: Reasons, sum: NimSum) => Child} */
function nimSum(found, { counts, sum }) {
  const places = [...Math.max(...counts).toString(2)].map((_, index) => 1 << index).reverse();
  /** @type {(title: string, count: number) => Child[]} */
  const line = (title, count) => [title, count, ...places.map((place) => (count & place ? h("b.bit", null, 1) : 0))];
  const rows = [...counts.map((count, heap) => line(t.board.heap(heap + 1), count)), line(t.reasons.sum, sum)];
  return [h("p", null, remarksOn(found, "nim")), table("nim-sum", ["", t.reasons.count, ...places], rows)];
}

/** @type {(found: Reasons) => Child} */
function sentences(found) {
  const { forced, follow_up: proof } = found;
  /** @type {(key: "threats" | "forced" | "followUp", ...content: Child[]) => View} */
  const part = (key, ...content) => {
    const title = toggle(t.reasons[key], settings[key], (on) => choose({ [key]: on }));
    return h("div.reason", null, title, ...content);
  };
  const threats = threatMarks(found).map(({ side, label }) =>
    h("li", null, side && disc(side), h("span", null, label)),
  );
  const parts = [
    threats.length > 0 && part("threats", h("ul", null, threats)),
    forced.steps.length > 0 &&
      part("forced", h("p", null, remarksOn(found, "forced")), lineButtons(forced.steps.map(({ move }) => move))),
    proof && part("followUp", h("p", null, remarksOn(found, "follow_up"), " ", t.reasons.claims)),
  ];
  return parts.some(Boolean) ? parts : quiet(t.reasons.none);
}

export function reasonsCard() {
  const request = reasons();
  const found = request.value;
  return card(
    t.reasons.title,
    found ? (found.nim ? nimSum(found, found.nim) : sentences(found)) : quiet("…"),
    failure(request),
  );
}
