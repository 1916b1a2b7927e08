// A game judged move by move, with its graph and its turning points.

import * as api from "../api.js";
import { boardView } from "../boards/index.js";
import { disc } from "../boards/scene.js";
import { h } from "../dom.js";
import { button, card, failure, quiet, row, spinner, table } from "../parts/controls.js";
import { graph } from "../parts/graph.js";
import { moveButton, moveList, stepper } from "../parts/moves.js";
import { reasonMarks, reasonsCard } from "../parts/reasons.js";
import { headline, legend, scene, stage, values } from "../parts/stage.js";
import { notify } from "../state/notice.js";
import { judgements, reviewedLine } from "../state/review.js";
import { navigate } from "../state/route.js";
import { COMPUTER, HUMAN } from "../state/seats.js";
import * as session from "../state/session.js";
import { path } from "../state/tree.js";
import { t } from "../text/index.js";
import { other, sideNames, valueInWords } from "../text/words.js";

/** @import { View } from "../dom.js" */
/** @import { Page } from "../main.js" */
/** @import { Node } from "../state/tree.js" */
/** @import { Judgement, Player, Value } from "../types.js" */

const SIGNS = { best: "✓", slower: "?!", outcome_changing: "??" };
const VERDICTS = /** @type {Judgement["verdict"][]} */ (Object.keys(SIGNS));
/** The opponent in a second try, where the game had no computer. */
const SPARRING = { ...COMPUTER, level: 10 };

/** @param {Player} side */
const nameOf = (side) => sideNames(session.game.rules)[side];

/** @param {Judgement} judgement */
const verdictLabel = ({ verdict, proven }) => t.review.verdicts[verdict] + (proven ? "" : ` (${t.value.estimated})`);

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
  try {
    const board = await api.position(session.place(before));
    navigate("play");
    await session.start(board, seats);
  } catch (error) {
    notify({ kind: "error", error: /** @type {Error} */ (error) });
  }
}

/** @type {(judgement: Judgement, line: Node[]) => View} */
function turningPoint({ number, player, move, value, best, best_value, better, refutation, proven }, line) {
  const [before, after] = [line[number - 1], line[number]];
  /** @type {(label: string, from: Node, moves?: string[]) => View | false} */
  const show = (label, from, moves = []) =>
    moves.length > 0 && button(label, () => session.follow(from, moves, 1), { class: "small" });
  const title = [disc(player), t.review.point(number, nameOf(player)), !proven && ` (${t.value.estimated})`];
  return h(
    "li.turning-point",
    { class: session.game.node === after && "current" },
    h("h3", null, h("button", { type: "button", onclick: () => session.go(() => after) }, title)),
    h("p", null, valued(t.review.played(move), value), valued(t.review.better(best), best_value)),
    row(
      show(t.review.showBetter, before, better?.moves),
      show(t.review.showRefutation, after, refutation?.moves),
      button(t.review.tryAgain, () => tryAgain(before, player), { class: "small" }),
    ),
  );
}

/** @param {Judgement[]} judged */
function tally(judged) {
  const line = (/** @type {Player} */ side) => [
    [disc(side), " ", nameOf(side)],
    ...VERDICTS.map((verdict) => judged.filter((it) => it.player === side && it.verdict === verdict).length),
  ];
  const titles = VERDICTS.map((verdict) => [h(`b.${verdict}`, null, SIGNS[verdict]), " ", t.review.verdicts[verdict]]);
  return table("tally", ["", ...titles], [line("first"), line("second")]);
}

/**
 * What the move on the board was worth, or the other line that is being stepped through.
 * @type {(line: Node[], judgement?: Judgement) => View}
 */
function currentMove(line, judgement) {
  const steps = path(session.game.tip);
  if (steps.at(-1) !== line.at(-1)) {
    const fork = steps.findLastIndex((step) => line[step.number] === step);
    const back = () => session.follow(line[0], session.place(line.at(-1)).moves, fork);
    const moves = steps.slice(fork + 1).map((step) => moveButton(step));
    return h("div.aside", null, moveList(moves), button(t.review.back, back, { class: "small" }));
  }
  if (!judgement) return h("p.verdict.quiet", null, t.review.stepThrough);
  const { verdict, number, player, move, best } = judgement;
  const [name, label] = [t.moves.label(number, nameOf(player), move), h(`b.${verdict}`, null, verdictLabel(judgement))];
  const instead = h("span.quiet", null, verdict !== "best" && ` ${t.review.better(best)}`);
  return h("p.verdict", { role: "status" }, h("span", null, `${name}: `, label), instead);
}

function nothingToReview() {
  const ways = [button(t.pages.play, () => navigate("play")), button(t.review.paste, () => navigate("analyse"))];
  const board = boardView({ ...scene(), ...values(), play: undefined });
  return stage([headline(), board, legend()], card(t.pages.review, h("p", null, t.review.nothing), row(ways)));
}

/** @type {Page} */
export const review = {
  steps: () => true,
  view() {
    const line = reviewedLine();
    const [length, { node, rules }] = [line.length - 1, session.game];
    if (length === 0) return nothingToReview();
    const request = judgements();
    const byNumber = request.value ?? [];
    const judged = byNumber.flatMap((judgement) => judgement ?? []);
    const points = judged.filter(({ verdict }) => verdict === "outcome_changing").map((it) => turningPoint(it, line));
    const noted = (/** @type {Node} */ step) => {
      const judgement = byNumber[step.number];
      if (!judgement) return moveButton(step);
      const sign = (judgement.proven ? "" : "≈") + SIGNS[judgement.verdict];
      return moveButton(step, { sign, label: verdictLabel(judgement), kind: judgement.verdict });
    };
    const isDone = !request.pending && !request.error;
    const current = line[node.number] === node ? node.number : null;
    const marks = reasonMarks();
    return stage(
      [headline(), boardView({ ...scene(), ...values(), marks }), legend(marks)],
      card(
        t.pages.review,
        graph(byNumber, length, current, sideNames(rules), (number) => session.go(() => line[number])),
        stepper(),
        currentMove(line, byNumber[node.number]),
        request.pending && h("p.searching", null, spinner(), t.review.progress(judged.length, length)),
        isDone &&
          judged.some(({ proven }) => !proven) &&
          row(button(t.review.deeper, request.again, { class: "small" })),
        failure(request),
      ),
      card(t.review.points, points.length > 0 ? h("ol.points", null, points) : quiet(isDone ? t.review.noPoints : "…")),
      card(t.moves.title, moveList(line.slice(1).map(noted)), tally(judged)),
      reasonsCard(),
    );
  },
};
