// A move that changed the outcome: what was better, the lines that show it, and a second try.

import * as api from "../api.js";
import { disc } from "../boards/scene.js";
import { h } from "../dom.js";
import { practise } from "../state/puzzles.js";
import { redraw } from "../state/redraw.js";
import { navigate } from "../state/route.js";
import { COMPUTER, HUMAN, other } from "../state/seats.js";
import * as session from "../state/session.js";
import { t } from "../text/index.js";
import { moveInWords } from "../text/study.js";
import { said, sideNames, valueInWords } from "../text/words.js";
import { button, failure, row } from "./controls.js";
import { rationale, titleOf } from "./why.js";

/** @import { View } from "../dom.js" */
/** @import { Node } from "../state/tree.js" */
/** @import { Judgement, Line, Player, Rationale, Value } from "../types.js" */
/** @import { Attempt } from "./controls.js" */

/** The opponent in a second try, where the game had no computer. */
const SPARRING = { ...COMPUTER, level: 10 };

/**
 * The line that was last stepped into, as the moves from the root, and what its button called it.
 * @type {{moves: string[], label: string} | null}
 */
let entered = null;
/**
 * The second try that could not be started.
 * @type {(Attempt & {from: Node}) | null}
 */
let failedTry = null;

/** What the line that is being stepped through is called, if a turning point has led into it. */
export const enteredLine = () =>
  String(entered?.moves) === String(session.place(session.game.tip).moves) && entered?.label;

/** @param {Judgement} judgement */
export const betterMove = ({ best, proven }) => (proven ? t.review.better : t.review.probablyBetter)(moveInWords(best));

/** @type {(text: string, value: Value) => View} */
function valued(text, value) {
  const { word, detail, tone, proven } = valueInWords(value, session.game.rules);
  return h(
    "span",
    null,
    text,
    " ",
    h("span.badge", { class: [tone, !proven && "estimated"] }, `${word} ${detail}`.trim()),
  );
}

/**
 * Plays on from before a move, in a game of its own.
 * @type {(before: Node, side: Player) => Promise<void>}
 */
async function tryAgain(before, side) {
  const opponent = session.game.seats[other(side)];
  const seats = { first: HUMAN, second: HUMAN, [other(side)]: opponent.kind === "human" ? SPARRING : opponent };
  failedTry = null;
  try {
    const board = await api.position(session.place(before));
    navigate("play");
    await session.start(board, seats);
  } catch (error) {
    failedTry = { from: before, error: /** @type {Error} */ (error), again: () => tryAgain(before, side) };
    redraw();
  }
}

/**
 * A button that steps into a line, and says whether that is proven or guessed. The line goes by that label, or by `name`.
 * @type {(line: Line | null, from: Node, labels: {proof: string, guess: string}, name?: string) => View | false}
 */
function lineButton(line, from, labels, name) {
  if (!line) return false;
  const [moves, label, kind] =
    "proof" in line ? [line.proof, labels.proof, "small"] : [line.guess, labels.guess, "small guessed"];
  const show = () => {
    entered = { moves: [...session.place(from).moves, ...moves], label: name ?? label };
    return session.follow(from, moves, 1);
  };
  return moves.length > 0 && button(label, show, { class: kind });
}

/**
 * Keeps the position before each of `mistakes` as a puzzle, and shows them in turn.
 * @type {(mistakes: Judgement[], line: Node[]) => Promise<void>}
 */
function retry(mistakes, line) {
  const places = mistakes.map(({ number }) => session.place(line[number - 1]));
  return session.enqueue(async () => {
    const boards = await Promise.all(places.map((place) => api.position(place)));
    practise(
      mistakes.map(({ player, best, best_value }, index) => {
        const outcome = /** @type {"win" | "draw"} */ (best_value.outcome);
        return { ...boards[index], to_move: player, outcome, better: best };
      }),
    );
    navigate("puzzles");
  });
}

/**
 * A button for each side that has made a proven mistake, where it is also proven what the best move would have kept.
 * @type {(points: Judgement[], line: Node[]) => View}
 */
export function retryButtons(points, line) {
  const offer = (/** @type {string[]} */ [side, name]) => {
    const mistakes = points.filter((it) => it.player === side && it.proven && it.best_value.outcome !== "unknown");
    return mistakes.length > 0 && button(t.puzzles.retry(name), () => retry(mistakes, line), { class: "small" });
  };
  return row(Object.entries(sideNames(session.game.rules)).map(offer));
}

/**
 * A reason of the move that was made in `before`, which unfolds, with a button that steps into its line.
 * @type {(judgement: Judgement, why: Rationale | null, before: Node, open: boolean) => View | null}
 */
function reason(judgement, why, before, open) {
  if (!why) return null;
  const [title, line] = [titleOf(judgement, why), { proof: [...why.line, ...why.finish] }];
  const step = lineButton(line, before, { proof: t.why.step, guess: "" }, title);
  return h("details", { open }, h("summary", null, title), rationale(session.game.rules, why, "", row(step)));
}

/** @type {(judgement: Judgement, line: Node[]) => View} */
export function turningPoint(judgement, line) {
  const { number, player, move, value, best, best_value, better, refutation, proven } = judgement;
  const [before, after] = [line[number - 1], line[number]];
  const [bestName, playedName] = [moveInWords(best), moveInWords(move)];
  // Perfect play shows a move to be better, or refutes one, only if the verdict itself is proven.
  const betterLabels = {
    proof: proven ? t.review.showBetter : t.review.bestPlayWith(bestName),
    guess: t.review.guessWith(bestName),
  };
  const answerLabels = {
    proof: proven ? t.review.showRefutation : t.review.bestPlayAfter(playedName),
    guess: t.review.guessAfter(playedName),
  };
  const title = [
    disc(player),
    t.review.point(number, sideNames(session.game.rules)[player]),
    !proven && ` (${t.value.estimated})`,
  ];
  return h(
    "li.turning-point",
    { class: session.game.node === after && "current" },
    h("h3", null, h("button", { type: "button", onclick: () => session.jumpTo(after) }, title)),
    h("p", null, valued(t.review.played(playedName), value), valued(betterMove(judgement), best_value)),
    judgement.difference && h("p", null, said(judgement.difference)),
    reason(judgement, judgement.why, before, session.game.node === after),
    reason(judgement, judgement.why_better, before, false),
    row(
      lineButton(better, before, betterLabels),
      lineButton(refutation, after, answerLabels),
      button(t.review.tryAgain, () => tryAgain(before, player), { class: "small" }),
    ),
    failedTry?.from === before && failure(failedTry),
  );
}
