// Work that lasts as long as the page wants it. A view calls `want` on every drawing, and whatever a drawing no longer
// asks for is aborted, which stops its search on the server.

import { redraw } from "./redraw.js";

/**
 * @template T
 * @typedef {object} Request
 * @property {T | undefined} value the latest result, which may be a partial one
 * @property {Error | undefined} error
 * @property {boolean} pending
 * @property {() => void} again runs the work once more, keeping the value meanwhile. After a failure it runs all
 *   work that has failed, since the cause is usually the same
 * @property {() => void} stop ends the work, and keeps the value that it has reached
 */
/**
 * @template T
 * @typedef {(signal: AbortSignal, publish: (partial: T) => void, known: T | undefined) => Promise<T>} Work
 */
/** @typedef {Request<any> & {running: AbortController | null, pass: number}} Entry */

/** The most finished requests that are remembered after their view has gone. */
const MOST_REMEMBERED = 600;

/**
 * The most recently wanted comes last.
 * @type {Map<string, Entry>}
 */
const entries = new Map();
let pass = 0;

/**
 * @template T
 * @param {unknown[]} identity requests with the same identity are one request
 * @param {Work<T>} work
 * @returns {Request<T>}
 */
export function want(identity, work) {
  const key = JSON.stringify(identity);
  /** @type {Entry} */
  const entry = entries.get(key) ?? {
    value: undefined,
    error: undefined,
    pending: true,
    running: null,
    pass,
    again: () => (entry.error ? retryFailed() : void (entry.pending = true)),
    stop: () => {
      entry.running?.abort();
      Object.assign(entry, { pending: false, running: null });
    },
  };
  entries.delete(key);
  entries.set(key, entry);
  entry.pass = pass;
  if (entry.pending && !entry.running) start(entry, work);
  return entry;
}

/** @type {(entry: Entry, work: Work<any>) => void} */
function start(entry, work) {
  const { signal } = (entry.running = new AbortController());
  const update = (/** @type {Partial<Entry>} */ change) => {
    if (signal.aborted) return;
    Object.assign(entry, change);
    redraw();
  };
  work(signal, (value) => update({ value }), entry.value).then(
    (value) => update({ value, pending: false, running: null }),
    (error) => update({ error, pending: false, running: null }),
  );
}

export function retryFailed() {
  for (const entry of entries.values()) if (entry.error) Object.assign(entry, { pending: true, error: undefined });
}

/** Ends a drawing. An error is forgotten with the view that showed it, so coming back tries again. */
export function dropUnwanted() {
  for (const [key, entry] of entries) {
    if (entry.pass === pass) continue;
    entry.running?.abort();
    entry.running = null;
    if (entry.error || entries.size > MOST_REMEMBERED) entries.delete(key);
  }
  pass += 1;
}
