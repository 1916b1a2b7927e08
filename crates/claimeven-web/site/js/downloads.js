// What follows the first load in the background: the weights, the opening books, and then a copy of the site for offline.

import { bookName, USUAL_BOOK } from "./books.js";
import { DATA } from "./contents.js";
import { fetchFile } from "./files.js";
import { keepOffline } from "./offline.js";
import { deliver, supply } from "./state/supply.js";

/** @import { Part } from "./state/supply.js" */
/** @import { Supplied } from "./lane.js" */

/** A search waits for a download until this many milliseconds after it began. Later, it searches without the file. */
const LONGEST_WAIT = 2000;

/**
 * By the name of the book, or else "weights".
 * @type {Map<string, Download>}
 */
const downloads = new Map();

class Download {
  /**
   * Empty until all have arrived.
   * @type {Supplied[]}
   */
  files = [];
  #wasMissed = false;
  #arrivalOrTimeout;

  /**
   * @param {Part} part
   * @param {string[]} names
   */
  constructor(part, names) {
    const timeout = new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT));
    this.#arrivalOrTimeout = Promise.race([deliver(part, () => this.#fetch(names)), timeout]);
  }

  /** @param {string[]} names */
  async #fetch(names) {
    this.files = await Promise.all(names.map(async (name) => ({ name, contents: await fetchFile(name) })));
    if (this.#wasMissed) supply.edition += 1;
    const all = [...downloads.values()];
    if (all.some(({ files }) => files.length === 0)) return;
    keepOffline(all.flatMap(({ files }) => files.map(({ name }) => DATA[name].path)));
  }

  /** The files, if they come in time for a search. */
  async forSearch() {
    await this.#arrivalOrTimeout;
    this.#wasMissed ||= this.files.length === 0;
    return this.files;
  }
}

/** @type {(key: string, part: Part, names: string[]) => Download} */
function download(key, part, names) {
  const known = downloads.get(key) ?? new Download(part, names);
  downloads.set(key, known);
  return known;
}

function weights() {
  const names = Object.keys(DATA).filter((name) => name.startsWith("weights/"));
  return download("weights", "weights", names);
}

/** @param {string} name */
const book = (name) => download(name, "book", [name]);

/** Begins to fetch what every visit needs. */
export function startDownloads() {
  book(USUAL_BOOK);
  weights();
}

/**
 * The files that help a search. A game's book is fetched when the first search asks for it.
 * @param {string} [rules] in full, if the search can use a book
 */
export async function filesFor(rules) {
  const name = rules && bookName(rules);
  const wanted = name && name in DATA ? [weights(), book(name)] : [weights()];
  return (await Promise.all(wanted.map((it) => it.forSearch()))).flat();
}
