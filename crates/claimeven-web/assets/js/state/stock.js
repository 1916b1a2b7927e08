// The puzzles that are ready to be served. Making one can take a phone many seconds, so the app comes with a stock,
// offers only what that holds, and makes more in the background before it runs out.

import * as api from "../api.js";
import { fetchText } from "../transport.js";
import { want } from "./requests.js";
import { freshSeed } from "./seats.js";
import { areSameRules } from "./spec.js";

/** @import { Puzzle, Theme } from "../types.js" */
/** @import { Request } from "./requests.js" */
/** @typedef {{game: string, theme: Theme | "", band: keyof typeof BANDS}} Filter */

/** The difficulties that a player can ask for, as levels. Level 4 is the first to see a win in two moves. */
export const BANDS = { any: [1, 10], easy: [1, 4], medium: [5, 7], hard: [8, 10] };
/** @type {Filter} */
export const ANY = { game: "connect4:7x6", theme: "", band: "any" };

/** A filter is offered if the stock has this many puzzles for it. More are made when fewer new ones are left. */
const FEWEST = 3;
const SEARCH_TIME = 10_000;
/** How many searches may find nothing new, as they do in a game that has few puzzles. */
const MOST_SEARCHES = 8;

/**
 * Those that were made during this visit.
 * @type {Puzzle[]}
 */
const composed = [];

/** @returns {Request<Puzzle[]>} */
export const stock = () =>
  want(["stock"], async () => {
    const lines = (await fetchText("puzzles.jsonl")).trim().split("\n");
    return lines.map((line) => JSON.parse(line));
  });

/** @type {(puzzles: Puzzle[], filter: Filter) => Puzzle[]} */
function fitting(puzzles, { game, theme, band }) {
  const [least, most] = BANDS[band];
  const inBand = puzzles.filter(({ difficulty }) => difficulty >= least && difficulty <= most);
  return inBand.filter((puzzle) => puzzle.game === game && (!theme || puzzle.themes.includes(theme)));
}

/** @param {Puzzle[]} puzzles */
export const gamesOf = (puzzles) => [...new Set(puzzles.map(({ game }) => game))];

/** @type {(puzzles: Puzzle[], filter: Filter) => boolean} */
export const isOffered = (puzzles, filter) => fitting(puzzles, filter).length >= FEWEST;

/**
 * As much of `filter` as is on offer.
 * @type {(puzzles: Puzzle[], filter: Filter) => Filter}
 */
export function nearestOffer(puzzles, filter) {
  const game = gamesOf(puzzles).find((offered) => areSameRules(offered, filter.game)) ?? ANY.game;
  const any = { ...ANY, game };
  return (
    [
      { ...filter, game },
      { ...any, band: filter.band },
    ].find((it) => isOffered(puzzles, it)) ?? any
  );
}

/**
 * All that are ready for `filter`. While few of them are new to the player, another is being made.
 * @type {(puzzles: Puzzle[], filter: Filter, isNew: (puzzle: Puzzle) => boolean) => Puzzle[]}
 */
export function supplyFor(puzzles, filter, isNew) {
  const ready = fitting([...puzzles, ...composed], filter);
  if (ready.filter(isNew).length >= FEWEST) return ready;
  const { game, theme, band } = filter;
  const question = { game, theme: theme || undefined, difficulty: BANDS[band], time_ms: SEARCH_TIME };
  // Nobody waits for this, so its failure is not shown. The player then meets the same puzzles again.
  want(["puzzle", question, ready.length], async (signal) => {
    for (let searches = 0; searches < MOST_SEARCHES; searches += 1) {
      const { puzzle } = await api.puzzle({ ...question, seed: freshSeed() }, signal);
      if (puzzle && isNew(puzzle) && !ready.some(({ position }) => position === puzzle.position)) {
        composed.push(puzzle);
        return;
      }
    }
  });
  return ready;
}
