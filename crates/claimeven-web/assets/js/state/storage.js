// What the browser keeps. Each record is versioned, and one that cannot be read is never simply written over.

import { notify } from "./notice.js";

const VERSION = 1;

/**
 * @template T
 * @param {string} name
 * @param {(record: any) => T} read takes the stored record, or `{}` if there is none, and throws if it is damaged
 * @returns {T}
 */
export function load(name, read) {
  const key = `claimeven.${name}`;
  /** @type {string | null} */
  let text = null;
  try {
    text = localStorage.getItem(key);
    if (text === null) return read({});
    const record = JSON.parse(text);
    if (record.version === VERSION) return read(record);
  } catch {
    // It is set aside below.
  }
  if (text !== null && !isNewer(text)) {
    const aside = `${key}.damaged.${Date.now()}`;
    if (write(aside, text)) localStorage.removeItem(key);
    notify({ kind: "damaged", key: aside });
  } else if (text !== null) {
    notify({ kind: "newer" });
  }
  return read({});
}

/** @type {(name: string, record: object) => void} */
export function save(name, record) {
  const key = `claimeven.${name}`;
  write(key, JSON.stringify({ version: VERSION, ...record }));
}

/** @type {(key: string, text: string) => boolean} */
function write(key, text) {
  try {
    if (isNewer(localStorage.getItem(key))) return false;
    localStorage.setItem(key, text);
    return true;
  } catch {
    notify({ kind: "unsaved" });
    return false;
  }
}

/** @param {string | null} text */
function isNewer(text) {
  try {
    return JSON.parse(text ?? "").version > VERSION;
  } catch {
    return false;
  }
}

/**
 * For readers: refuses a record of which `holds` is false.
 * @param {unknown} holds
 */
export function expect(holds) {
  if (!holds) throw new TypeError("the stored record is damaged");
}
