// Carries each request to the engine in a worker. It takes the place of the server's transport.

import { filesFor, startDownloads } from "./downloads.js";
import { fetchFile } from "./files.js";
import { whileLoading } from "./state/supply.js";

/** @import { Supplied } from "./downloads.js" */
/** @import { Reply, Transport } from "./types.js" */
/** @typedef {{module: WebAssembly.Module, script: string}} Engine What a worker is made from. */
/** @typedef {{engine: Engine, files: Supplied[], path: string, json: string}} Question */
/** @typedef {Question & {resolve: (reply: Reply) => void, reject: (error: unknown) => void}} Call */

export const IS_LOCAL = true;

/** Only some browsers tell how many gibibytes the device has. */
const { deviceMemory = 0 } = /** @type {{deviceMemory?: number}} */ (navigator);
/** The memory of one worker's searches. */
const MEBIBYTES = deviceMemory >= 8 ? 256 : 96;

/** @type {Promise<Engine> | undefined} */
let loadedEngine;

/** The page holds on to all of it, so that it can start a worker whatever becomes of the host and the caches. */
async function loadEngine() {
  try {
    const [code, script] = await Promise.all(["engine.wasm", "js/worker.js"].map(fetchFile));
    const module = await WebAssembly.compile(code);
    startDownloads();
    return { module, script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })) };
  } catch (error) {
    loadedEngine = undefined;
    throw error;
  }
}

/** A worker, and the calls that wait for it. The first of them is being answered. */
class Lane {
  /** @type {Call[]} */
  #calls = [];
  /** @type {Worker | undefined} */
  #worker;
  /**
   * The files that the worker has been given.
   * @type {Set<Supplied>}
   */
  #supplied = new Set();
  #searches;

  /** @param {boolean} searches */
  constructor(searches) {
    this.#searches = searches;
  }

  /** @type {(question: Question, signal?: AbortSignal) => Promise<Reply>} */
  ask(question, signal) {
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const call = { ...question, resolve, reject };
      signal?.addEventListener("abort", () => this.#abort(call, signal.reason));
      if (this.#calls.push(call) === 1) this.#start();
    });
  }

  /** @type {(call: Call, reason: unknown) => void} */
  #abort(call, reason) {
    const place = this.#calls.indexOf(call);
    call.reject(reason);
    if (place > 0) this.#calls.splice(place, 1);
    // Without special headers no memory is shared with a worker, so the only way to stop its search is to end it.
    else if (place === 0 && this.#searches) this.#fail(reason);
  }

  #start() {
    if (this.#calls.length === 0) return;
    const { engine, files, path, json } = this.#calls[0];
    if (!this.#worker) {
      const worker = new Worker(engine.script);
      worker.onmessage = ({ data }) => worker === this.#worker && this.#finish(data);
      worker.onerror = (event) => {
        event.preventDefault();
        if (worker === this.#worker) this.#fail(new Error(event.message));
      };
      worker.postMessage({ module: engine.module, mebibytes: MEBIBYTES });
      this.#worker = worker;
      this.#supplied.clear();
    }
    for (const file of files) {
      if (!this.#supplied.has(file)) this.#worker.postMessage(file);
      this.#supplied.add(file);
    }
    this.#worker.postMessage({ path, json });
  }

  /** @param {string} json */
  #finish(json) {
    this.#calls.shift()?.resolve(JSON.parse(json));
    this.#start();
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#calls.shift()?.reject(error);
    // A page that is left aborts all its calls at once, and none of them should get a new worker first.
    const next = this.#calls[0];
    queueMicrotask(() => next && next === this.#calls[0] && !this.#worker && this.#start());
  }
}

/** The board never waits for a search, and the values on it never wait for a review or the Lab. */
const [instant, position, background] = [false, true, true].map((searches) => new Lane(searches));
/** @type {Record<string, Lane | undefined>} */
const LANES = {
  ...{ analyze: position, move: position, judge: position, why: position },
  ...{ review: background, trial: background, search: background, puzzle: background },
  ...{ summary: background, drill: background },
};

/** These searches use no opening book. */
const BOOKLESS = ["search", "puzzle"];

/**
 * The rules of a request in full, or undefined if they are refused.
 * @type {(body: {game?: string}) => Promise<string | undefined>}
 */
const rulesOf = async ({ game }) => (await send("rules", { game })).answer.game;

/** @type {Transport} */
export async function send(route, body = {}, signal) {
  const engine = await (loadedEngine ??= whileLoading("engine", loadEngine()));
  const lane = LANES[route];
  const files = lane ? await filesFor(BOOKLESS.includes(route) ? undefined : await rulesOf(body)) : [];
  return (lane ?? instant).ask({ engine, files, path: `/api/${route}`, json: JSON.stringify(body) }, signal);
}

/** @type {(name: string) => Promise<string>} */
export const fetchText = async (name) => new TextDecoder().decode(await fetchFile(name));
