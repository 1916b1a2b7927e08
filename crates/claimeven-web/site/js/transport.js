// Carries each request to the engine in a worker. It takes the place of the server's transport.

import { filesFor, startDownloads } from "./downloads.js";
import { fetchFile } from "./files.js";
import { Lane, startWebWorker } from "./lane.js";
import { whileLoading } from "./state/supply.js";

/** @import { Setup } from "./lane.js" */
/** @import { Transport } from "./types.js" */

export const IS_LOCAL = true;

/** Only some browsers tell how many gibibytes the device has. */
const { deviceMemory = 0 } = /** @type {{deviceMemory?: number}} */ (navigator);
/** The memory of one worker's searches. */
const MEBIBYTES = deviceMemory >= 8 ? 256 : 96;

/** The longest search. */
const SECONDS = 30;

/** @type {Promise<Setup> | undefined} */
let loadedEngine;
/** The address of the worker's script, once the engine is loaded. */
let script = "";

/** The page holds on to all of it, so that it can start a worker whatever becomes of the host and the caches. */
async function loadEngine() {
  try {
    const [code, worker] = await Promise.all(["engine.wasm", "js/worker.js"].map(fetchFile));
    const module = await WebAssembly.compile(code);
    startDownloads();
    script = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
    return { module, mebibytes: MEBIBYTES, seconds: SECONDS };
  } catch (error) {
    loadedEngine = undefined;
    throw error;
  }
}

/** The board never waits for a search, and the values on it never wait for a review or the Lab. */
const [instant, position, background] = [false, true, true].map(
  (searches) => new Lane((...listeners) => startWebWorker(script, ...listeners), searches),
);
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
  const setup = await (loadedEngine ??= whileLoading("engine", loadEngine()));
  const lane = LANES[route];
  const files = lane ? await filesFor(BOOKLESS.includes(route) ? undefined : await rulesOf(body)) : [];
  return (lane ?? instant).ask({ setup, files, path: `/api/${route}`, json: JSON.stringify(body) }, signal);
}

/** @type {(name: string) => Promise<string>} */
export const fetchText = async (name) => new TextDecoder().decode(await fetchFile(name));
