// Why a position is won: the engine's sentences, and a picture of the position in which the reason can be seen.

import { boardView } from "../boards/index.js";
import { h } from "../dom.js";
import { why as whyOnBoard } from "../state/analysis.js";
import * as session from "../state/session.js";
import { t } from "../text/index.js";
import { moveInWords } from "../text/study.js";
import { said, sideNames } from "../text/words.js";
import { card, failure, quiet, spinner } from "./controls.js";
import { lineButtons } from "./moves.js";
import { boardAt } from "./picture.js";

/** @import { Mark } from "../boards/scene.js" */
/** @import { Child, View } from "../dom.js" */
/** @import { Cell, Judgement, Rationale } from "../types.js" */

/**
 * Rings on the cells that decide it.
 * @type {(why: Rationale) => Mark[]}
 */
const keyMarks = ({ cells }) => cells.map((cell) => ({ kind: "key", cell, label: t.why.decides }));

/**
 * The rings, and what else the sentences refer to: the moves of a forced line, or the cells that answer one another.
 * @type {(why: Rationale) => Mark[]}
 */
function pictureMarks(why) {
  const { finish, reasons } = why;
  const steps = finish.length > 0 ? reasons.forced.steps.slice(0, -2) : [];
  const drops = steps.every(({ cell }) => cell) ? steps : [];
  const shared = finish.length > 0 ? [] : (reasons.follow_up?.shared ?? []);
  /** @type {(kind: Mark["kind"], cell: Cell | null, text: string) => Mark} */
  const mark = (kind, cell, text) => ({ kind, cell: cell ?? [], text, label: "" });
  return [
    ...drops.map(({ cell, player }, index) => ({ ...mark("step", cell, `${index + 1}`), side: player })),
    ...shared.map((cell) => mark("claim", cell, "=")),
    ...keyMarks(why),
  ];
}

/** @type {(game: string, why: Rationale) => Child} */
function figure(game, why) {
  const request = boardAt({ game, position: why.position });
  const board = request.value;
  if (!board) return failure(request) ?? h("div.picture");
  const picture = t.board.picture(board.position);
  return boardView({ layout: board.layout, names: sideNames(game), marks: pictureMarks(why), picture });
}

/** @type {(game: string, why: Rationale, title: string, ...more: Child[]) => View} */
export function rationale(game, why, title, ...more) {
  const after = why.line.length > 0 && quiet(t.why.after(why.line.map(moveInWords).join(" ")));
  return h(
    "div.why",
    null,
    title && h("p", null, h("b", null, title)),
    after,
    figure(game, why),
    h("p", null, said(why.text)),
    ...more,
  );
}

/** @type {(judgement: Judgement, why: Rationale) => string} */
export const titleOf = ({ player, move, best }, { winner }) =>
  winner === player ? t.why.wouldWin(moveInWords(best)) : t.why.loses(moveInWords(move));

/**
 * A card on what is wrong with a move that was tried in a puzzle or a drill.
 * @type {(game: string, judgement: Judgement | undefined) => Child}
 */
export function refutationCard(game, judgement) {
  // Why the better move wins would give the answer away.
  const why = judgement?.why?.winner === judgement?.player ? null : judgement?.why;
  return judgement && why && card(t.why.title, rationale(game, why, titleOf(judgement, why)));
}

/** The rings for the main board, if the reason can be seen on it. */
export function whyMarks() {
  const why = whyOnBoard()?.value;
  return why && why.line.length === 0 && !session.frame ? keyMarks(why) : [];
}

/** For the position on the board, if it is proven won. It follows the board, so another defence gets its own reason. */
export function whyCard() {
  const request = whyOnBoard();
  if (!request) return null;
  const [why, { game }] = [request.value, session.board];
  if (!why) {
    const state = request.pending
      ? h("p.searching", null, spinner(), t.why.looking)
      : !request.error && quiet(t.why.none);
    return card(t.why.title, state, failure(request));
  }
  const moves = [...why.line, ...why.finish];
  const steps = moves.length > 0 && [lineButtons(moves), quiet(t.why.tryAnother)];
  return card(t.why.title, rationale(game, why, t.why.wins(sideNames(game)[why.winner]), steps));
}
