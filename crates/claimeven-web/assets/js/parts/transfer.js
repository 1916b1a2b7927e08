// Saving what the browser keeps to a file, and reading it from one.

import { h } from "../dom.js";
import { redraw } from "../state/redraw.js";
import { failure, spinner } from "./controls.js";

/** @import { Imported } from "../state/archive.js" */
/** @import { Attempt } from "./controls.js" */

/**
 * @typedef {object} Phrases
 * @property {string} import
 * @property {string} checking
 * @property {Record<"foreign" | "newer", string>} faults
 * @property {(counts: {added: number, known: number, damaged: number}) => string} imported
 */

/** @type {(name: string, json: string) => void} */
export function saveFile(name, json) {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.json` }).click();
  URL.revokeObjectURL(href);
}

/** A button that takes a file, and what came of the last one. */
export class Importer {
  /** @type {Imported | Attempt | "checking" | null} */
  #state = null;
  #read;

  /** @param {(file: Blob) => Promise<Imported>} read */
  constructor(read) {
    this.#read = read;
  }

  /** @param {File} file */
  async #take(file) {
    this.#state = "checking";
    this.#state = await this.#read(file).catch((error) => ({ error, again: () => this.#take(file) }));
    redraw();
  }

  /** @param {Phrases} phrases */
  button(phrases) {
    const onchange = (/** @type {Event} */ event) => {
      const input = /** @type {HTMLInputElement} */ (event.target);
      if (input.files?.length) void this.#take(input.files[0]);
      // Otherwise choosing the same file again would be no change.
      input.value = "";
    };
    const file = h("input", { type: "file", accept: ".json,application/json", onchange });
    return h("label.button.small.file", null, h("span", null, phrases.import), file);
  }

  /** @param {Phrases} phrases */
  report(phrases) {
    const state = this.#state;
    if (!state) return null;
    if (state === "checking") return h("p.searching", null, spinner(), phrases.checking);
    if ("error" in state) return failure(state);
    if ("fault" in state) return h("p.error", { role: "alert" }, phrases.faults[state.fault]);
    return h("p.hint", { role: "status" }, phrases.imported(state));
  }
}
