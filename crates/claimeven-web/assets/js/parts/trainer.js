// The opening trainer: the line that is on the board, how much is learnt, and the openings to choose from.

import { boardView } from "../boards/index.js";
import { disc } from "../boards/scene.js";
import { h } from "../dom.js";
import { cue } from "../sounds.js";
import { cardsOf, OPENINGS, Run, standing } from "../state/drill.js";
import { study, topic } from "../state/learning.js";
import { isPersistenceRefused } from "../state/persistence.js";
import { redraw } from "../state/redraw.js";
import { isChanging } from "../state/session.js";
import { cards, exportCards, forget, importCards } from "../state/training.js";
import { t } from "../text/index.js";
import { moveInWords } from "../text/study.js";
import { dateInWords, gameInWords, lastMoveInWords, said, sideNames, valueInWords } from "../text/words.js";
import { button, card, failure, quiet, row, spinner } from "./controls.js";
import { boardAt } from "./picture.js";
import { heading } from "./stage.js";
import { Importer, saveFile } from "./transfer.js";
import { refutationCard } from "./why.js";

/** @import { Mark } from "../boards/scene.js" */
/** @import { Child } from "../dom.js" */
/** @import { Opening } from "../state/drill.js" */
/** @import { Board, Judgement, Mastery } from "../types.js" */
/** @import { Screen } from "./stage.js" */

/**
 * What is shown of the opening that is being drilled. The board and the mastery stay until their next arrives.
 * @type {{opening?: Opening, run?: Run, board?: Board, mastery?: Mastery}}
 */
let shown = {};
/** Counts the lines, so that each is chosen anew. */
let round = 0;

const importer = new Importer(importCards);
const soundMove = cue();

export const saveCards = () => saveFile("claimeven-progress", exportCards());
export const takeBackInDrill = () => shown.run?.takeBack();
export const drillAnnouncement = () =>
  shown.run && shown.board ? `${lastMoveInWords(shown.board)} ${task(shown.run)}` : "";

export function nextLine() {
  shown.run = undefined;
  round += 1;
}

/** @param {Run} run */
function task({ prompt, tried, isTold, isDone }) {
  if (isDone) return t.learn.lineDone;
  if (!prompt) return t.learn.watch;
  if (tried) return t.learn.notIt;
  return isTold ? (prompt.new ? t.learn.isNew : t.learn.told)(moveInWords(prompt.move)) : t.learn.yourMove;
}

/** @type {(game: string, judgement: Judgement) => string} */
function correction(game, { move, value, verdict, difference }) {
  const worth = t.puzzles.worth(moveInWords(move), valueInWords(value, game).sentence);
  return `${worth} ${verdict !== "outcome_changing" ? t.learn.alsoGood : difference ? said(difference) : ""}`;
}

/**
 * A ring on the place of the move, once the user has been told it.
 * @type {(run: Run, board: Board) => Mark[]}
 */
function hintMarks({ prompt, tried, isTold }, { legal }) {
  const action = isTold && !tried ? legal.find(({ move }) => move === prompt?.move) : undefined;
  if (!action) return [];
  const { kind, by, stack = 0, level = 0 } = action;
  return [
    { kind: "key", cell: kind === "sow" ? [by === "first" ? 0 : 1, stack] : [stack, level], label: t.learn.theMove },
  ];
}

/** @type {(opening: Opening) => string} */
const nameOf = ({ game, side, length }) => t.learn.opening(sideNames(game)[side], length);

/** @type {(opening: Opening) => [Screen, ...Child[]]} */
export function drillScreen(opening) {
  if (shown.opening !== opening) shown = { opening };
  // An answer that is still being saved would change the choice of the line.
  const request = isChanging() && shown.mastery ? undefined : standing(opening, round);
  shown.mastery = request?.value?.mastery ?? shown.mastery;
  if (!shown.run && request?.value?.line) shown.run = new Run(opening, request.value.line);
  const { run, mastery } = shown;
  if (run?.advance()) redraw();

  const drawing = boardAt(run?.place ?? { game: opening.game });
  const board = (shown.board = drawing.value ?? shown.board);
  const isAsking = run?.prompt && !run.tried && drawing.value;
  if (board?.history.length) soundMove(board, "move");
  const scene = board && {
    layout: board.layout,
    names: sideNames(board.game),
    legal: board.legal,
    play: isAsking ? (/** @type {string} */ move) => run.play(move) : undefined,
    last: board.history.at(-1),
    stamp: board.history.length,
    near: opening.side,
    marks: isAsking ? hintMarks(run, board) : [],
  };
  const judging = run?.judgement();
  const isRested = !run && request?.value?.line === null;
  const rest = mastery?.next_due && t.learn.nextDue(dateInWords(mastery.next_due));
  const news = judging?.value
    ? correction(opening.game, judging.value)
    : isRested
      ? rest
      : board && lastMoveInWords(board);
  const state = run ? task(run) : isRested ? t.learn.allKnown : t.learn.building;
  const controls = h(
    "section.card.status",
    { class: ["puzzle", run?.isDone && "over won"] },
    h("h2", null, disc(opening.side), " ", state, (judging?.pending || (!run && request?.pending)) && spinner()),
    h("p.hint", null, news),
    failure(request) ?? failure(drawing) ?? failure(judging),
    row(
      run?.tried && button(t.puzzles.takeBack, takeBackInDrill, { icon: "undo", class: "primary" }),
      !run?.tried && button(t.learn.show, () => run?.tell(), { icon: "hint", off: !run?.prompt || run.isTold }),
      button(t.learn.nextLine, nextLine, { icon: "forward", class: run?.isDone && "primary" }),
    ),
  );
  const title = heading(gameInWords(opening.game).title, nameOf(opening));
  const screen = { title, board: scene && boardView(scene), controls, subject: JSON.stringify(opening), step: run };
  return [screen, refutationCard(opening.game, judging?.value), mastery && masteryCard(opening, mastery)];
}

/** @type {(opening: Opening, mastery: Mastery) => Child} */
function masteryCard(opening, { positions, known, due, coverage }) {
  const percent = Math.floor(100 * coverage + 1e-6);
  return card(
    t.puzzles.progress,
    h("label.share", null, h("span", null, t.learn.coverage(percent)), h("progress", { max: 100, value: percent })),
    quiet(t.learn.known(known, positions), due > 0 && ` ${t.learn.due(due)}`),
    opening.side === "second" && quiet(t.learn.secondPlayer),
    isPersistenceRefused && quiet(t.learn.mayBeDeleted),
    row(
      button(t.learn.export, saveCards, { class: "small", off: cards.all().length === 0 }),
      importer.button(t.learn),
      button(t.learn.forget, () => startAfresh(opening), { class: "small", off: cardsOf(opening).length === 0 }),
    ),
    importer.report(t.learn),
  );
}

/** @param {Opening} opening */
function startAfresh(opening) {
  forget(cardsOf(opening));
  nextLine();
}

export function openingsCard() {
  const chosen = topic();
  const entry = (/** @type {Opening} */ opening, /** @type {number} */ index) => {
    const isCurrent = "opening" in chosen && chosen.opening === index;
    const props = { type: "button", "aria-current": isCurrent || null, onclick: () => study({ opening: index }) };
    return h("li", null, h("button.topic", props, `${gameInWords(opening.game).title}: ${nameOf(opening)}`));
  };
  return card(t.learn.openings, quiet(t.learn.aboutOpenings), h("ul.topics", null, OPENINGS.map(entry)));
}
