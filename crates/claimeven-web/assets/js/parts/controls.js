// Buttons, form fields and the other small parts of every page.

import { ApiError } from "../api.js";
import { h } from "../dom.js";
import { ReplacedError } from "../state/supply.js";
import { t } from "../text/index.js";
import { IS_LOCAL } from "../transport.js";
import { icon } from "./icons.js";

/** @import { Child, Props, View } from "../dom.js" */
/** @import { Request } from "../state/requests.js" */
/** @import { Icon } from "./icons.js" */

/**
 * A button that is `off` keeps the focus, which a disabled one would lose.
 * @param {string} label
 * @param {(() => unknown) | "submit"} action
 * @param {{icon?: Icon, bare?: boolean, off?: boolean, repeats?: boolean} & Props} [options] a bare button shows only
 *   its icon, and one that repeats takes a double click as two clicks
 */
export function button(label, action, { icon: name, bare, off, repeats, ...props } = {}) {
  const naming = bare ? { "aria-label": label, title: label } : {};
  const acting = action === "submit" ? { type: "submit" } : { type: "button", onclick: () => off || action() };
  const all = { "aria-disabled": off || null, "data-repeats": repeats, ...acting, ...naming, ...props };
  return h("button.button", all, name && icon(name), !bare && h("span", null, label));
}

/** @type {(label: string, value: string | number, set: (value: string) => void, props?: Props) => View} */
export function field(label, value, set, props) {
  const oninput = (/** @type {any} */ event) => set(event.target.value);
  return h("label.field", null, label, h("input", { value, oninput, autocomplete: "off", ...props }));
}

/** @type {(label: string, value: string, options: string[][], set: (value: any) => void, isOpen?: (value: any) => boolean) => View} */
export function select(label, value, options, set, isOpen = () => true) {
  const onchange = (/** @type {any} */ event) => set(event.target.value);
  const choices = options.map(([key, text]) => h("option", { value: key, disabled: !isOpen(key) }, text));
  return h("label.field", null, label, h("select", { value, onchange }, choices));
}

/** @type {(label: Child, checked: boolean, set: (checked: boolean) => void) => View} */
export function toggle(label, checked, set) {
  const onchange = (/** @type {any} */ event) => set(event.target.checked);
  return h("label.toggle", null, h("input", { type: "checkbox", checked, onchange }), h("span", null, label));
}

/** @type {(legend: string, value: string, options: [string, Child][], set: (value: any) => void) => View} */
export function choice(legend, value, options, set) {
  const option = (/** @type {[string, Child]} */ [key, text]) => {
    const input = h("input", { type: "radio", name: legend, checked: key === value, onchange: () => set(key) });
    return h("label", null, input, text);
  };
  return h("fieldset.choice", null, h("legend", null, legend), h("div", null, options.map(option)));
}

/** @type {(title: string, ...children: Child[]) => View} */
export const card = (title, ...children) => h("section.card", null, h("h2", null, title), ...children);

/** @type {(...children: Child[]) => View} */
export const row = (...children) => h("div.row", null, ...children);

/** @type {(...children: Child[]) => View} */
export const quiet = (...children) => h("p.quiet", null, ...children);

/**
 * A table whose rows start with their titles.
 * @type {(kind: string, titles: Child[], rows: Child[][]) => View}
 */
export function table(kind, titles, rows) {
  const head = titles.map((title) => (title ? h("th", { scope: "col" }, title) : h("td")));
  const line = (/** @type {Child[]} */ [title, ...cells]) => {
    const span = (/** @type {number} */ index) => (index === cells.length - 1 ? titles.length - cells.length : 1);
    const data = cells.map((cell, index) => h("td", { colspan: span(index) }, cell));
    return h("tr", null, h("th", { scope: "row" }, title), data);
  };
  return h(`table.${kind}`, null, h("thead", null, h("tr", null, head)), h("tbody", null, rows.map(line)));
}

/** @type {(submit: () => unknown, ...children: Child[]) => View} */
export function form(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { onsubmit }, ...children);
}

/** @type {WeakSet<Element>} */
const seen = new WeakSet();

/**
 * An `after` hook that runs only when its element first appears.
 * @param {(element: any) => void} hook
 */
export const once = (hook) => (/** @type {Element} */ element) => {
  if (!seen.has(element)) hook(element);
  seen.add(element);
};

/** @type {(title: string, onclose: () => void, ...children: Child[]) => View} */
export function dialog(title, onclose, ...children) {
  const heading = h("header", null, h("h2", null, title), button(t.close, closeDialog, { icon: "close", bare: true }));
  const after = once((element) => {
    element.showModal();
    element.querySelector("input:checked")?.focus();
  });
  return h("dialog", { "aria-label": title, after, onclose }, heading, ...children);
}

/** Closing it, instead of no longer drawing it, gives the focus back to where it was. */
export const closeDialog = () => document.querySelector("dialog")?.close();

/** @param {Error} error */
export function errorInWords(error) {
  if (error instanceof ReplacedError) return [t.supply.replaced];
  if (!(error instanceof ApiError)) return [IS_LOCAL ? t.errors.engine : t.errors.unreachable];
  if (!error.message) return [t.errors.status(error.status)];
  const translation = error.translations[t.code];
  // A closing piece of advice may name flags that a browser does not have.
  const cause = (translation ?? error.message).replace(/[;:] [^;:]*--(game|zero-based)\b.*/, "");
  return [`${t.errors.refused} `, h("span", { lang: translation ? null : "en" }, `${cause}.`)];
}

/** @typedef {Pick<Request<unknown>, "error" | "again">} Attempt */

export const reloadButton = () => button(t.supply.reload, () => location.reload());

/**
 * The button that can get past `error`.
 * @type {(error: Error, again: () => unknown) => View}
 */
export const retryButton = (error, again) =>
  error instanceof ReplacedError ? reloadButton() : button(t.errors.retry, again);

/** @type {(error: Error, again?: () => unknown) => View} */
const errorBox = (error, again) =>
  h("div.error", { role: "alert" }, h("p", null, errorInWords(error)), again && retryButton(error, again));

/**
 * Why a request failed, if it did, with a button to try again. Work that a click starts, and not `want`, can pass its
 * own `{error, again}`.
 * @param {Attempt | null | undefined} request
 */
export const failure = (request) => (request?.error ? errorBox(request.error, request.again) : null);

/**
 * Like `failure`, for a request that checks what the user has entered. If the entry itself is refused, there is no button,
 * because only changing it helps.
 * @param {Attempt | null | undefined} request
 */
export function objection(request) {
  return request?.error instanceof ApiError && request.error.isInvalid ? errorBox(request.error) : failure(request);
}

export const spinner = () => h("span.spinner", { "aria-hidden": true });
