// How the players of the game on the board stand against each other, counted from the games that are kept.

import * as api from "../api.js";
import { games, playedMoves } from "./games.js";
import { want } from "./requests.js";
import { other, strategy } from "./seats.js";
import * as session from "./session.js";

/** @import { Player } from "../types.js" */
/** @import { Facts } from "./game.js" */
/** @import { Saved } from "./games.js" */
/** @import { Request } from "./requests.js" */

/**
 * The winner at each position that has been asked about.
 * @type {Map<string, Player | null>}
 */
const winners = new Map();

/** @type {(saved: Saved, signal: AbortSignal) => Promise<Player | null | undefined>} */
async function winnerOf(saved, signal) {
  if (saved.resigned) return other(saved.resigned);
  const place = { game: saved.game, position: saved.origin, moves: playedMoves(saved) };
  const key = JSON.stringify(place);
  if (!winners.has(key)) winners.set(key, (await api.position(place, signal)).winner);
  return winners.get(key);
}

/** @param {Facts} game */
const playersOf = ({ seats }) => [strategy(seats.first), strategy(seats.second)];

/**
 * The wins of each player under these rules, by the side that he has now. Two equal players count by their sides.
 * @returns {Request<Record<Player | "draws", number>>}
 */
export function runningScore() {
  const players = playersOf(session.game);
  const isBetweenThem = (/** @type {Saved} */ saved) => String(playersOf(saved).sort()) === String(players.toSorted());
  const finished = games.all().filter((saved) => saved.contested && (saved.over || saved.resigned));
  const counted = finished.filter((saved) => saved.game === session.game.rules && isBetweenThem(saved));
  return want(["score", players, counted.map(({ id, date }) => [id, date])], async (signal) => {
    const score = { first: 0, second: 0, draws: 0 };
    for (const saved of counted) {
      const winner = await winnerOf(saved, signal);
      const haveSwapped = playersOf(saved)[0] !== players[0];
      score[!winner ? "draws" : haveSwapped ? other(winner) : winner] += 1;
    }
    return score;
  });
}
