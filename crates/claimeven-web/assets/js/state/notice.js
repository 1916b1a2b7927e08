// The one message that stands above every page until it is dismissed.

import { redraw } from "./redraw.js";

/** @typedef {{kind: "error", error: Error} | {kind: "damaged", key: string} | {kind: "newer" | "unsaved"}} Notice */

/** @type {Notice | null} */
export let notice = null;

/**
 * Storage fails the same way on every move, and is worth one message.
 * @type {Set<string>}
 */
const told = new Set();

/** @param {Notice | null} next */
export function notify(next) {
  if (next && next.kind !== "error" && told.has(next.kind)) return;
  if (next) told.add(next.kind);
  notice = next;
  redraw();
}
