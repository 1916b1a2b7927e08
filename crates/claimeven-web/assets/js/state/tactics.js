// The scenarios of the tactics page, and a player's run through them.

import * as api from "../api.js";
import { want } from "./requests.js";
import { COMPUTER, freshSeed, strategy } from "./seats.js";
import { expect, load, save } from "./storage.js";

/** @import { Scenario, Trial } from "../types.js" */
/** @import { Request } from "./requests.js" */

const TIME_A_MOVE = 3000;

/**
 * The user's own list, which is null until the standard one is changed.
 * @returns {Scenario[] | null}
 */
const edited = () =>
  load("tactics", ({ scenarios = null }) => {
    for (const { name, game, position, play } of scenarios ?? []) {
      expect(Array.isArray(play) && [name, game, position, ...play].every((text) => typeof text === "string"));
    }
    return scenarios;
  });

export const isEdited = () => edited() !== null;

export const scenarios = () => edited() ?? want(["scenarios"], api.scenarios).value ?? [];

/** @param {Scenario[] | null} list null for the standard ones */
export const setScenarios = (list) => save("tactics", { scenarios: list });

export const player = { ...COMPUTER };

/** @type {{player: string, seed: number} | null} */
let run = null;

export function startRun() {
  run = { player: strategy(player), seed: freshSeed() };
}

export function stopRun() {
  run = null;
}

/**
 * The trial of each scenario that the run has reached. They go one at a time, so that their times are their own.
 * @type {(list: Scenario[]) => Request<Trial>[]}
 */
export function trials(list) {
  if (run?.player !== strategy(player)) stopRun();
  /** @type {Request<Trial>[]} */
  const reached = [];
  for (const scenario of list) {
    if (!run || reached.at(-1)?.pending) break;
    const question = { ...scenario, ...run, time_ms: TIME_A_MOVE };
    reached.push(want(["trial", question], (signal) => api.trial(question, signal)));
  }
  return reached;
}
