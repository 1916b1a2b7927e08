// What the Learn page shows, and which exercises of the course are solved.

import * as api from "../api.js";
import { OPENINGS } from "./drill.js";
import { want } from "./requests.js";
import { keepValue, keptValue } from "./settings.js";

/** @import { Exercise } from "../types.js" */

/**
 * An opening by its place in `OPENINGS`, or an exercise by its lesson's place and its own.
 * @typedef {{opening: number} | {lesson: number, exercise: number}} Topic
 */

/**
 * Each tab has its own, which starts as the one that was kept last.
 * @type {Topic | undefined}
 */
let chosen;

/** @returns {Topic} */
export function topic() {
  if (chosen) return chosen;
  const { opening, lesson, exercise } = keptValue("learn") ?? {};
  if (Number.isInteger(opening) && OPENINGS[opening]) return (chosen = { opening });
  return (chosen = [lesson, exercise].every(Number.isInteger) ? { lesson, exercise } : { lesson: 0, exercise: 0 });
}

/** @param {Topic} next */
export function study(next) {
  chosen = next;
  keepValue("learn", next);
}

export const course = () => want(["course"], api.course);

/** @param {Exercise} exercise */
const nameOf = ({ game, position }) => `course ${game} ${position}`;

/** @param {Exercise} exercise */
export const isSolved = (exercise) => keptValue(nameOf(exercise)) === true;

/** @param {Exercise} exercise */
export const markSolved = (exercise) => keepValue(nameOf(exercise), true);
