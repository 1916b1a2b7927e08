// A searched tree that unfolds, beside the position of the chosen node.

import { disc } from "../boards/scene.js";
import { h } from "../dom.js";
import * as session from "../state/session.js";
import { number, signed, t } from "../text/index.js";
import { quiet } from "./controls.js";
import { icon } from "./icons.js";
import { picture } from "./picture.js";

/** @import { Child, View } from "../dom.js" */
/** @import { Bounded, Tree } from "../types.js" */

/** @typedef {{open: Set<number>, chosen: number, below: Map<number | null, number[]>}} Unfolding */

const SIGNS = { lower: "≥ ", upper: "≤ ", estimate: "≈ ", exact: "", unknown: "" };

/** @type {WeakMap<Tree, Unfolding>} */
const unfoldings = new WeakMap();

/** @type {(value: number, win: number) => string} */
const searchValue = (value, win) =>
  Math.abs(value) < win - 1 ? signed(value) : t.lab.outcomes[value > 0 ? "win" : "loss"];

/** @type {(found: Bounded, win: number) => string} */
export const boundedValue = ({ value, bound }, win) => (value === null ? "–" : SIGNS[bound] + searchValue(value, win));

/** @type {(tree: Tree) => Unfolding} */
function unfoldingOf(tree) {
  const known = unfoldings.get(tree);
  if (known) return known;
  /** @type {Unfolding["below"]} */
  const below = new Map();
  tree.nodes.forEach(({ parent }, index) => below.get(parent)?.push(index) ?? below.set(parent, [index]));
  const lastPass = below.get(null)?.at(-1) ?? 0;
  const fresh = { open: new Set([lastPass]), chosen: lastPass, below };
  unfoldings.set(tree, fresh);
  return fresh;
}

/** @type {(node: Tree["nodes"][0], win: number) => Child} */
function facts(node, win) {
  const { alpha, beta, reason, visits, proof_numbers: proofs } = node;
  const ends = `α ${alpha === null ? "−∞" : searchValue(alpha, win)}, β ${beta === null ? "∞" : searchValue(beta, win)}`;
  const hasWindow = visits === undefined && reason !== "over" && reason !== "horizon";
  const notes = [
    hasWindow && ends,
    visits !== undefined && t.lab.visits(number(visits)),
    proofs && `pn ${proofs[0]}, dn ${proofs[1]}`,
  ];
  return [
    h("span.value", null, boundedValue(node, win)),
    h("span.quiet", null, notes.filter(Boolean).join(" · ")),
    reason && h("span.badge", { class: reason }, t.lab.reasons[reason]),
  ];
}

/** @type {(tree: Tree, win: number) => View} */
export function searchTree(tree, win) {
  const unfolding = unfoldingOf(tree);
  const { open, below } = unfolding;
  const roots = below.get(null) ?? [];

  /** @type {(index: number) => View} */
  const branch = (index) => {
    const [node, children] = [tree.nodes[index], below.get(index) ?? []];
    const isOpen = children.length > 0 ? open.has(index) : null;
    const onclick = () => {
      unfolding.chosen = index;
      if (!open.delete(index)) open.add(index);
    };
    const title = node.move ?? (roots.length > 1 ? t.lab.pass(roots.indexOf(index) + 1) : t.lab.root);
    const props = { type: "button", class: unfolding.chosen === index && "chosen", "aria-expanded": isOpen, onclick };
    const mover = node.parent !== null && disc(tree.nodes[node.parent].to_move);
    const pruned = node.pruned > 0 && h("li.pruned", null, t.lab.pruned(node.pruned));
    return h(
      "li",
      null,
      h("button.node", props, icon("forward"), mover, h("b", null, title), facts(node, win)),
      isOpen && h("ul", null, children.map(branch), pruned),
    );
  };

  const moves = [];
  for (let node = tree.nodes[unfolding.chosen]; node?.move; node = tree.nodes[node.parent ?? -1])
    moves.unshift(node.move);
  const place = session.place();
  return h(
    "div.search-tree",
    null,
    h("div.scroller", null, h("ul", null, roots.map(branch)), tree.truncated && quiet(t.lab.truncated)),
    picture({ ...place, moves: [...place.moves, ...moves] }, "tree", moves.length),
  );
}
