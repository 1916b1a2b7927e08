// The engine, its weights and its books. Each is loaded once, when it is first needed.

import { bookName } from "./books.js";
import { FILES } from "./data.js";

/** @import { Supplied } from "./lane.js" */

/**
 * `load`, which is called once for each key, unless it fails.
 * @type {<T>(load: (key: string) => Promise<T>) => (key: string) => Promise<T>}
 */
export function remembered(load) {
  const known = new Map();
  const forget = (/** @type {string} */ key) => (/** @type {unknown} */ error) => {
    known.delete(key);
    throw error;
  };
  return (key) => {
    if (!known.has(key)) known.set(key, load(key).catch(forget(key)));
    return known.get(key);
  };
}

/** @param {string} name */
async function bytesOf(name) {
  const text = atob((await FILES[name]()).default);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes.buffer;
}

const compiled = remembered(async (name) => WebAssembly.compile(await bytesOf(name)));
const supplied = remembered(async (name) => ({ name, contents: await bytesOf(name) }));

export const engine = () => compiled("engine.wasm");

/**
 * The files that help a search.
 * @type {(rules: string | undefined) => Promise<Supplied[]>}
 * @param rules in full, if the search can use a book
 */
export function filesFor(rules) {
  const isWanted = (/** @type {string} */ name) => name.startsWith("weights/") || name === (rules && bookName(rules));
  return Promise.all(Object.keys(FILES).filter(isWanted).map(supplied));
}
