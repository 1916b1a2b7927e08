// The routes of the API. Its server, or on the static site a worker, knows the rules; nothing here does.

import { send } from "./transport.js";

/** @import * as Api from "./types.js" */

const ATTEMPTS = 5;

/** The server said no. The message says why in English, and is empty if it gave no reason. */
export class ApiError extends Error {
  /**
   * @param {{error?: string, translations?: Record<string, string>} | null} answer
   * @param {number} status
   */
  constructor(answer, status) {
    super(answer?.error);
    this.status = status;
    /** The message in other languages, by their codes. */
    this.translations = answer?.translations ?? {};
    /** Whether the request asks for something that cannot be, such as an illegal move. */
    this.isInvalid = status === 422;
  }
}

/**
 * For the `catch` of a request that only checks whether something can be.
 * @type {(error: unknown) => null}
 */
export function nullIfInvalid(error) {
  if (error instanceof ApiError && error.isInvalid) return null;
  throw error;
}

/** @type {(milliseconds: number) => Promise<void>} */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * The longest search that the server allows. It is asked for again after a failure, since the server may have been
 * started anew with other limits.
 * @type {number | undefined}
 */
let longestSearch;

/** @type {(route: string, body?: object, signal?: AbortSignal) => Promise<any>} */
async function call(route, body, signal) {
  for (let attempt = 1; ; attempt += 1) {
    const { status, answer, isBusy } = await send(route, body, signal);
    if (status === 200 && answer) return answer;
    longestSearch = undefined;
    if (!isBusy || attempt === ATTEMPTS) throw new ApiError(answer, status);
    await sleep(1000);
  }
}

/**
 * As much of a time as the server allows.
 * @type {(milliseconds: number, signal?: AbortSignal) => Promise<number>}
 */
async function allowed(milliseconds, signal) {
  const longest = (longestSearch ??= (await call("status", undefined, signal)).limits.time_ms);
  return Math.min(milliseconds, longest);
}

/** @type {(route: string) => (body: Record<string, any>, signal?: AbortSignal) => Promise<any>} */
export const route = (name) => async (body, signal) =>
  call(name, { ...body, time_ms: body.time_ms && (await allowed(body.time_ms, signal)) }, signal);

/** @typedef {import("../../generated/api.js").operations} Operations */
/**
 * @template {Exclude<keyof Operations, "status" | "scenarios" | "course" | "solve">} Name
 * @typedef {Operations[Name]["requestBody"]["content"]["application/json"]} Body
 */
/**
 * @template {Exclude<keyof Operations, "status" | "scenarios" | "course" | "solve">} Name
 * @template Answer
 * @typedef {(body: Body<Name>, signal?: AbortSignal) => Promise<Answer>} Route
 */

/** @type {Route<"rules", Api.Rules>} */
export const rules = route("rules");
/** @type {Route<"position", Api.Board>} */
export const position = route("position");
/** @type {Route<"analyze", Api.Analysis>} */
export const analyze = route("analyze");
/** @type {Route<"move", Api.Choice>} */
export const move = route("move");
/** @type {Route<"learn", Api.Learning>} */
export const learn = route("learn");
/** @type {Route<"judge", Api.Judgement<Api.SentLine>>} */
export const judge = route("judge");
/** @type {Route<"reasons", Api.Reasons>} */
export const reasons = route("reasons");
/** @type {Route<"why", {why: Api.Rationale | null}>} */
export const why = route("why");
/** @type {Route<"summary", Api.Summary>} */
export const summary = route("summary");
/** @type {Route<"drill", Api.Drill>} */
export const drill = route("drill");
/** @type {Route<"cards", Api.Card[]>} */
export const cards = route("cards");
/** @type {Route<"trial", Api.Trial>} */
export const trial = route("trial");
/** @type {Route<"puzzle", {puzzle: Api.Puzzle | null}>} */
export const puzzle = route("puzzle");
/** @type {Route<"search", Api.Report>} */
export const search = route("search");
/** @type {Route<"explain", Api.Explanation>} */
export const explain = route("explain");
/** @type {(signal?: AbortSignal) => Promise<Api.Scenario[]>} */
export const scenarios = (signal) => call("scenarios", undefined, signal);
/** @type {(signal?: AbortSignal) => Promise<Api.Unit[]>} */
export const course = (signal) => call("course", undefined, signal);
