// The browser's IndexedDB, as promises.

import { dismiss, notify } from "./notice.js";

const NAME = "claimeven";
/** Version 1 was kept in local storage, which migration.js reads. Version 2 had no puzzles, and 3 no cards. */
const VERSION = 4;
/** Records that cannot be read are moved to this store, so that nothing writes over them. */
const DAMAGED_STORE = "damaged";

/**
 * If opening takes longer than this, another tab is holding an older version of the database open. Only the first tab
 * that waits gets the event `blocked`, so a timer is used instead.
 */
const BLOCKED_AFTER = 2000;

const STORES = /** @type {const} */ (["games", "scenarios", "lessons", "settings", "puzzles", "cards"]);
/** @typedef {(typeof STORES)[number]} StoreName */

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/** @returns {Promise<IDBDatabase>} */
async function connect() {
  const timer = setTimeout(() => notify({ kind: "blocked" }), BLOCKED_AFTER);
  try {
    return await open();
  } finally {
    clearTimeout(timer);
    dismiss("blocked");
  }
}

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      for (const name of [...STORES, DAMAGED_STORE].filter((name) => !request.result.objectStoreNames.contains(name))) {
        request.result.createObjectStore(name, name === DAMAGED_STORE ? { autoIncrement: true } : { keyPath: "id" });
      }
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // A newer release in another tab cannot upgrade the database until this one lets go of it.
      request.result.onversionchange = request.result.onclose = () => {
        request.result.close();
        connection = null;
      };
      resolve(request.result);
    };
  });
}

/**
 * Reads the record `id`, or all records if there is no `id`, and lets `work` write in the same transaction. The
 * promise gives what `work` returned, once that is committed.
 * @template T
 * @param {StoreName} name
 * @param {string | undefined} id
 * @param {(found: any[], store: IDBObjectStore, aside: IDBObjectStore) => T} work
 * @returns {Promise<T>}
 */
export async function transact(name, id, work) {
  const database = await (connection ??= connect()).catch((error) => {
    connection = null;
    throw error;
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction([name, DAMAGED_STORE], "readwrite");
    transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
    const store = transaction.objectStore(name);
    const request = store.getAll(id);
    request.onsuccess = () => {
      try {
        const result = work(request.result, store, transaction.objectStore(DAMAGED_STORE));
        transaction.oncomplete = () => resolve(result);
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    };
  });
}
