// English: earlier games, storage, what was deleted, and what the site fetches.

import { some } from "../phrases.js";

/** @import { OfName, OfNumber } from "../phrases.js" */

export const saving = {
  earlier: {
    title: "Earlier games",
    none: "Every game that you start is kept here, in this browser.",
    exportAll: "Export all games",
    import: "Import games",
    checking: "Checking the games…",
    faults: {
      foreign: "Nothing was imported: this is not a file of games that claimeven exported, or it is damaged.",
      newer: "Nothing was imported: this file is from a newer claimeven.",
    },
    /** @type {OfNumber} */
    moveCount: (count) => some(count, "move"),
    /** @type {OfNumber} */
    more: (count) => `Show more (${count})`,
    /** @type {OfName} */
    export: (name) => `Export: ${name}`,
    /** @type {OfName} */
    remove: (name) => `Delete: ${name}`,
    /** @type {(counts: {added: number, known: number, damaged: number}) => string} */
    imported: ({ added, known, damaged }) =>
      `Imported ${some(added, "game")}.${known ? ` Already here: ${known}.` : ""}${damaged ? ` Damaged, and left out: ${damaged}.` : ""}`,
  },
  storage: {
    causes: {
      full: "This browser’s storage is full.",
      newer: "A newer claimeven has saved data here, which is left alone. Reload to use it.",
      barred: "This browser does not let the app use its storage.",
    },
    things: {
      /** @type {(title: string, moves: number) => string} */
      game: (title, moves) => `the game of ${title} with ${some(moves, "move")}`,
      /** @type {OfName} */
      scenario: (name) => `the scenario “${name}”`,
      lessons: "the learner’s new lessons",
      puzzles: "your progress with puzzles",
      cards: "your progress with openings",
      settings: "your settings",
      deletion: "a deletion",
    },
    blocked: "Waiting for your saved games. If claimeven is open in other tabs or windows, close them to go on.",
    mayBeDeleted:
      "This browser has not promised to keep your games. It may delete them when space is short, or after days without a visit.",
    saveCopy: "Export a copy",
    unread: "Your saved games and settings could not be read.",
    /** @type {OfName} */
    unsaved: (things) => `Not saved, and lost when this tab closes: ${things}.`,
    /** @type {OfName} */
    damaged: (place) => `Some saved data could not be read. It is kept in this browser’s storage as “${place}”.`,
  },
  supply: {
    loading: {
      game: "Opening the game…",
      engine: "Loading the engine, about 1 MB…",
      book: "Loading the opening book…",
      weights: "Loading the networks…",
      offline: "Saving for offline use…",
    },
    failed: {
      engine: "The engine could not be loaded.",
      book: "The opening book could not be loaded, so the first moves are only estimated.",
      weights: "The networks could not be loaded, so the computer is slower and weaker.",
      offline: "The app could not be saved for offline use.",
    },
    stored: "Ready for offline use",
    update: "A new version is ready.",
    replaced: "A new version has replaced this one. Reload to go on with it.",
    reload: "Reload",
  },
  removed: {
    undo: "Undo",
    moves: "The moves are deleted.",
    elsewhere: "The game that was on this board has been deleted in another tab.",
    lessons: "The learner has forgotten everything about this game.",
    cards: "Your progress with this game’s openings is forgotten.",
    changes: "The standard scenarios are as they came. Your own are untouched.",
    /** @type {OfName} */
    game: (name) => `Deleted: ${name}.`,
    /** @type {OfName} */
    scenario: (name) => `Deleted the scenario “${name}”.`,
  },
};
