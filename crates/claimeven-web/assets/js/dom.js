// Views describe elements with `h`, and `render` changes the page to match. An element is kept for as long as its
// place, tag and key stay the same, so focus and animations survive. Text only ever becomes text nodes.

import { redraw } from "./state/redraw.js";

/**
 * Attributes, and besides: `key`; `class` as a list with falsy gaps; `style` as custom properties; handlers such as
 * `onclick`, after which the page is redrawn; and `after`, which is called with the element after each drawing.
 * @typedef {Record<string, any>} Props
 */
/** @typedef {{tag: string, props: Props, children: (View | string)[]}} View */
/** @typedef {View | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, View>} */
const drawn = new WeakMap();

/**
 * @param {string} selector a tag and its classes, as in `button.primary`
 * @param {Props | null} [props]
 * @param {Child[]} children
 * @returns {View}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [classes, props?.class].flat().filter(Boolean).join(" ");
  // A child that is left out keeps its place, so that its siblings keep theirs.
  const text = (/** @type {Leaf} */ child) => (child || child === 0 ? String(child) : "");
  return {
    tag,
    props: { ...props, class: names || null },
    children: children.flat(2).map((child) => (child && typeof child === "object" ? child : text(child))),
  };
}

/**
 * @param {Element} root
 * @param {Child[]} children
 */
export function render(root, ...children) {
  /** @type {(() => void)[]} */
  const hooks = [];
  patchChildren(root, h("div", null, ...children).children, hooks);
  hooks.forEach((hook) => hook());
}

/**
 * @param {Element} parent
 * @param {(View | string)[]} views
 * @param {(() => void)[]} hooks
 */
function patchChildren(parent, views, hooks) {
  while (parent.childNodes.length > views.length) parent.lastChild?.remove();
  views.forEach((view, index) => {
    const old = parent.childNodes[index];
    const node = old && fits(old, view) ? old : create(parent, view);
    if (typeof view !== "string") patch(/** @type {HTMLElement} */ (node), view, hooks);
    else if (node.nodeValue !== view) node.nodeValue = view;
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
}

/** @type {(node: Node, view: View | string) => boolean} */
function fits(node, view) {
  if (typeof view === "string") return node.nodeType === Node.TEXT_NODE;
  const before = drawn.get(node);
  return before?.tag === view.tag && before.props.key === view.props.key;
}

/** @type {(parent: Element, view: View | string) => ChildNode} */
function create(parent, view) {
  if (typeof view === "string") return document.createTextNode(view);
  const isSvg = view.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, view.tag) : document.createElement(view.tag);
}

/** @param {HTMLElement} element */
const isField = (element) => element.matches("input, select, textarea");

/** @type {(element: HTMLElement, view: View, hooks: (() => void)[]) => void} */
function patch(element, view, hooks) {
  const before = drawn.get(element)?.props ?? {};
  const { value, checked, after } = view.props;
  drawn.set(element, view);
  for (const name of Object.keys({ ...before, ...view.props })) {
    if (before[name] !== view.props[name]) assign(element, name, before[name], view.props[name]);
  }
  patchChildren(element, view.children, hooks);
  // The user changes these too, so they are compared with the element and not with the last view.
  const field = /** @type {HTMLInputElement} */ (element);
  if (value !== undefined && isField(element) && String(field.value) !== String(value)) field.value = value;
  if (checked !== undefined) field.checked = checked;
  if (after) hooks.push(() => after(element));
}

/** @type {(element: HTMLElement, name: string, before: any, now: any) => void} */
function assign(element, name, before, now) {
  if (["key", "after", "checked"].includes(name) || (name === "value" && isField(element))) return;
  if (name.startsWith("on")) {
    if (now) element.addEventListener(name.slice(2), dispatch);
    else element.removeEventListener(name.slice(2), dispatch);
  } else if (name === "style") {
    for (const key of Object.keys({ ...before, ...now })) element.style.setProperty(key, now?.[key] ?? null);
  } else if (now === null || now === undefined || (now === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, now === true && !name.startsWith("aria-") ? "" : now);
  }
}

/** @param {Event} event */
function dispatch(event) {
  drawn.get(/** @type {Node} */ (event.currentTarget))?.props[`on${event.type}`]?.(event);
  redraw();
}
