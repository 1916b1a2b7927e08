// What a board is told, and the parts that all boards draw alike. Boards know no rules: they offer the moves that
// they are given, at the places that come with them.

import { h } from "../dom.js";
import { t } from "../text/index.js";

/** @import { Child, Props, View } from "../dom.js" */
/** @import { Action, Cell, Layout, Player } from "../types.js" */

/**
 * A move's value in words. Where the word and its detail do not fit, the sign and the figure stand for them.
 * @typedef {Record<"word" | "detail" | "sign" | "figure" | "sentence", string>
 *   & {tone: "win" | "draw" | "loss", proven: boolean}} Tag
 */
/**
 * A note on a cell. A pit's cell is its side's index and its own, and a heap's is its index and 0.
 * @typedef {{cell: Cell, kind: "threat" | "claim" | "step" | "term" | "key", side?: Player, text?: string, label: string}} Mark
 */
/**
 * @typedef {object} Scene
 * @property {Layout} layout
 * @property {Record<Player, string>} names
 * @property {Action[]} [legal]
 * @property {(move: string) => void} [play] without it the moves are locked
 * @property {boolean} [pops] whether to draw controls for pops
 * @property {number} [longest] the largest heap to leave room for, so that matches keep their size through a game
 * @property {Action} [last]
 * @property {number} [stamp] set to animate the last move, and different for each move
 * @property {Map<string, Tag>} [tags] set, even if empty, to leave room for values
 * @property {string | null} [best]
 * @property {Mark[]} [marks]
 * @property {Player} [near] the side that sits at the bottom
 * @property {string} [picture] set to draw a mere picture, with this description
 */

/** @type {(side: Player, props?: Props) => View} */
export const disc = (side, props) => h(`span.disc.${side}`, props);

/** @type {(scene: Scene, kind: Action["kind"], stack?: number) => Action | undefined} */
export const actionAt = (scene, kind, stack) => scene.legal?.find((it) => it.kind === kind && it.stack === stack);

/** @type {(cells: Cell[], ...cell: Cell) => boolean} */
export const includes = (cells, stack, level) => cells.some((cell) => cell[0] === stack && cell[1] === level);

/** @type {(scene: Scene, stack: number, level: number) => Mark[]} */
export const marksAt = (scene, stack, level) =>
  (scene.marks ?? []).filter(({ cell }) => includes([cell], stack, level));

/** @type {(scene: Scene, stack: number, level: number) => View[]} */
export function markers(scene, stack, level) {
  const marker = (/** @type {Mark} */ { kind, side, text, label }) =>
    h(`span.mark.${kind}`, { class: side, title: label }, text && h("b", null, text));
  return marksAt(scene, stack, level).map(marker);
}

/** @type {(scene: Scene, action: Action | undefined) => View} */
export function tag(scene, action) {
  const value = action && scene.tags?.get(action.move);
  if (!value) return h("span.tag", { class: action ? "waiting" : "absent" }, action && "…");
  const kinds = [value.tone, !value.proven && "estimated", scene.best === action.move && "best"];
  return h(
    "span.tag",
    { class: kinds, title: value.sentence },
    h("b", { "data-brief": value.sign }, h("span", null, value.word)),
    h("span", { "data-brief": value.figure }, h("span", null, value.detail)),
  );
}

/**
 * The button for one place on the board. It stays focusable when it has no move, so that the cursor is never lost.
 * @param {Scene} scene
 * @param {string} classes
 * @param {Action | undefined} action
 * @param {{label: string} & Props} props
 * @param {Child[]} children
 */
export function control(scene, classes, action, { label, ...props }, ...children) {
  if (scene.picture) return h(`span.${classes}`, { class: props.class, style: props.style }, ...children);
  const isOpen = Boolean(action && scene.play);
  const isBest = Boolean(action) && scene.best === action?.move;
  const parts = [label, action && scene.tags?.get(action.move)?.sentence, isBest && t.board.best];
  const state = {
    type: "button",
    class: [props.class, isOpen && `open to-${action?.by}`, isBest && "best"].flat(),
    "aria-label": parts.filter(Boolean).join(". "),
    "aria-disabled": !isOpen,
    "data-move": action?.move,
    onclick: (/** @type {MouseEvent} */ event) => {
      // After a click with the pointer, the arrows belong to the page again.
      if (event.detail > 0) /** @type {HTMLElement} */ (event.currentTarget).blur();
      if (action) scene.play?.(action.move);
    },
  };
  return h(`button.${classes}`, { ...props, ...state }, ...children);
}

/**
 * A column or peg in words, from the bottom.
 * @type {(scene: Scene, cells: (Player | null)[], stack: number) => string}
 */
export function stackInWords(scene, cells, stack) {
  const pieces = cells.flatMap((side) => (side ? [scene.names[side]] : []));
  const notes = cells.flatMap((_, level) => marksAt(scene, stack, level).map((mark) => mark.label));
  return [pieces.length > 0 ? t.board.fromBottom(pieces.join(", ")) : t.board.empty, ...notes].join(". ");
}
