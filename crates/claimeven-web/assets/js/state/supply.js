// How far the static site has got with what it fetches. With a server nothing is fetched, and all this stays as it is.

import { dismiss, notify } from "./notice.js";
import { redraw } from "./redraw.js";

/** @typedef {"engine" | "book" | "weights" | "offline"} Part */

/** How long the page says that the site is now stored for offline use. */
const NEWS_TIME = 6000;

/** A file is gone because the host has another version now. Asking again cannot help, but a reload does. */
export class ReplacedError extends Error {}

export const supply = {
  /** @type {Part[]} */
  loading: [],
  /** Whether the site works offline. */
  isStored: false,
  /** Whether that has only just come about. */
  isNewlyStored: false,
  /** Counts the downloads that arrived after a search had started without them. When it goes up, searches run again. */
  edition: 0,
};

/** @type {{part: Part, work: () => Promise<unknown>}[]} */
const failures = [];

/** @type {<T>(part: Part, work: Promise<T>) => Promise<T>} */
export async function whileLoading(part, work) {
  supply.loading.push(part);
  redraw();
  try {
    return await work;
  } finally {
    supply.loading.splice(supply.loading.indexOf(part), 1);
    redraw();
  }
}

/**
 * Fetches a part that the app can do without. If that fails, the user is told and can have it tried again.
 * @type {(part: Part, work: () => Promise<unknown>) => Promise<void>}
 */
export async function deliver(part, work) {
  try {
    await whileLoading(part, work());
  } catch (error) {
    failures.push({ part, work });
    const parts = [...new Set(failures.map((failure) => failure.part))];
    notify({ kind: "undelivered", parts, error: /** @type {Error} */ (error) });
  }
}

export function deliverAgain() {
  dismiss("undelivered");
  for (const { part, work } of failures.splice(0)) void deliver(part, work);
}

/** @param {boolean} isNews whether it was not stored when this visit began */
export function noteStored(isNews) {
  if (supply.isStored) return;
  Object.assign(supply, { isStored: true, isNewlyStored: isNews });
  redraw();
  setTimeout(() => {
    supply.isNewlyStored = false;
    redraw();
  }, NEWS_TIME);
}
