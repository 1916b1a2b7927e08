// Moves what version 1 kept in local storage into the database. A key is removed only when all of it is saved there,
// and every step can be repeated, so a migration that is cut short goes on at the next start.

import { UNPLAYED } from "./game.js";
import { admit, isSaved } from "./games.js";
import { FLAWS, remember } from "./learner.js";
import { notify } from "./notice.js";
import { areTexts, isAllSaved } from "./records.js";
import { isScenario, standardId, storedScenarios } from "./scenarios.js";
import { storedSettings } from "./settings.js";

/** @import { Scenario } from "../types.js" */

/** The scenarios that version 1 came with. Once the user had changed any, it stored a list in place of them all. */
const STANDARD_NAMES = ["Win at once", "Win in 3 plies", "Win in 5 plies", "Block a line", "Stop the open three"];

/** @type {(holds: unknown) => void} */
function expect(holds) {
  if (!holds) throw new TypeError("the stored record is damaged");
}

/**
 * The node at which the played line ends. Version 1 did not store that, so it is the end of the main line, or the end of
 * the line under review if that comes first.
 * @type {(old: any) => number}
 */
function playedEnd({ moves, reviewed }) {
  for (let end = 0; ;) {
    const next = moves.findIndex((/** @type {number[]} */ [parent]) => parent === end) + 1;
    if (next <= end || (end > 0 && end === reviewed)) return end;
    end = next;
  }
}

/** @type {(old: any) => Promise<unknown>} */
async function moveGame(old) {
  const isTimed = old.moves.some((/** @type {unknown[]} */ move) => move[3] !== null);
  const contested = isTimed || old.seats.first.kind === old.seats.second.kind;
  const saved = { ...old, ...UNPLAYED, contested, played: playedEnd(old), opened: Date.parse(old.date) };
  expect(isSaved(saved));
  return admit(saved);
}

/** @type {(entry: [game: string, text: any]) => Promise<unknown>} */
async function moveMemory([game, text]) {
  const linesOf = (/** @type {any} */ { position, ...moves }) =>
    FLAWS.flatMap((flaw) => (moves[flaw] ?? []).map((/** @type {string} */ move) => ({ position, move, flaw })));
  /** @type {import("../types.js").Lesson[]} */
  const lessons = JSON.parse(text).positions.flatMap(linesOf);
  expect(lessons.every(({ position, move }) => areTexts(position, move)));
  return Promise.all(lessons.map((lesson) => remember(game, lesson)));
}

/** @type {(list: Scenario[]) => Promise<unknown>[]} */
function moveScenarios(list) {
  /** @type {(id: string, order: number, scenario: Scenario | null) => Promise<void>} */
  const add = (id, order, scenario) => storedScenarios.change(id, (stored) => stored ?? { id, order, scenario });
  const moved = list.map(async (scenario, order) => {
    expect(isScenario(scenario));
    const isStandard = STANDARD_NAMES.includes(scenario.name) && list.find(sameName(scenario)) === scenario;
    return add(isStandard ? standardId(scenario.name) : `v1-${order}`, order, scenario);
  });
  const deleted = STANDARD_NAMES.filter((name) => !list.some(sameName({ name })));
  return [...moved, ...deleted.map((name) => add(standardId(name), 0, null))];
}

/** @type {(one: {name: string}) => (other: Scenario | null) => boolean} */
const sameName = (one) => (other) => other?.name === one.name;

/**
 * For each key, what moves its parts. A part that is damaged fails alone.
 * @type {Record<string, (old: any) => Promise<unknown>[]>}
 */
const MOVERS = {
  "claimeven.games": ({ games = [] }) => games.map(moveGame),
  "claimeven.learner": ({ memories = {} }) => Object.entries(memories).map(moveMemory),
  "claimeven.tactics": ({ scenarios }) => (scenarios ? moveScenarios(scenarios) : []),
  "claimeven.settings": (chosen) =>
    Object.entries(chosen)
      .filter(([id]) => id !== "version")
      .map(([id, value]) => storedSettings.change(id, (stored) => stored ?? { id, value })),
};

/**
 * @param {string} key
 * @param {string} text
 * @returns {Promise<boolean>} whether all of it could be read
 */
async function move(key, text) {
  try {
    const old = JSON.parse(text);
    expect(old.version === 1);
    return (await Promise.allSettled(MOVERS[key](old))).every(({ status }) => status === "fulfilled");
  } catch {
    return false;
  }
}

export async function migrate() {
  for (const key of Object.keys(MOVERS)) {
    try {
      const text = localStorage.getItem(key);
      if (text === null) continue;
      const isWhole = await move(key, text);
      if (!isAllSaved()) continue;
      if (!isWhole) {
        const aside = `${key}.damaged.${Date.now()}`;
        localStorage.setItem(aside, text);
        notify({ kind: "damaged", place: aside });
      }
      localStorage.removeItem(key);
    } catch {
      // The browser has barred local storage, or it is full. The key stays as it is.
    }
  }
}
