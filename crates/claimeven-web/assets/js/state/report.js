// One report over the games that the browser keeps.

import * as api from "../api.js";
import { listedGames, playedMoves } from "./games.js";
import { want } from "./requests.js";
import { loneHuman } from "./seats.js";
import { supply } from "./supply.js";

/** @import { Player, Summary } from "../types.js" */
/** @import { Saved } from "./games.js" */
/** @import { Request } from "./requests.js" */

/** The report covers the latest games, up to both of these limits, which keep it within one request. */
const MOST_GAMES = 200;
const MOST_MOVES = 30_000;
/** The milliseconds of judging between two updates of the page. */
const ROUND_TIME = 1500;

/**
 * `game` is empty for the rules of the latest game. `whose` is `mine` for the user's moves against a computer.
 * @type {{game: string, whose: "mine" | Player}}
 */
export const scope = { game: "", whose: "mine" };

/** @param {Saved} saved */
const sideIn = ({ contested, seats }) => (scope.whose !== "mine" ? scope.whose : contested ? loneHuman(seats) : null);

const candidates = () => listedGames().filter((saved) => sideIn(saved) && playedMoves(saved).length > 0);

/** The rules that there are games of, the latest first. */
export const reportableRules = () => [...new Set(candidates().map(({ game }) => game))];

export const reportedRules = () => reportableRules().find((game) => game === scope.game) ?? reportableRules().at(0);

/**
 * The report, which grows while the games are judged, and how many it will cover.
 * @type {(game: string) => {request: Request<Summary>, total: number}}
 */
export function report(game) {
  const latest = candidates().filter((saved) => saved.game === game);
  const all = latest.map((saved) => ({ position: saved.origin, moves: playedMoves(saved), side: sideIn(saved) }));
  let moveCount = 0;
  const games = all.filter(({ moves }, index) => index < MOST_GAMES && (moveCount += moves.length) <= MOST_MOVES);
  games.reverse();
  /** @type {Request<Summary>} */
  const request = want(["summary", game, games, supply.edition], async (signal, publish) => {
    for (;;) {
      const found = await api.summary({ game, games, time_ms: ROUND_TIME }, signal);
      if (found.games === games.length) return found;
      publish(found);
    }
  });
  return { request, total: games.length };
}
