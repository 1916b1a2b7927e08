// English: Why, Learn and My games. The engine words the reasons and the lessons themselves.

import { some } from "../phrases.js";

/** @import { OfName, OfNumber, OfPlace } from "../phrases.js" */

export const learning = {
  why: {
    title: "Why",
    looking: "Looking for the reason…",
    none: "No reason was found in time.",
    decides: "A deciding cell",
    step: "Step through it",
    tryAnother: "Step along the line. Play another defence on the board, and you get the reason for that one.",
    /** @type {OfName} */
    wins: (name) => `Why ${name} wins`,
    /** @type {OfName} */
    loses: (move) => `Why ${move} loses`,
    /** @type {OfName} */
    wouldWin: (move) => `Why ${move} would have won`,
    /** @type {OfName} */
    after: (moves) => `After ${moves}:`,
  },
  learn: {
    course: "Course",
    idea: "The idea",
    next: "Next",
    again: "Start again",
    /** @type {OfPlace} */
    exercise: (number, count) => `Exercise ${number} of ${count}: play it to the end`,
    /** @type {OfPlace} */
    solved: (solved, count) => `${solved} of ${count}`,
    openings: "Openings to remember",
    aboutOpenings:
      "Each has a proven move against every reply. The likeliest come first, and return as you are about to forget them.",
    /** @type {(name: string, moves: number) => string} */
    opening: (name, moves) => `${name}’s first ${moves} moves`,
    secondPlayer:
      "If the first disc goes into the middle column, no move holds against perfect play. This covers the others.",
    building: "Choosing a line",
    watch: "Watch the reply",
    yourMove: "Your move",
    notIt: "That is not the move",
    lineDone: "That is the whole line",
    allKnown: "You know it all",
    theMove: "The move to play",
    alsoGood: "It spoils nothing, but it is not the move of this opening.",
    /** @type {OfName} */
    isNew: (move) => `New: play ${move}`,
    /** @type {OfName} */
    told: (move) => `The move is ${move}`,
    /** @type {OfName} */
    nextDue: (date) => `The next position is due on ${date}.`,
    show: "Show the move",
    nextLine: "Next line",
    /** @type {OfNumber} */
    coverage: (percent) => `You cover ${percent}% of likely games`,
    /** @type {OfPlace} */
    known: (known, positions) => `You know ${known} of ${some(positions, "position")}.`,
    /** @type {OfNumber} */
    due: (count) => `Due now: ${count}.`,
    mayBeDeleted: "This browser has not promised to keep your progress. Export a copy now and then.",
    export: "Export progress",
    import: "Import progress",
    forget: "Forget this game’s openings",
    checking: "Checking the progress…",
    faults: {
      foreign: "Nothing was imported: this is not a file of progress that claimeven wrote, or it is damaged.",
      newer: "Nothing was imported: this file is from a newer claimeven.",
    },
    /** @type {(counts: {added: number, known: number, damaged: number}) => string} */
    imported: ({ added, known, damaged }) =>
      `Imported ${some(added, "position")}.${known ? ` Already here: ${known}.` : ""}${damaged ? ` Damaged, and left out: ${damaged}.` : ""}`,
  },
  report: {
    open: "Report on my games",
    noGames: "There are no such games yet. Play some against the computer, or import them.",
    whose: "Whose moves",
    sides: {
      mine: "Mine against the computer",
      first: "The first player’s, in all games",
      second: "The second player’s, in all games",
    },
    /** @type {OfNumber} */
    games: (count) => `${some(count, "game")}.`,
    /** @type {(results: {won: number, drawn: number, lost: number}) => string} */
    results: ({ won, drawn, lost }) => `${won} won, ${drawn} drawn, ${lost} lost.`,
    /** @type {OfPlace} */
    judging: (done, total) => `Judging the games: ${done} of ${total}`,
    /** @type {OfNumber} */
    percent: (percent) => `${percent}%`,
    kept: "Moves that kept the result",
    /** @type {OfPlace} */
    overall: (percent, moves) => `Of ${some(moves, "move")} in won or drawn positions, ${percent}% kept the result.`,
    nothingToKeep: "No move was made in a position that is proven won or drawn.",
    /** @type {OfNumber} */
    unproven: (count) => `Left out, for want of a proof: ${some(count, "move")}.`,
    phases: { opening: "Opening", middle: "Middle game", end: "Ending" },
    trend: "Over time",
    tooFew: "That takes six games or more.",
    chart: "The share of moves that kept the result, by the numbers of the games.",
    directions: {
      improving: "You are improving: the later half of the games is clearly better than the earlier.",
      unclear: "No clear change yet: the two halves of the games differ no more than chance would make them.",
      declining: "The later half of the games is clearly worse than the earlier.",
    },
    themes: "Mistakes by theme",
    themeTitles: ["Allowed it", "Missed it"],
    noMistakes: "No mistake has a theme yet.",
    repeated: "Wrong more than once",
    noHabits: "No position went wrong twice.",
    /** @type {(moves: string, times: number, reached: number) => string} */
    habit: (moves, times, reached) => `Wrong ${times} times of ${reached}, with ${moves}.`,
    practise: "Practise",
    practiseAll: "Practise the latest mistakes",
  },
};
