// The learning player's memory: one for each set of rules, in the server's own versioned text.

import * as api from "../api.js";
import { want } from "./requests.js";
import * as session from "./session.js";
import { expect, load, save } from "./storage.js";

/** @returns {Record<string, string>} */
function memories() {
  return load("learner", ({ memories = {} }) => {
    expect(Object.values(memories).every((text) => typeof text === "string"));
    return memories;
  });
}

/** @type {(rules: string) => string | undefined} */
export const memoryOf = (rules) => memories()[rules];

/** @type {(rules: string, memory: string | undefined) => void} */
const remember = (rules, memory) => save("learner", { memories: { ...memories(), [rules]: memory } });

/** Counts the changes to a memory. */
let edition = 0;
/** The visit in which it was told to forget, so that it does not learn that game straight back. */
let forgotten = -1;

export function forget() {
  remember(session.game.rules, undefined);
  edition += 1;
  forgotten = session.visit;
}

/**
 * What the learner knows. If the game has ended, it first learns from it.
 * @param {boolean} hasEnded
 */
export function lessons(hasEnded) {
  const [{ rules }, { visit }] = [session.game, session];
  if (!hasEnded || forgotten === visit) {
    return want(["lessons", rules, edition], (signal) => api.learn({ game: rules, memory: memoryOf(rules) }, signal));
  }
  return want(["learn", visit], async () => {
    // Not aborted with the page: a quick rematch must not cost the lesson.
    const learning = await api.learn({ ...session.place(), memory: memoryOf(rules) });
    remember(rules, learning.memory);
    edition += 1;
    return learning;
  });
}
