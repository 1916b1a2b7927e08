// English: players, the board editor, reasons, Review and the Lab.

import { some } from "../phrases.js";
import { terms } from "./terms.js";

/** @import { OfName, OfNumber } from "../phrases.js" */

/** @typedef {(number: number, result: string) => string} OfDecision */

export const study = {
  terms,
  /** @type {(min: string, max: string) => string} */
  notWhole: (min, max) => `Enter a whole number from ${min} to ${max}.`,
  seat: {
    kinds: {
      human: "Human",
      level: "Computer",
      perfect: "Perfect computer",
      random: "Random mover",
      custom: "Custom algorithm",
      learner: "Learning player",
    },
    you: "You",
    names: { human: "Human", perfect: "Perfect", random: "Random", learner: "Learner" },
    notes: {
      perfect: "Perfect wherever ten seconds solve the position. Elsewhere it plays its best estimate.",
      learner: "It starts out knowing nothing, and never repeats a mistake.",
    },
    /** @type {OfNumber} */
    levelName: (level) => `Level ${level}`,
    /** @type {(level: number, top: number) => string} */
    level: (level, top) => `Level ${level} of ${top}`,
    /** @type {(algorithm: string, depth: number) => string} */
    customName: (algorithm, depth) => `${algorithm}, depth ${depth}`,
    algorithm: "Algorithm",
    depth: "Depth",
    heuristic: "Heuristic",
    weights: "Weights",
    reset: "Restore the usual values",
  },
  heuristics: {
    cells: "Cells: a value for each",
    groups: "Groups: unbroken runs",
    features: "Features: open twos and threes",
    lines: "Lines that can still be won",
    seeds: "Seeds, extra turns and captures",
    stores: "Stores alone",
    playouts: "Random playouts",
    none: "None",
  },
  position: {
    title: "Position",
    current: "This position as text",
    paste: "Paste moves, a board or a link",
    load: "Load",
    /** @type {(mark: string, side: string) => string} */
    moverMark: (mark, side) => `The side marked ${mark} on your board is to move. Here it is ${side}.`,
  },
  editor: {
    title: "Edit the board",
    brush: "Place",
    erase: "Nothing",
    mover: "To move",
    store: "Store",
    legal: "This is a legal position.",
    use: "Use it",
    clear: "Clear",
    addHeap: "Add a heap",
    removeHeap: "Remove the last heap",
    /** @type {OfNumber} */
    pit: (pit) => `Pit ${pit}`,
  },
  reasons: {
    title: "Reasons",
    none: "Nothing stands out.",
    threats: "Threats",
    forced: "Forced line",
    followUp: "Follow-up proof",
    legend: { threat: "threat", step: "forced line", claim: "who gets the cell", key: "deciding cell" },
    parity: { odd: "odd", even: "even" },
    /** @type {(column: number, row: number) => string} */
    cell: (column, row) => `column ${column}, row ${row}`,
    /** @type {(peg: string, level: number) => string} */
    bead: (peg, level) => `peg ${peg}, level ${level}`,
    /** @type {(number: number, cell: string) => string} */
    step: (number, cell) => `Forced move ${number}: ${cell}`,
    /** @type {(name: string, cell: string) => string} */
    gets: (name, cell) => `${name} gets ${cell}`,
    /** @type {OfName} */
    shared: (cell) => `Shared: ${cell} is answered with another shared cell`,
    claims: "The small discs show who gets each cell, if the game lasts that long.",
    count: "Count",
    sum: "Sum",
  },
  review: {
    nothing: "There are no moves to review yet. Play a game, or paste one.",
    paste: "Paste a game",
    verdicts: { best: "best", slower: "slower", outcome_changing: "outcome-changing" },
    worse: "worse",
    points: "Turning points",
    noPoints: "No move changed the outcome.",
    noPointsFound: "None was found, but the estimated moves may hide one.",
    judging: "Judging the moves…",
    provingMore: "Looking for more proofs…",
    undecided: "The outcome is not proven, so no move is known to have decided the game.",
    draw: "a proven draw",
    /** @type {OfName} */
    winFor: (name) => `a proven win for ${name}`,
    /** @type {Record<"mistake" | "start" | "unknown", OfDecision>} */
    decided: {
      mistake: (number, result) => `Move ${number} decided the game: from there on it is ${result}.`,
      start: (_, result) => `The game is ${result} from its start.`,
      unknown: (number, result) => `From move ${number} on the game is ${result}. It was decided there or earlier.`,
    },
    /** @type {(first: number, last: number) => string} */
    stretch: (first, last) => `${first} to ${last}`,
    /** @type {(moves: string, isOne: boolean) => string} */
    onlyEstimated: (moves, isOne) =>
      isOne
        ? `Move ${moves} is only estimated: it may have changed the outcome.`
        : `Moves ${moves} are only estimated: any of them may have changed the outcome.`,
    /** @type {OfNumber} */
    showMove: (number) => `Show move ${number}`,
    /** @type {OfNumber} */
    guessedCount: (count) => `(${count} estimated)`,
    /** @type {OfName} */
    bestPlayWith: (move) => `Best play with ${move}`,
    /** @type {OfName} */
    bestPlayAfter: (move) => `Best play after ${move}`,
    /** @type {OfName} */
    guessWith: (move) => `Guessed play with ${move}`,
    /** @type {OfName} */
    guessAfter: (move) => `Guessed play after ${move}`,
    showBetter: "Better line",
    showRefutation: "Refutation",
    tryAgain: "Try again from here",
    back: "Back to the game",
    deeper: "Look longer at the estimated moves",
    stepThrough: "Step through the game, or choose a move in the graph.",
    sideLine: "A variation",
    decisive: "This move decided the game.",
    /** @type {(number: number, name: string) => string} */
    point: (number, name) => `Move ${number}, by ${name}`,
    /** @type {OfName} */
    played: (move) => `Played ${move}`,
    /** @type {OfName} */
    better: (move) => `Better was ${move}`,
    /** @type {OfName} */
    probablyBetter: (move) => `Probably better was ${move}`,
    /** @type {OfName} */
    ahead: (name) => `Good for ${name}`,
    /** @type {OfName} */
    graph: (turns) =>
      `A graph of the game. ${turns ? `It turns at these moves: ${turns}.` : "No turning point is marked."}`,
  },
  lab: {
    terms: "Heuristic terms",
    termTitles: ["Term", "Points"],
    noTerms: "It finds nothing to count here.",
    compare: "Algorithms side by side",
    results: "Results",
    titles: ["Algorithm", "Move", "Value", "Nodes", "Cut-offs", "Table hits", "Time", "Ending"],
    simulations: "MCTS simulations",
    table: "Transposition table",
    ordering: "Move ordering",
    tree: "Search tree",
    treeNote:
      "Each value is for the side to move at that node. α and β are the ends of its window. The number after a win or a loss tells how soon it comes: win+3 is sooner than win+2.",
    compareNote:
      "Minimax never uses the table or the ordering. MCTS and proof-number search use no heuristic. A search ends after 3 seconds at most.",
    proofNote:
      "Proof-number search counts a position at the depth limit as level, or in Mancala by its stores. Such a value proves nothing.",
    nothingProven: "nothing proven",
    stop: "Stop",
    carryOn: "Carry on",
    notRun: "Stopped before it was done",
    decided: "The game is over, so a search would take its result instead.",
    countedElsewhere: "Part of a run or line that is counted on its first cell",
    /** @type {OfName} */
    onBoard: (points) => `The numbers on the board add up to ${points}.`,
    /** @type {OfName} */
    offBoard: (points) => `The terms that are not drawn add ${points}.`,
    /** @type {(total: string, value: string) => string} */
    held: (total, value) => `${total}, held at ${value}`,
    /** @type {OfName} */
    score: (score) => `final score ${score}`,
    /** @type {(proof: string, disproof: string) => string} */
    proofNumbers: (proof, disproof) => `proof number ${proof}, disproof number ${disproof}`,
    truncated: "The deepest nodes are left out.",
    root: "Root",
    over: "The game is over. Step back to search a position.",
    outcomes: { win: "win", draw: "draw", loss: "loss" },
    endings: {
      found: "forced result",
      cut_off: "limit reached",
      exhausted: "exhausted",
      stopped: "out of time",
      out_of_memory: "out of memory",
    },
    reasons: { over: "game over", horizon: "heuristic", table: "table", rule: "rule", cut_off: "cut-off" },
    /** @type {OfName} */
    valueFor: (name) => `Value for ${name}`,
    /** @type {OfNumber} */
    pass: (number) => `Pass ${number}`,
    /** @type {(count: string, isOne: boolean) => string} */
    visits: (count, isOne) => `${count} ${isOne ? "visit" : "visits"}`,
    /** @type {OfNumber} */
    pruned: (count) => `${some(count, "move")} cut off`,
  },
};
