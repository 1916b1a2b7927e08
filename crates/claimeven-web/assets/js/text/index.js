// The language that the app speaks.

import { learning as learningInGerman } from "./de/learning.js";
import { play as playInGerman } from "./de/play.js";
import { puzzles as puzzlesInGerman } from "./de/puzzles.js";
import { rules as rulesInGerman } from "./de/rules.js";
import { saving as savingInGerman } from "./de/saving.js";
import { study as studyInGerman } from "./de/study.js";
import { learning } from "./en/learning.js";
import { play } from "./en/play.js";
import { puzzles } from "./en/puzzles.js";
import { rules } from "./en/rules.js";
import { saving } from "./en/saving.js";
import { study } from "./en/study.js";

const en = { ...play, ...rules, ...saving, ...study, ...learning, puzzles };
const de = {
  ...playInGerman,
  ...rulesInGerman,
  ...savingInGerman,
  ...studyInGerman,
  ...learningInGerman,
  puzzles: puzzlesInGerman,
};

/** @type {Record<string, typeof en>} */
export const LANGUAGES = { en, de };

export let t = en;

/** @param {string} language */
export function speak(language) {
  t = LANGUAGES[language] ?? en;
}

/** @type {(value: number, digits?: number) => string} */
export const number = (value, digits = 0) =>
  value.toLocaleString(t.code, { minimumFractionDigits: digits, maximumFractionDigits: digits }).replace("-", "−");

/** @type {(value: number, digits?: number) => string} */
export function signed(value, digits = 0) {
  // Adding zero turns -0 into 0.
  const rounded = Number(value.toFixed(digits)) + 0;
  return (rounded > 0 ? "+" : "") + number(rounded, digits);
}

/** @param {number} time */
export const milliseconds = (time) => `${number(time, time < 1 ? 2 : time < 10 ? 1 : 0)}\u00a0ms`;
