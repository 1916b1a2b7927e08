// The JSON of the server's routes. `npm run types` generates the schemas from openapi.json.

/** @typedef {import("../../generated/api.js").components["schemas"]} Schemas */

/** @typedef {Schemas["Player"]} Player */
/** @typedef {Schemas["Layout"]} Layout */
/** @typedef {Schemas["Action"]} Action */
/** @typedef {Schemas["Board"]} Board */
/** @typedef {Schemas["HeuristicOffer"]} Heuristic */
/** @typedef {Schemas["Offer"]} Rules */
/** @typedef {Schemas["Value"]} Value */
/** @typedef {Schemas["Choice"]} Choice */
/** @typedef {Schemas["Lesson"]} Lesson */
/** @typedef {Schemas["Learning"]} Learning */
/** @typedef {Schemas["Point"]} Point */
/** @typedef {Schemas["NimSum"]} NimSum */
/** @typedef {Schemas["Reasons"]} Reasons */
/** @typedef {Schemas["Sentence"]} Sentence */
/** @typedef {Schemas["Rationale"]} Rationale */
/** @typedef {Schemas["Summary"]} Summary */
/** @typedef {Schemas["Mistake"]} Mistake */
/** @typedef {Schemas["Unit"]} Unit */
/** @typedef {Schemas["Exercise"]} Exercise */
/** @typedef {Schemas["Card"]} Card */
/** @typedef {Schemas["Drill"]} Drill */
/** @typedef {Schemas["DrillLine"]} DrillLine */
/** @typedef {Schemas["Prompt"]} Prompt */
/** @typedef {Schemas["Mastery"]} Mastery */
/** @typedef {Schemas["Scenario"]} Scenario */
/** @typedef {Schemas["Failure"]} Failure */
/** @typedef {Schemas["Trial"]} Trial */
/** @typedef {Schemas["Puzzle"]} Puzzle */
/** @typedef {Schemas["Theme"]} Theme */
/** @typedef {Schemas["TreeNode"]} Visit */
/** @typedef {Schemas["Tree"]} Tree */
/** @typedef {Schemas["Term"]} Term */
/** @typedef {Schemas["Explanation"]} Explanation */

/** @typedef {{status: number, answer: any, isBusy?: boolean}} Reply A busy server is worth asking again in a moment. */
/** @typedef {(route: string, body?: object, signal?: AbortSignal) => Promise<Reply>} Transport */

/** @typedef {number[]} Cell A stack and a level. */
/** @typedef {{game?: string, position?: string, moves?: string[]}} Place */
/** @typedef {Extract<Layout, {kind: "grid"}>} Grid */
/** @typedef {Extract<Layout, {kind: "cube"}>} Cube */
/** @typedef {Extract<Layout, {kind: "pits"}>} Pits */
/** @typedef {Extract<Layout, {kind: "heaps"}>} Heaps */

// The app asks for these only in a game that goes on.
/** @typedef {Extract<Schemas["Analysis"], {status: "ongoing"}>} Analysis */
/** @typedef {Extract<Schemas["Report"], {status: "ongoing"}>} Report */
/** @typedef {Pick<Report, "value" | "bound">} Bounded */

/** @typedef {Schemas["Line"]} SentLine How the server writes a line. Pages never see this form. */
/** @typedef {{proof: string[]}} ProvenLine */
/** @typedef {{guess: string[]}} GuessedLine */
/** @typedef {ProvenLine | GuessedLine} Line They share no field, so neither can be shown as the other. */
/**
 * @template [Play=Line]
 * @typedef {Omit<Schemas["Judgement"], "better" | "refutation"> & {better: Play | null, refutation: Play | null}} Judgement
 */
/**
 * @template [Play=Line]
 * @typedef {Pick<Schemas["Review"], "decided_at" | "decision" | "estimated"> & {moves: Judgement<Play>[]}} Review
 */

export {};
