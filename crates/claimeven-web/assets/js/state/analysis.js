// What the server knows about the position on the board.

import * as api from "../api.js";
import { want } from "./requests.js";
import { board, game, place } from "./session.js";
import { infoOf } from "./spec.js";
import { supply } from "./supply.js";

/** @import { Analysis, Rationale } from "../types.js" */
/** @import { Request } from "./requests.js" */

/** The server remembers what it has proven, so each search carries on from the last. */
const TIMES = [120, 500, 2000, 6000];
const DEEPER_TIME = 30_000;
const WHY_TIME = 3000;

/** @param {Analysis} analysis */
export const isComplete = (analysis) => analysis.moves.every((entry) => entry.proven);

/**
 * The value of every move, filling in for as long as it is wanted. Running it again searches deeper.
 * @returns {Request<Analysis & {time: number}> | null} null in a finished game
 */
export function analysis() {
  const asked = place();
  if (!board.to_move) return null;
  return want(["analysis", asked, supply.edition], async (signal, publish, known) => {
    const untried = TIMES.filter((time) => time > (known?.time ?? 0));
    const times = untried.length > 0 ? untried : [DEEPER_TIME];
    for (let round = 0; ; round += 1) {
      const found = { ...(await api.analyze({ ...asked, time_ms: times[round] }, signal)), time: times[round] };
      if (isComplete(found) || round === times.length - 1) return found;
      publish(found);
    }
  });
}

/**
 * Whether the best move is proven, with the rest of its turn where a move can earn another.
 * @param {Analysis} analysis
 */
const hasProvenTurn = ({ game, proven, turn, line }) =>
  proven && (infoOf(game).board !== "pits" || Boolean(turn) || line.length > 1);

/** The analysis, as soon as it is good enough for a hint: its best turn is proven, or has been searched for long enough. */
export function ripeAnalysis() {
  const request = analysis();
  const found = request?.value;
  return found && (hasProvenTurn(found) || found.time >= TIMES[2] || !request.pending) ? found : null;
}

export function reasons() {
  const asked = place();
  return want(["reasons", asked], (signal) => api.reasons(asked, signal));
}

/**
 * Why the position is won, once the analysis has proven that it is.
 * @returns {Request<Rationale | null> | null}
 */
export function why() {
  const [asked, outcome] = [place(), analysis()?.value?.outcome];
  if (outcome !== "win" && outcome !== "loss") return null;
  return want(["why", asked], async (signal) => (await api.why({ ...asked, time_ms: WHY_TIME }, signal)).why);
}

/** What a game offers: its heuristics, algorithms and levels. */
export function rulesOf(rules = game.rules) {
  return want(["rules", rules], (signal) => api.rules({ game: rules }, signal));
}
