// Drilling an opening: the engine chooses a line, the opponent's moves play themselves, and the user makes the others.

import * as api from "../api.js";
import { want } from "./requests.js";
import { readJudgement } from "./review.js";
import { isCalm } from "./settings.js";
import { supply } from "./supply.js";
import { cards, recordAnswer } from "./training.js";

/** @import { Drill, DrillLine, Judgement, Player } from "../types.js" */
/** @import { Request } from "./requests.js" */

/** @typedef {{game: string, side: Player, length: number}} Opening `length` counts the side's moves. */

/** @type {Opening[]} */
export const OPENINGS = [
  { game: "connect4:7x6", side: "first", length: 5 },
  { game: "connect4:7x6", side: "second", length: 4 },
  { game: "kalah:6x4", side: "first", length: 4 },
];

const BUILDING_TIME = 30_000;
const JUDGING_TIME = 2000;
/** Each move that plays itself waits this long. */
const PAUSE = 550;
/** The most cards that fit in a request. Those with the shortest positions are sent, since the repertoire's are among them. */
const MOST_CARDS = 1000;

/** @param {Opening} opening */
export const cardsOf = ({ game }) => cards.all().filter((card) => card.game === game);

/**
 * The openings that the engine has built, and so answers about at once.
 * @type {Set<Opening>}
 */
const built = new Set();

/**
 * How much of an opening is learnt, and the line to play next.
 * @type {(opening: Opening, round: number) => Request<Drill>}
 */
export function standing(opening, round) {
  const own = cardsOf(opening).sort((one, other) => one.position.length - other.position.length);
  const changes = own.reduce((sum, { last }) => sum + last, 0);
  return want(["drill", opening, round, changes, supply.edition], async (signal) => {
    const asked = { ...opening, cards: own.slice(0, MOST_CARDS), now: Date.now(), time_ms: BUILDING_TIME };
    // On the site, ending a request makes the engine forget what it has built.
    const found = await api.drill(asked, built.has(opening) ? undefined : signal);
    built.add(opening);
    return found;
  });
}

let runs = 0;

/** One line of an opening, as it is being played. */
export class Run {
  /** How many of the line's moves are on the board. */
  shown = 0;
  /**
   * A move that is not the repertoire's. It stays until it is taken back.
   * @type {string | null}
   */
  tried = null;
  /** Whether the user has gone wrong at this position, or has asked for the move. */
  #isHelped = false;
  #id = (runs += 1);

  /**
   * @param {Opening} opening
   * @param {DrillLine} line
   */
  constructor(opening, line) {
    this.opening = opening;
    this.line = line;
  }

  /** The position that is on the board. */
  get place() {
    const moves = [...this.line.moves.slice(0, this.shown), ...(this.tried ? [this.tried] : [])];
    return { game: this.opening.game, moves };
  }

  /** What the user is being asked, if anything. */
  get prompt() {
    return this.line.prompts.find(({ ply }) => ply === this.shown);
  }

  get isTold() {
    return this.#isHelped || Boolean(this.prompt?.new);
  }

  get isDone() {
    return this.shown === this.line.moves.length;
  }

  /** @param {string} move */
  play(move) {
    const { prompt } = this;
    if (!prompt || this.tried) return;
    if (!prompt.right.includes(move)) {
      this.tried = move;
      this.tell();
      return;
    }
    void recordAnswer(this.opening.game, prompt, !this.isTold);
    this.#isHelped = false;
    this.shown += 1;
  }

  /** Shows the move. The miss is kept at once, so that leaving the page does not undo it. */
  tell() {
    if (this.prompt && !this.isTold) void recordAnswer(this.opening.game, this.prompt, false);
    this.#isHelped = true;
  }

  takeBack() {
    this.tried = null;
  }

  /** Plays the next move after a pause, unless it is the user's. Tells whether it has. */
  advance() {
    if (this.prompt || this.isDone) return false;
    const pause = want(["pause", this.#id, this.shown], () => api.sleep(isCalm() ? 0 : PAUSE));
    if (!pause.pending) this.shown += 1;
    return !pause.pending;
  }

  /**
   * What the move that was tried is worth.
   * @returns {Request<Judgement> | null}
   */
  judgement() {
    const { place, tried } = this;
    const judge = (/** @type {AbortSignal} */ signal) => api.judge({ ...place, time_ms: JUDGING_TIME }, signal);
    return tried ? want(["mistake", place], (signal) => judge(signal).then(readJudgement)) : null;
  }
}
