// What the browser keeps. Every record has an id, and is changed alone, in a transaction, by a function of what is
// stored at that moment. So no tab writes back a stale copy. Views read from memory, which other tabs keep up to date.

import { transact } from "./database.js";
import { dismiss, notify } from "./notice.js";
import { redraw } from "./redraw.js";

/** @import { StoreName } from "./database.js" */

/**
 * Makes the next state of a record from the last, where undefined is no record. It may be called more than once.
 * @template T
 * @typedef {(stored: T | undefined) => T | undefined} Update
 */
/**
 * The updates of one record that are not committed yet, and why the last attempt failed.
 * @template T
 * @typedef {{updates: Update<T>[], error: Error | null, done: Promise<void>}} Backlog
 */

/** @type {Map<StoreName, Collection<any>>} */
const collections = new Map();

const channel = new BroadcastChannel("claimeven");
channel.onmessage = (/** @type {MessageEvent} */ { data }) => collections.get(data.name)?.read(data.id);

/** @template {{id: string}} T */
export class Collection {
  /** @type {Map<string, T>} */
  #stored = new Map();
  /** @type {Map<string, Backlog<T>>} */
  #backlogs = new Map();
  #name;
  #isSound;

  /**
   * Is told of each record that another tab changes, and what it was before.
   * @type {(id: string, before: T | undefined) => void}
   */
  onForeignChange = () => {};

  /**
   * @param {StoreName} name
   * @param {(record: any) => boolean} isSound
   */
  constructor(name, isSound) {
    this.#name = name;
    this.#isSound = isSound;
    collections.set(name, this);
  }

  /**
   * A record with this tab's changes, whether or not they are saved yet.
   * @param {string} id
   */
  get(id) {
    return apply(this.#backlogs.get(id)?.updates ?? [], this.#stored.get(id));
  }

  /** @returns {T[]} */
  all() {
    return [...new Set([...this.#stored.keys(), ...this.#backlogs.keys()])].flatMap((id) => this.get(id) ?? []);
  }

  /**
   * `get` shows the change at once. If it cannot be saved, the user is told, and it waits for another attempt.
   * @param {string} id
   * @param {Update<T>} update
   * @returns {Promise<void>} settles after the attempt, and never fails
   */
  change(id, update) {
    const backlog = this.#backlogs.get(id) ?? { updates: [], error: null, done: Promise.resolve() };
    this.#backlogs.set(id, backlog);
    backlog.updates.push(update);
    redraw();
    return this.#save(id, backlog);
  }

  /** The changes that could not be saved. A deletion has no record. */
  unsaved() {
    return [...this.#backlogs].flatMap(([id, { error }]) => (error ? [{ record: this.get(id), error }] : []));
  }

  async retry() {
    await Promise.all([...this.#backlogs].map(([id, backlog]) => this.#save(id, backlog)));
  }

  /**
   * Brings memory up to date with the database.
   * @param {string} [id] the record that another tab has changed; without it, all are read
   */
  async read(id) {
    try {
      const records = await transact(this.#name, id, (...found) => this.#sift(...found));
      const before = id ? this.#stored.get(id) : undefined;
      if (id) this.#stored.delete(id);
      for (const record of records) this.#stored.set(record.id, record);
      if (id) this.onForeignChange(id, before);
      redraw();
    } catch (error) {
      notify({ kind: "unread", error: /** @type {Error} */ (error) });
    }
  }

  /** @type {(found: any[], store: IDBObjectStore, aside: IDBObjectStore) => T[]} */
  #sift(found, store, aside) {
    return found.filter((record) => {
      if (this.#isSound(record)) return true;
      aside.add({ store: this.#name, record });
      store.delete(record.id);
      notify({ kind: "damaged", place: `IndexedDB: ${aside.name}` });
      return false;
    });
  }

  /** @type {(id: string, backlog: Backlog<T>) => Promise<void>} */
  #save(id, backlog) {
    return (backlog.done = backlog.done.then(() => this.#commit(id, backlog)));
  }

  /** @type {(id: string, backlog: Backlog<T>) => Promise<void>} */
  async #commit(id, backlog) {
    const updates = [...backlog.updates];
    if (updates.length === 0) return;
    try {
      const record = await transact(this.#name, id, (found, store, aside) => {
        const [before] = this.#sift(found, store, aside);
        const after = apply(updates, before);
        if (!after) store.delete(id);
        else if (after !== before) store.put(after);
        return after;
      });
      if (record) this.#stored.set(id, record);
      else this.#stored.delete(id);
      backlog.updates.splice(0, updates.length);
      if (backlog.updates.length === 0) this.#backlogs.delete(id);
      backlog.error = null;
      channel.postMessage({ name: this.#name, id });
    } catch (error) {
      // Once saving a game has failed, it fails on every move. Only the first failure is reported.
      if (!backlog.error) notify({ kind: "unsaved" });
      backlog.error = /** @type {Error} */ (error);
    }
    // An import saves many records at once. The page is redrawn only when none of them is still under way.
    if (![...this.#backlogs.values()].every(({ error }) => error)) return;
    if (isAllSaved()) dismiss("unsaved");
    redraw();
  }
}

/** @type {<T>(updates: Update<T>[], record: T | undefined) => T | undefined} */
const apply = (updates, record) => updates.reduce((last, update) => update(last), record);

/** Every change that could not be saved, with the name of its store. */
export const unsaved = () => [...collections].flatMap(([name, it]) => it.unsaved().map((lost) => ({ name, ...lost })));

export const isAllSaved = () => unsaved().length === 0;

export async function readAll() {
  dismiss("unread");
  await Promise.all([...collections.values()].map((collection) => collection.read()));
}

export async function saveAgain() {
  await Promise.all([...collections.values()].map((collection) => collection.retry()));
}

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {(...values: unknown[]) => boolean} */
export const areTexts = (...values) => values.every((value) => typeof value === "string");
