// A game judged move by move, with its graph and its turning points.

import { boardView } from "../boards/index.js";
import { disc } from "../boards/scene.js";
import { h } from "../dom.js";
import { button, card, failure, quiet, row, spinner, table } from "../parts/controls.js";
import { graph } from "../parts/graph.js";
import { moveButton, moveList, steppingCard } from "../parts/moves.js";
import { reasonMarks, reasonsCard } from "../parts/reasons.js";
import { headline, legend, scene, searchButton, stage, values } from "../parts/stage.js";
import { betterMove, enteredLine, retryButtons, turningPoint } from "../parts/turning-point.js";
import { whyCard, whyMarks } from "../parts/why.js";
import { goToDecision, isAllProven, reviewedLine, reviewOfLine } from "../state/review.js";
import { navigate } from "../state/route.js";
import * as session from "../state/session.js";
import { path } from "../state/tree.js";
import { t } from "../text/index.js";
import { listed, moveInWords } from "../text/study.js";
import { sideNames } from "../text/words.js";

/** @import { Child, View } from "../dom.js" */
/** @import { Page } from "../main.js" */
/** @import { Node } from "../state/tree.js" */
/** @import { Judgement, Player, Review } from "../types.js" */

const SIGNS = { best: "✓", slower: "?!", outcome_changing: "??" };
const VERDICTS = /** @type {Judgement["verdict"][]} */ (Object.keys(SIGNS));

/** @param {Player} side */
const nameOf = (side) => sideNames(session.game.rules)[side];

/**
 * "Slower" would claim that the move keeps the outcome, so it is not said of one whose outcome is open.
 * @param {Judgement} judgement
 */
const isMerelyWorse = ({ verdict, before, after }) => verdict === "slower" && !(before.proven && after.proven);

/** @param {Judgement} judgement */
function verdictLabel(judgement) {
  const name = isMerelyWorse(judgement) ? t.review.worse : t.review.verdicts[judgement.verdict];
  return judgement.proven ? name : `${name} (${t.value.estimated})`;
}

/**
 * Where the game was decided, and which moves are only estimated.
 * @type {(review: Review, line: Node[]) => View}
 */
function findings({ decided_at: at, decision, estimated }, line) {
  const result = decision?.winner ? t.review.winFor(nameOf(decision.winner)) : t.review.draw;
  const stretches = estimated.map(([first, last]) => (first === last ? `${first}` : t.review.stretch(first, last)));
  const isOneMove = estimated.length === 1 && estimated[0][0] === estimated[0][1];
  const show =
    at &&
    decision?.cause !== "start" &&
    button(t.review.showMove(at), () => session.jumpTo(line[at]), { class: "small" });
  return h(
    "div.findings",
    null,
    h("p", null, h("strong", null, decision && at ? t.review.decided[decision.cause](at, result) : t.review.undecided)),
    estimated.length > 0 && h("p", null, t.review.onlyEstimated(listed(stretches), isOneMove)),
    show && row(show),
  );
}

/** @param {Judgement[]} judged */
function tally(judged) {
  /** @type {(side: Player, verdict: Judgement["verdict"]) => Child} */
  const count = (side, verdict) => {
    const moves = judged.filter((it) => it.player === side && it.verdict === verdict);
    const guessed = moves.filter(({ proven }) => !proven).length;
    return [moves.length, guessed > 0 && h("small", null, ` ${t.review.guessedCount(guessed)}`)];
  };
  const names = { ...t.review.verdicts, ...(judged.some(isMerelyWorse) && { slower: t.review.worse }) };
  const line = (/** @type {Judgement["verdict"]} */ verdict) => [
    [h(`b.${verdict}`, null, SIGNS[verdict]), " ", names[verdict]],
    count("first", verdict),
    count("second", verdict),
  ];
  const title = (/** @type {Player} */ side) => [disc(side), " ", nameOf(side)];
  return table("tally", ["", title("first"), title("second")], VERDICTS.map(line));
}

