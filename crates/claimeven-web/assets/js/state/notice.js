// The messages that stand above every page until they are dismissed.

import { redraw } from "./redraw.js";

/** @import { Part } from "./supply.js" */

/** @typedef {{kind: "game" | "scenario", name: string} | {kind: "moves" | "changes" | "lessons" | "cards" | "elsewhere"}} Removal */
/**
 * @typedef {{kind: "error", error: Error, again?: () => unknown}
 *   | {kind: "removed", what: Removal, undo: () => unknown}
 *   | {kind: "damaged", place: string}
 *   | {kind: "unread", error: Error}
 *   | {kind: "undelivered", parts: Part[], error: Error}
 *   | {kind: "unsaved" | "blocked" | "update"}} Notice
 */

/** @type {Notice[]} */
let notices = [];

/** The latest of each kind. Undoing a removal uncovers the one before it. */
export const shownNotices = () => [...new Map(notices.map((notice) => [notice.kind, notice])).values()];

/** @param {Notice} notice */
export function notify(notice) {
  if (notice.kind !== "removed") dismiss(notice.kind);
  notices.push(notice);
  redraw();
}

/** @param {Notice | Notice["kind"]} which one notice, or all of a kind */
export function dismiss(which) {
  notices = notices.filter((notice) => notice !== which && notice.kind !== which);
  redraw();
}
