// A line of the game, judged move by move.

import { route } from "../api.js";
import { want } from "./requests.js";
import * as session from "./session.js";
import { supply } from "./supply.js";
import { path } from "./tree.js";

/** @import { Route } from "../api.js" */
/** @import { Judgement, Line, Review, SentLine } from "../types.js" */
/** @import { Request } from "./requests.js" */

/** The milliseconds of each round, for an average move. The server remembers what it has proven, so each review carries on from the last. */
const TIMES = [20, 150, 600];
const DEEPER_TIME = 4000;

/** @type {Route<"review", Review<SentLine>>} */
const review = route("review");

/** The game that was played, from the root. Variations are not reviewed. */
export const reviewedLine = () => path(session.game.played);

/** @type {(line: SentLine | null) => Line | null} */
const readLine = (line) => line && (line.proven ? { proof: line.moves } : { guess: line.moves });

/** @type {(sent: Judgement<SentLine>) => Judgement} */
export const readJudgement = (sent) => ({
  ...sent,
  better: readLine(sent.better),
  refutation: readLine(sent.refutation),
});

/** @param {Review} found */
export const isAllProven = ({ moves }) =>
  moves.every(({ proven, verdict, why, better, refutation }) => {
    const isExplained = verdict !== "outcome_changing" || why !== null;
    return proven && isExplained && [better, refutation].every((it) => !it || "proof" in it);
  });

/**
 * The review of the line, which improves for as long as it is wanted. Running it again looks longer.
 * @returns {Request<Review & {time: number}>}
 */
export function reviewOfLine() {
  const game = session.place(reviewedLine().at(-1));
  return want(["review", game, supply.edition], async (signal, publish, known) => {
    const untried = TIMES.filter((time) => time > (known?.time ?? 0));
    const times = untried.length > 0 ? untried : [DEEPER_TIME];
    for (let round = 0; ; round += 1) {
      const sent = await review({ ...game, time_ms: times[round] * game.moves.length }, signal);
      const found = { ...sent, moves: sent.moves.map(readJudgement), time: times[round] };
      if (isAllProven(found) || round === times.length - 1) return found;
      publish(found);
    }
  });
}

/** The `session.visit` at which the user asked for the deciding move. The request lapses when the position changes. */
let wishedAt = -1;

/** Makes `goToDecision` act, once the board has come to rest. */
export const wishForDecision = () => session.enqueue(async () => void (wishedAt = session.visit));

/**
 * Puts the move that decided the game on the board, if that is wished for and the review knows enough. Where no mistake
 * is proven to have, it is the last that seems to have changed the outcome.
 * @param {ReturnType<typeof reviewOfLine>} request
 */
export function goToDecision({ value: found, pending }) {
  if (wishedAt !== session.visit || !found) return;
  const isKnown = found.decision !== null && found.decision.cause !== "unknown";
  if (!isKnown && pending && found.time < TIMES[1]) return;
  const likeliest = found.moves.findLast(({ verdict }) => verdict === "outcome_changing")?.number;
  const number = isKnown ? found.decided_at : (likeliest ?? found.decided_at);
  wishedAt = -1;
  if (number !== null) void session.jumpTo(reviewedLine()[found.decision?.cause === "start" ? 0 : number]);
}
