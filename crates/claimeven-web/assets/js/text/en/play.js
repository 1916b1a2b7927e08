// English: the frame of the app, the boards, Play and Tactics.

import { few, some } from "../phrases.js";

/** @import { OfMove, OfName, OfNumber, OfPlace } from "../phrases.js" */

export const play = {
  code: "en",
  language: "English",
  close: "Close",
  cancel: "Cancel",
  skip: "Skip to the page",
  navigation: "Pages",
  pages: {
    play: "Play",
    analyse: "Analyse",
    review: "Review",
    learn: "Learn",
    report: "My games",
    puzzles: "Puzzles",
    classroom: "Classroom",
    tactics: "Tactics",
    lab: "Lab",
  },
  /**
   * The pages that would otherwise have the name of their tab.
   * @type {Record<string, string | undefined>}
   */
  firstPages: { analyse: "Board", learn: "Lessons" },
  /** @type {Record<string, string | undefined>} */
  algorithms: {
    minimax: "Minimax",
    "alpha-beta": "Alpha-beta",
    pvs: "PVS",
    mtdf: "MTD(f)",
    negacstar: "NegaC*",
    mcts: "MCTS",
    "zero-window": "Zero-window",
    "proof-number": "Proof-number",
  },
  sides: { red: "Red", yellow: "Yellow", blue: "Blue", south: "South", north: "North" },
  state: {
    /** @type {OfName} */
    toMove: (name) => `${name} to move`,
    /** @type {OfName} */
    thinking: (name) => `${name} is thinking`,
    /** @type {OfName} */
    won: (name) => `${name} wins`,
    /** @type {OfName} */
    resigned: (name) => `${name} resigns.`,
    /** @type {(result: string, own: number, others: number) => string} */
    withStores: (result, own, others) => `${result}, ${own}\u00a0to\u00a0${others}`,
    youWin: "You win",
    youLose: "You lose",
    sowing: "Sowing",
    yourTurn: "Your turn",
    unfinished: "Unfinished",
    drawn: "Draw",
    draws: {
      full_board: "Draw: the board is full",
      repetition: "Draw: the same position came up three times",
      claimed: "Draw: claimed on a full board",
      even_stores: "Draw: the stores are equal",
    },
  },
  did: {
    /** @type {OfMove} */
    drop: (name, column) => `${name} played column ${column}.`,
    /** @type {OfMove} */
    pop: (name, column) => `${name} popped column ${column}.`,
    /** @type {OfMove} */
    draw: (name) => `${name} claimed a draw.`,
    /** @type {OfMove} */
    swap: (name) => `${name} swapped, and took over the side that began.`,
    /** @type {OfMove} */
    sow: (name, pit) => `${name} sowed pit ${pit}.`,
    /** @type {OfMove} */
    take: (name, heap, count) => `${name} took ${some(count, "match", "matches")} from heap ${heap}.`,
    /** @type {(name: string, peg: string) => string} */
    peg: (name, peg) => `${name} played peg ${peg}.`,
    /** @type {OfName} */
    again: (name) => `The last seed fell in the store, so ${name} gets an extra turn.`,
    /** @type {(name: string, seeds: number) => string} */
    captured: (name, seeds) => `The last seed fell in an empty pit, so ${name} captured ${some(seeds, "seed")}.`,
  },
  hints: {
    /** @type {OfPlace} */
    drop: (column) => `Try column ${column}.`,
    /** @type {OfPlace} */
    pop: (column) => `Try popping column ${column}.`,
    /** @type {OfPlace} */
    draw: () => "Claim the draw.",
    /** @type {OfPlace} */
    swap: () => "Try swapping sides.",
    /** @type {OfPlace} */
    sow: (pit) => `Try pit ${pit}.`,
    /** @type {OfPlace} */
    take: (heap, count) => `Take ${some(count, "match", "matches")} from heap ${heap}.`,
    /** @type {OfName} */
    peg: (peg) => `Try peg ${peg}.`,
    guess: "That is a good guess, and not proven.",
    wins: "That is proven to win, though another move may be better still.",
  },
  value: {
    sure: { win: "wins", draw: "draw", loss: "loses" },
    guess: { win: "better", draw: "equal", loss: "worse" },
    signs: {
      outcome: "▲ wins, ▼ loses",
      speed: "▲ wins, ▼ loses in so many moves, = draw",
      margin: "▲ wins, ▼ loses by so many seeds, = draw",
    },
    proven: "proven",
    fromBook: "proven with the book",
    estimated: "estimated",
    /** @type {(win: number, draw: number, loss: number) => string} */
    chances: (win, draw, loss) => `win ${win}%, draw ${draw}%, loss ${loss}%`,
    /** @type {(name: string, percent: number) => string} */
    share: (name, percent) => `${name} ${percent}%`,
    chancesTitle: "Chances with perfect play",
    noLoss: "; it cannot lose",
    noWin: "; it cannot win",
    /** @type {OfNumber} */
    in: (moves) => `in ${moves}`,
    /** @type {OfNumber} */
    within: (moves) => `in ≤${moves}`,
    /** @type {OfNumber} */
    by: (seeds) => `by ${seeds}`,
    /** @type {OfNumber} */
    byAtLeast: (seeds) => `by ≥${seeds}`,
    /** @type {(name: string, detail: string) => string} */
    wins: (name, detail) => `${name} wins ${detail}`,
    /** @type {OfName} */
    leads: (name) => `${name} stands better`,
    drawn: "A draw with best play",
    balanced: "About equal",
  },
  board: {
    name: "Board",
    best: "best move",
    empty: "empty",
    popShort: "Pop",
    draw: "Claim a draw",
    swap: "Swap: take over the side that began",
    turn: "Turn",
    tilt: "Tilt",
    views: { solid: "3D", flat: "Levels" },
    /** @type {OfName} */
    fromBottom: (pieces) => `From the bottom: ${pieces}`,
    /** @type {OfName} */
    picture: (position) => `The board after ${position}`,
    /** @type {OfNumber} */
    column: (column) => `Column ${column}`,
    /** @type {OfNumber} */
    pop: (column) => `Pop column ${column}`,
    /** @type {(column: number, row: number) => string} */
    cell: (column, row) => `Column ${column}, row ${row}`,
    /** @type {OfName} */
    peg: (peg) => `Peg ${peg}`,
    /** @type {OfNumber} */
    level: (level) => `Level ${level}`,
    /** @type {OfMove} */
    pit: (name, pit, seeds) => `${name}, pit ${pit}: ${some(seeds, "seed")}`,
    /** @type {(name: string, seeds: number) => string} */
    store: (name, seeds) => `${name}, store: ${some(seeds, "seed")}`,
    /** @type {OfNumber} */
    heap: (heap) => `Heap ${heap}`,
    /** @type {(count: number, held: number, heap: number) => string} */
    take: (count, held, heap) => `Take ${count} of ${held} from heap ${heap}`,
  },
  play: {
    undo: "Undo",
    redo: "Redo",
    hint: "Hint",
    best: "Play best",
    pause: "Pause",
    resume: "Resume",
    step: "Step",
    letMove: "Let the computer move",
    rematch: "Rematch",
    swap: "Swap sides",
    values: "Show the value of every move",
    decision: "Deciding move",
    score: "Score: ",
    thought: "Thinking time for the last move",
    back: "Back to the game",
    behind: "This game has gone on in the meantime.",
    ended: "This game has ended.",
    earlier: "This is an earlier position of the game.",
    variation: "This position is from a variation.",
    branches: "A move here starts a game of its own.",
    begin: {
      grid: "Choose a column to drop your disc.",
      cube: "Choose a peg to stack your bead on.",
      pits: "Choose a pit of your row to sow its seeds.",
      heaps: "Choose a match to take it and all to its right.",
    },
    /** @type {OfNumber} */
    nextLevel: (level) => `Try level ${level}`,
    /** @type {OfNumber} */
    draws: (count) => `, and ${some(count, "draw")}`,
  },
  memory: {
    title: "The learner’s memory",
    empty: "Beat it, and it will remember what went wrong.",
    avoids: "Avoids (heap:count)",
    forget: "Forget everything",
    /** @type {OfNumber} */
    count: (count) => some(count, "lesson"),
    /** @type {OfNumber} */
    fresh: (count) => `, ${count} new from this game`,
  },
  moves: {
    title: "Moves",
    none: "No moves yet.",
    swap: "swap",
    /** @type {OfNumber} */
    pop: (column) => `pop ${column}`,
    /** @type {OfPlace} */
    take: (heap, count) => `${count} from heap ${heap}`,
    first: "To the start",
    back: "One move back",
    forward: "One move on",
    last: "To the end",
    promote: "Make main line",
    prune: "Delete from here",
    /** @type {(number: number, name: string, move: string) => string} */
    label: (number, name, move) => `Move ${number}, ${name} ${move}`,
  },
  analyse: {
    searching: "searching",
    deeper: "Search deeper",
    stop: "Stop",
    perfect: "Best play",
    likely: "Likely best",
    turn: "The whole turn",
    likelyTurn: "The whole turn, by estimate",
  },
  tactics: {
    about: "Does a player see it? Each scenario is played out against the best defence.",
    player: "Player",
    run: "Run all",
    stop: "Stop",
    running: "playing",
    passed: "Pass",
    failed: "Fail",
    start: "Start",
    add: "Add a scenario",
    untitled: "New scenario",
    reset: "Restore the standard five",
    save: "Save",
    remove: "Delete",
    fields: {
      name: "Name",
      game: "Game",
      position: "Position",
      play: "First moves that pass",
      goal: "Goal",
      plies: "Plies",
    },
    goals: { win_in: "Win within", survive: "Survive for", none: "Only the first move" },
    failures: { wrong_move: "Wrong move", no_win: "No win in time", lost: "Lost", resigned: "Resigned" },
    faults: {
      over: "The game is over in this position, so there is no move to find.",
      aimless: "Name the first moves that pass, or choose a goal.",
      /** @type {(moves: string[], legal: string[]) => string} */
      illegal: (moves, legal) => `Not a legal move here: ${moves.join(", ")}. The legal moves are ${few(legal)}.`,
    },
    /**
     * The standard scenarios' names, by their English ones.
     * @type {Record<string, string>}
     */
    standard: {},
    /** @type {OfName} */
    edit: (name) => `Edit: ${name}`,
    /** @type {(moves: string[]) => string} */
    play: (moves) => `Play ${moves.join(" or ")}.`,
    /** @type {OfNumber} */
    winIn: (plies) => `Win in ${some(plies, "ply", "plies")}.`,
    /** @type {OfNumber} */
    survive: (plies) => `Survive ${some(plies, "ply", "plies")}.`,
    /** @type {(passed: number, all: number, time: string) => string} */
    total: (passed, all, time) => `${passed} of ${all} passed in ${time}`,
    /** @type {OfNumber} */
    unplayed: (count) => `, ${count} not played`,
    /** @type {OfNumber} */
    unproven: (count) => `Not proven: ${some(count, "move")} of the defence or the player rested on estimates.`,
  },
  settings: {
    title: "Settings",
    language: "Language",
    theme: "Theme",
    themes: { auto: "As the system", light: "Light", dark: "Dark" },
    sound: "Sounds",
    contrast: "High contrast, in red and blue",
    calm: "Reduce motion",
    shortcuts: "Single keys work outside the board too",
    keyboard: "Keyboard",
    keys: [
      ["← → ↑ ↓", "On the board: move the cursor. Elsewhere: step through the game"],
      ["Enter, Space", "Play at the cursor"],
      ["1 – 9", "Play a column or pit, or go to a heap or rank"],
      ["Shift 1 – 9", "Pop a column"],
      ["a – d", "Go to a file of the 3D board"],
      ["u, r", "Undo, redo"],
      ["h, m", "Hint, play the best move"],
      ["n", "New game"],
      ["Esc", "Leave the board"],
    ],
  },
  errors: {
    refused: "That does not work:",
    unreachable: "The server does not answer. Is claimeven serve still running?",
    engine:
      "The engine or one of its files could not be loaded, or memory has run out. The first visit needs a connection.",
    retry: "Try again",
    /** @type {OfNumber} */
    status: (status) => `The server answered with status ${status}, and gave no reason that the app can read.`,
  },
};
