// English: the frame of the app, the boards, Play and Tactics.

import { few, some } from "../phrases.js";

/** @import { Spec } from "../../state/spec.js" */
/** @import { OfMove, OfName, OfNumber } from "../phrases.js" */

/** @param {Spec} spec */
const pie = ({ swap }) => (swap === "yes" ? ", swap rule" : "");

/** @param {Spec} spec */
const grid = ({ columns, rows, connect }) => `${some(columns, "column")}, ${some(rows, "row")}, ${connect} in a row`;

/** @param {Spec} spec */
function kalah({ pits, seeds, capture, sowing, sweep }) {
  const landing = sowing === "avalanche" ? "avalanche sowing" : `${capture} capture`;
  return `${some(pits, "pit")} of ${some(seeds, "seed")}, ${landing}${sweep === "no" ? ", no final sweep" : ""}`;
}

export const play = {
  code: "en",
  language: "English",
  close: "Close",
  cancel: "Cancel",
  skip: "Skip to the page",
  navigation: "Pages",
  pages: { play: "Play", analyse: "Analyse", review: "Review", puzzles: "Puzzles", tactics: "Tactics", lab: "Lab" },
  games: { connect4: "Connect Four", popout: "PopOut", score4: "3D Connect Four", kalah: "Kalah", nim: "Nim" },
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
  /** @type {Record<Spec["name"], (spec: Spec) => string>} */
  details: {
    connect4: (spec) => grid(spec) + pie(spec),
    popout: grid,
    score4: () => "4 × 4 pegs, 4 high",
    kalah: (spec) => kalah(spec) + pie(spec),
    nim: ({ heaps, last, max }) => `${heaps}, the last match ${last}${max && `, at most ${max} a move`}`,
  },
  goals: {
    connect4: "Drop discs in turn. The first to make a line across, upwards or diagonally wins.",
    popout: "Connect Four, but instead of dropping a disc you may pop one of your own out of the bottom row.",
    score4: "Stack beads on sixteen pegs. The first to make a line of four in any direction wins.",
    kalah: "Sow the seeds of one pit. End in your store to move again, or in an empty pit of yours to capture.",
    nim: "Take matches from one heap at a time. The last match decides.",
  },
  state: {
    /** @type {OfName} */
    toMove: (name) => `${name} to move`,
    /** @type {OfName} */
    thinking: (name) => `${name} is thinking`,
    /** @type {OfName} */
    won: (name) => `${name} wins`,
    /** @type {(loser: string, winner: string) => string} */
    resigned: (loser, winner) => `${loser} resigns. ${winner} wins`,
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
  value: {
    sure: { win: "wins", draw: "draw", loss: "loses" },
    guess: { win: "better", draw: "equal", loss: "worse" },
    signs: {
      outcome: "▲ wins, ▼ loses",
      speed: "▲ wins, ▼ loses in so many moves, = draw",
      margin: "▲ wins, ▼ loses by so many seeds, = draw",
    },
    proven: "proven",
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
  newGame: {
    title: "New game",
    game: "Game",
    columns: "Columns",
    rows: "Rows",
    connect: "In a row",
    pits: "Pits",
    seeds: "Seeds",
    capture: "Capture",
    sowing: "Sowing",
    sweep: "Leftover seeds",
    swap: "Swap rule",
    heaps: "Heaps",
    last: "Last match",
    max: "Most a move",
    any: "any",
    options: {
      capture: { standard: "Standard", empty: "Also opposite an empty pit" },
      sowing: { standard: "Standard", avalanche: "Avalanche" },
      sweep: { yes: "Go to their row’s owner", no: "Count for nobody" },
      swap: { no: "Off", yes: "On" },
      last: { loses: "Loses", wins: "Wins" },
    },
    /** @type {OfNumber} */
    player: (number) => `Player ${number}`,
    starts: "Who starts",
    random: "Toss a coin",
    carryOn: "Carry on from the position on the board",
    start: "Start",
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
    winner: " wins",
    thought: "Thinking time for the last move",
    back: "Back to the game",
    behind: "This game has gone on in the meantime.",
    ended: "This game has ended.",
    variation: "This position is from a variation.",
    branches: "A move here starts a game of its own.",
    begin: {
      grid: "Click a column, or press its number.",
      cube: "Click a peg, or a free cell of a level.",
      pits: "Click a pit of your row to sow its seeds.",
      heaps: "Click a match to take it and all to its right.",
    },
    /** @type {OfName} */
    hinted: (move) => `Try ${move}, which has a star on the board.`,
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
    engine: "The engine could not be loaded, or has run out of memory. The first visit needs a connection.",
    retry: "Try again",
    /** @type {OfNumber} */
    status: (status) => `The server answered with status ${status}, and gave no reason that the app can read.`,
  },
};
