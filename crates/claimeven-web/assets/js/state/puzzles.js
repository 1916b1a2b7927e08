// Which puzzle is on the page, and how the player has done so far.

import { areTexts, Collection } from "./records.js";
import { keepValue, keptValue } from "./settings.js";
import { ANY, BANDS, nearestOffer, stock, supplyFor } from "./stock.js";

/** @import { Mistake, Puzzle as Composed } from "../types.js" */
/** @import { Filter } from "./stock.js" */

/**
 * One that comes from a review has neither themes nor a difficulty, and may have several good first moves.
 * @typedef {Omit<Composed, "difficulty"> & {difficulty: number | null}} Puzzle
 */
/**
 * A puzzle that the player has worked on. Looking at its solution counts as a mistake.
 * @typedef {{id: string, puzzle: Puzzle, mistakes: number, solved: boolean, time: number}} Progress
 */

/** @type {(puzzle: any) => boolean} */
const isPuzzle = (puzzle) =>
  Array.isArray(puzzle?.solution) &&
  Array.isArray(puzzle.themes) &&
  areTexts(puzzle.game, puzzle.position, puzzle.to_move, puzzle.outcome, puzzle.solution[0], ...puzzle.solution);

/** @type {Collection<Progress>} */
export const progress = new Collection("puzzles", (it) => isPuzzle(it.puzzle) && Number.isInteger(it.mistakes));

/** @param {Puzzle} puzzle */
export const idOf = ({ game, position }) => `${game} ${position}`;

/**
 * Each tab has its own, which starts as the one that was kept last. The `queue` comes before any new puzzle.
 * @type {{filter: Filter, puzzle: Puzzle | null, queue: Puzzle[]} | undefined}
 */
let chosen;
/**
 * When this tab last showed each puzzle.
 * @type {Map<string, number>}
 */
const shownAt = new Map();

/** @returns {NonNullable<typeof chosen>} */
export function choice() {
  if (chosen) return chosen;
  const { filter, puzzle, queue } = keptValue("puzzles") ?? {};
  const isFilter = areTexts(filter?.game, filter?.theme) && Object.hasOwn(BANDS, filter.band);
  return (chosen = {
    filter: isFilter ? filter : ANY,
    puzzle: isPuzzle(puzzle) ? puzzle : null,
    queue: Array.isArray(queue) ? queue.filter(isPuzzle) : [],
  });
}

/** @param {Puzzle[]} puzzles to be solved in turn. After the last, new ones are served */
export function show([puzzle, ...queue]) {
  chosen = { ...choice(), puzzle: puzzle ? { ...puzzle } : null, queue };
  if (puzzle) shownAt.set(idOf(puzzle), Date.now());
  keepValue("puzzles", chosen);
}

export const showNext = () => show(choice().queue);

/** @param {Partial<Filter>} change */
export function filterBy(change) {
  choice().filter = { ...choice().filter, ...change };
  show([]);
}

/**
 * When the player last had it on the board, or 0.
 * @param {Puzzle} puzzle
 */
const lastSeen = (puzzle) => Math.max(shownAt.get(idOf(puzzle)) ?? 0, progress.get(idOf(puzzle))?.time ?? 0);

/** Shows a puzzle if none is shown: a new one if there is any, and otherwise the one that was seen longest ago. */
export function serve() {
  const request = stock();
  if (!request.value) return request;
  const filter = (choice().filter = nearestOffer(request.value, choice().filter));
  const fitting = supplyFor(request.value, filter, (puzzle) => lastSeen(puzzle) === 0);
  if (!choice().puzzle) {
    const oldest = Math.min(...fitting.map(lastSeen));
    const due = fitting.filter((puzzle) => lastSeen(puzzle) === oldest);
    show([due[Math.floor(Math.random() * due.length)]]);
  }
  return request;
}

/**
 * Adds a mistake or a success to a puzzle's record. With neither, the puzzle is only kept for later.
 * @type {(puzzle: Puzzle, event?: "mistake" | "solved") => void}
 */
export function record(puzzle, event) {
  const [id, time] = [idOf(puzzle), Date.now()];
  void progress.change(id, (before = { id, puzzle, mistakes: 0, solved: false, time }) => {
    const mistakes = before.mistakes + Number(event === "mistake" && !before.solved);
    return { ...before, mistakes, solved: before.solved || event === "solved", time };
  });
}

/**
 * Keeps the position of each of a player's `mistakes` as a puzzle, and shows them in turn.
 * @param {Pick<Mistake, "game" | "position" | "to_move" | "outcome" | "better">[]} mistakes
 */
export function practise(mistakes) {
  const puzzles = mistakes.map(({ game, position, to_move, outcome, better }) => {
    return { game, position, to_move, outcome, solution: [better], themes: [], difficulty: null };
  });
  puzzles.forEach((puzzle) => record(puzzle));
  show(puzzles);
}

/** The puzzles that wait for another try, the latest first. */
export const unsolved = () =>
  progress
    .all()
    .filter(({ solved }) => !solved)
    .sort((one, other) => other.time - one.time);