/**
 * The other line that is being stepped through, if there is one.
 * @param {Node[]} line
 */
function sideLine(line) {
  const steps = path(session.game.tip);
  if (steps.at(-1) === line.at(-1)) return null;
  const fork = steps.findLastIndex((step) => line[step.number] === step);
  const moves = steps.slice(fork + 1).map((step) => moveButton(step));
  const back = button(t.review.back, () => session.jumpTo(line[fork]), { class: "small" });
  return h("div.aside", null, h("h3", null, enteredLine() || t.review.sideLine), back, moveList(moves));
}

/**
 * What the move on the board was worth.
 * @type {(judgement: Judgement | undefined, review?: Review) => View}
 */
function verdictOf(judgement, review) {
  if (!judgement) return h("p.verdict.quiet", null, review ? t.review.stepThrough : t.review.judging);
  const { verdict, number, player, move } = judgement;
  const name = t.moves.label(number, nameOf(player), moveInWords(move));
  const label = h(`b.${verdict}`, null, verdictLabel(judgement));
  const isDecisive = review?.decision?.cause === "mistake" && review.decided_at === number;
  const instead = verdict !== "best" && ` ${betterMove(judgement)}.${isDecisive ? ` ${t.review.decisive}` : ""}`;
  return h("p.verdict", { role: "status" }, h("span", null, `${name}: `, label), h("span.quiet", null, instead));
}

function nothingToReview() {
  const ways = [button(t.pages.play, () => navigate("play")), button(t.review.paste, () => navigate("analyse"))];
  const board = boardView({ ...scene(), ...values(), play: undefined });
  return stage(
    { above: headline(), board, controls: card(t.pages.review, h("p", null, t.review.nothing), row(ways)) },
    legend(),
  );
}

/** @type {Page} */
export const review = {
  steps: () => true,
  view() {
    const line = reviewedLine();
    const [length, { node, rules }] = [line.length - 1, session.game];
    if (length === 0) return nothingToReview();
    const request = reviewOfLine();
    goToDecision(request);
    const found = request.value;
    const judged = found?.moves ?? [];
    const byNumber = [undefined, ...judged];
    const mistakes = judged.filter(({ verdict }) => verdict === "outcome_changing");
    const points = mistakes.map((it) => turningPoint(it, line));
    const noted = (/** @type {Node} */ step) => {
      const judgement = byNumber[step.number];
      if (!judgement) return moveButton(step);
      const sign = (judgement.proven ? "" : "≈") + SIGNS[judgement.verdict];
      return moveButton(step, { sign, label: verdictLabel(judgement), kind: judgement.verdict });
    };
    const noPoints = !found ? "…" : found.estimated.length > 0 ? t.review.noPointsFound : t.review.noPoints;
    const current = line[node.number] === node ? node.number : null;
    const marks = [...reasonMarks(), ...whyMarks()];
    const verdict = current !== null && verdictOf(byNumber[current], found);
    const board = boardView({ ...scene(), ...values(), marks });
    return stage(
      { above: headline(), board, controls: steppingCard(verdict, sideLine(line)) },
      // Off the game, the reason for the position on the board is what the user is after.
      current === null && whyCard(),
      card(
        t.pages.review,
        graph(byNumber, length, current, sideNames(rules), (number) => session.jumpTo(line[number])),
        found && findings(found, line),
        request.pending && h("p.searching", null, spinner(), found ? t.review.provingMore : t.review.judging),
        found && !request.error && !isAllProven(found) && row(searchButton(request, t.review.deeper)),
        failure(request),
      ),
      legend(marks),
      card(
        t.review.points,
        points.length > 0 ? [h("ol.points", null, points), retryButtons(mistakes, line)] : quiet(noPoints),
      ),
      card(t.moves.title, moveList(line.slice(1).map(noted)), found && tally(judged)),
      current !== null && whyCard(),
      reasonsCard(),
    );
  },
};
