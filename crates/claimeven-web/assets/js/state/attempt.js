// One try at a puzzle: the player's moves, the defence's answers, and what is wrong with a move that fails.

import * as api from "../api.js";
import { want } from "./requests.js";
import { readJudgement } from "./review.js";
import { isCalm } from "./settings.js";
import { infoOf } from "./spec.js";

/** @import { Board, Judgement } from "../types.js" */
/** @import { Puzzle } from "./puzzles.js" */
/** @import { Request } from "./requests.js" */

const SEARCH_TIME = 5000;
/** The defence waits this long, so that its move can be told from the player's. */
const PAUSE = 500;

export class Attempt {
  /**
   * The good moves so far, and the answers to them.
   * @type {string[]}
   */
  moves = [];
  /**
   * A move that is not the solution's. It stays until it is accepted or taken back.
   * @type {{move: string, judgement?: Judgement, fault?: "wrong" | "slower" | "unproven"} | null}
   */
  tried = null;
  /** How many moves of the refutation, or of the solution, are on the board. */
  shown = 0;
  /** @type {"open" | "solved" | "revealed"} */
  state = "open";

  #record;

  /**
   * @param {Puzzle} puzzle one with no solution is played to the end of the game
   * @param {(event: "mistake" | "solved") => unknown} record
   */
  constructor(puzzle, record) {
    this.puzzle = puzzle;
    this.#record = record;
  }

  get #isOpenEnded() {
    return this.puzzle.solution.length === 0;
  }

  /** @param {string[]} moves */
  #place(moves) {
    return { game: this.puzzle.game, position: this.puzzle.position, moves };
  }

  /** The line that can be stepped through: the solution, or what follows the move that failed. */
  get line() {
    const refutation = this.tried?.judgement?.refutation;
    if (this.state === "revealed") return this.puzzle.solution;
    return !refutation ? [] : "proof" in refutation ? refutation.proof : refutation.guess;
  }

  /** The position that is on the board. */
  get place() {
    return this.#place([...this.moves, ...(this.tried ? [this.tried.move] : []), ...this.line.slice(0, this.shown)]);
  }

  /** The solution's next move, unless play has left it. */
  get #expected() {
    const { solution } = this.puzzle;
    return this.moves.every((move, index) => move === solution[index]) ? solution.at(this.moves.length) : undefined;
  }

  /** @param {string} move */
  play(move) {
    if (move === this.#expected) this.moves.push(move);
    else this.tried = { move };
  }

  takeBack() {
    [this.tried, this.shown] = [null, 0];
  }

  reveal() {
    this.#record("mistake");
    Object.assign(this, { moves: [], tried: null, shown: 1, state: "revealed" });
  }

  /**
   * Does whatever is due on `board`, and gives the request that this waits for.
   * @param {Board} board that of `place`
   * @returns {Request<unknown> | null}
   */
  advance(board) {
    if (this.state !== "open" || this.tried?.fault) return null;
    if (this.tried) return this.#judge(this.tried);
    if (!board.to_move || (!this.#isOpenEnded && this.moves.length >= this.puzzle.solution.length)) {
      this.state = "solved";
      this.#record("solved");
      return null;
    }
    return board.to_move === this.puzzle.to_move ? null : this.#defend();
  }

  /** @param {NonNullable<Attempt["tried"]>} tried */
  #judge(tried) {
    const { place } = this;
    const request = want(["judge", place], (signal) => api.judge({ ...place, time_ms: SEARCH_TIME }, signal));
    if (!request.value) return request;
    const { value, verdict, proven } = (tried.judgement = readJudgement(request.value));
    const isFirst = this.moves.length === 0;
    // A later move of a quick win has to be as quick. Elsewhere the outcome is all that is asked for.
    const isSlower =
      verdict === "slower" && !isFirst && !this.#isOpenEnded && infoOf(this.puzzle.game).scoring === "speed";
    if (value.outcome === this.puzzle.outcome && !isSlower) {
      this.moves.push(tried.move);
      this.tried = null;
    } else if (value.outcome === this.puzzle.outcome) {
      tried.fault = "slower";
    } else {
      const isWrong = value.outcome !== "unknown" || proven || (isFirst && this.puzzle.difficulty !== null);
      tried.fault = isWrong ? "wrong" : "unproven";
      if (isWrong) this.#record("mistake");
    }
    return request;
  }

  /** The defence plays perfectly, and so holds out as long as it can. */
  #defend() {
    const [{ place }, expected] = [this, this.#expected];
    const request = want(["defence", place], async (signal) => {
      const best = expected ?? api.analyze({ ...place, time_ms: SEARCH_TIME }, signal).then(({ best }) => best);
      return (await Promise.all([best, api.sleep(isCalm() ? 0 : PAUSE)]))[0];
    });
    if (request.value) this.moves.push(request.value);
    return request;
  }
}
