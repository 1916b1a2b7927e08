// How the user likes the app.

import { load, save } from "./storage.js";

const DEFAULTS = {
  language: navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code === "de" || code === "en") ?? "en",
  /** `auto`, `light` or `dark`. */
  theme: "auto",
  contrast: matchMedia("(prefers-contrast: more)").matches,
  calm: false,
  shortcuts: true,
  valuesInPlay: false,
  threats: true,
  forced: true,
  followUp: true,
};

/** Only what the user has chosen is stored, so the rest goes on following the system. */
const chosen = load("settings", (record) => {
  const isValid = (/** @type {[string, unknown]} */ [key, value]) => typeof record[key] === typeof value;
  return Object.fromEntries(Object.entries(DEFAULTS).flatMap((it) => (isValid(it) ? [[it[0], record[it[0]]]] : [])));
});

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...chosen };

/** @param {Partial<typeof DEFAULTS>} change */
export function choose(change) {
  Object.assign(settings, change);
  save("settings", Object.assign(chosen, change));
}

const systemIsCalm = matchMedia("(prefers-reduced-motion: reduce)");

export const isCalm = () => settings.calm || systemIsCalm.matches;
