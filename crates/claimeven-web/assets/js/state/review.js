// A line of the game, judged move by move.

import * as api from "../api.js";
import { want } from "./requests.js";
import * as session from "./session.js";
import { path } from "./tree.js";

/** @import { Judgement } from "../types.js" */
/** @import { Request } from "./requests.js" */

const TIME = { first: 700, deeper: 8000 };

/** The line under review, from the root. */
export const reviewedLine = () => path((session.game.reviewed ??= session.game.tip));

/**
 * The judgement of each move, at its number, as they come in. Running it again looks longer at those not proven.
 * @returns {Request<(Judgement | undefined)[]>}
 */
export function judgements() {
  const { moves, ...start } = session.place(reviewedLine().at(-1));
  return want(["review", start, moves], async (signal, publish, known) => {
    const judged = [...(known ?? [])];
    const isDeeper = Boolean(judged[1]);
    // What is proven about the ending shortens the searches before it.
    for (let number = moves.length; number > 0; number -= 1) {
      if (isDeeper ? judged[number]?.proven : judged[number]) continue;
      const time_ms = isDeeper ? TIME.deeper : TIME.first;
      judged[number] = await api.judge({ ...start, moves: moves.slice(0, number), time_ms }, signal);
      publish([...judged]);
    }
    return judged;
  });
}
