// The workers, and the way of a request to one of them and back.

import { WORKER } from "./data.js";
import { engine, filesFor, remembered } from "./files.js";
import { Lane, startWebWorker } from "./lane.js";

/** @import { Question, StartThread } from "./lane.js" */

/** The longest search, in seconds. It stands for no limit. */
export const LONGEST = 4_000_000;

/** A request that the engine has refused. */
export class ClaimevenError extends Error {
  name = "ClaimevenError";

  /** @param {{error: string, code: string, params: unknown}} refusal */
  constructor({ error, code, params }) {
    super(error);
    /** A name for the cause that stays the same from one release to the next, such as `column_full`. */
    this.code = code;
    /** The details that the message mentions, by name. */
    this.params = params;
  }
}

/** @type {string | undefined} */
let script;

export const settings = {
  /** @type {StartThread} */
  startThread: (...listeners) => {
    script ??= URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
    return startWebWorker(script, ...listeners);
  },
  workers: 2,
  mebibytes: 256,
};

const newLane = (/** @type {boolean} */ searches) =>
  new Lane((...listeners) => settings.startThread(...listeners), searches);

/** What needs no search never waits for one. */
const instant = newLane(false);
/** @type {Lane[]} */
const searching = [];
/**
 * The searches that wait for a lane.
 * @type {Set<() => void>}
 */
const waiting = new Set();

/** The first lane is preferred, so that one search after another finds what the last has proven. */
function idleLane() {
  const lane = searching.slice(0, settings.workers).find(({ isIdle }) => isIdle);
  return lane ?? (searching.length < settings.workers ? (searching[searching.length] = newLane(true)) : undefined);
}

/** @type {(question: Question, signal?: AbortSignal) => ReturnType<Lane["ask"]>} */
function askIdleLane(question, signal) {
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = () => waiting.delete(start) && reject(signal?.reason);
    const start = () => {
      const lane = idleLane();
      if (!lane) return;
      waiting.delete(start);
      signal?.removeEventListener("abort", abort);
      lane.ask(question, signal).then(resolve, reject).finally(startNext);
    };
    signal?.addEventListener("abort", abort);
    waiting.add(start);
    startNext();
  });
}

const startNext = () => waiting.values().next().value?.();

/** The rules in full. */
const rulesOf = remembered(async (game) => (await send("rules", { game }, { searches: false })).game);

/**
 * The answer to a request of the JSON API.
 * @type {(route: string, body: {game?: unknown}, how: {searches: boolean, signal?: AbortSignal}) => Promise<any>}
 */
export async function send(route, body, { searches, signal }) {
  const rules = async () => (route === "puzzle" ? undefined : rulesOf(String(body.game ?? "connect4")));
  const [module, files] = await Promise.all([engine(), searches ? rules().then(filesFor) : []]);
  const setup = { module, mebibytes: settings.mebibytes, seconds: LONGEST };
  const question = { setup, files, path: `/api/${route}`, json: JSON.stringify(body) };
  const { status, answer } = await (searches ? askIdleLane(question, signal) : instant.ask(question, signal));
  if (status !== 200) throw new ClaimevenError(answer);
  return answer;
}
