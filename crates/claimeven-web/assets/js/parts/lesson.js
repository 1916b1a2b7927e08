// The course: its lessons, and the exercise that is on the board.

import { disc } from "../boards/scene.js";
import { h } from "../dom.js";
import { Attempt } from "../state/attempt.js";
import { isSolved, markSolved, study, topic } from "../state/learning.js";
import { t } from "../text/index.js";
import { said } from "../text/words.js";
import { button, card, row, spinner } from "./controls.js";
import { boardAt } from "./picture.js";
import { announcement, solving, task } from "./solving.js";
import { heading } from "./stage.js";
import { refutationCard } from "./why.js";

/** @import { Child } from "../dom.js" */
/** @import { Exercise, Player, Unit } from "../types.js" */
/** @import { Screen } from "./stage.js" */

/** @type {{exercise: Exercise, attempt: Attempt} | undefined} */
let current;

export const lessonAnnouncement = () => announcement(current?.attempt);
export const takeBackInLesson = () => current?.attempt.takeBack();

/** @type {(exercise: Exercise, side: Player) => Attempt} */
function attemptAt(exercise, side) {
  if (current?.exercise === exercise) return current.attempt;
  const { game, position } = exercise;
  const outcome = /** @type {const} */ ("win");
  const puzzle = { game, position, to_move: side, outcome, solution: [], themes: [], difficulty: null };
  current = { exercise, attempt: new Attempt(puzzle, (event) => event === "solved" && markSolved(exercise)) };
  return current.attempt;
}

/**
 * Goes on to the next exercise, and after the last to the first opening.
 * @type {(lessons: Unit[], lesson: number, exercise: number) => void}
 */
function goOn(lessons, lesson, exercise) {
  if (exercise + 1 < lessons[lesson].exercises.length) study({ lesson, exercise: exercise + 1 });
  else study(lesson + 1 < lessons.length ? { lesson: lesson + 1, exercise: 0 } : { opening: 0 });
}

/** @type {(lessons: Unit[], place: {lesson: number, exercise: number}) => [Screen, ...Child[]]} */
export function lessonScreen(lessons, place) {
  // An earlier release may have stored a lesson or an exercise that this course does not have.
  const [lesson, number] = lessons[place.lesson]?.exercises[place.exercise] ? [place.lesson, place.exercise] : [0, 0];
  const { title, text, exercises } = lessons[lesson];
  const exercise = exercises[number];
  const side = boardAt({ game: exercise.game, position: exercise.position }).value?.to_move;
  const attempt = side ? attemptAt(exercise, side) : undefined;
  const parts = attempt && solving(attempt);
  const isWon = attempt?.state === "solved";
  const controls = h(
    "section.card.status",
    { class: ["puzzle", isWon && "over won"] },
    h("h2", null, side && disc(side), " ", attempt && task(attempt), (!parts || parts.isWaiting) && spinner()),
    h("p.hint", null, (attempt?.tried?.fault && parts?.news) || said(exercise.hint)),
    parts?.steps,
    parts?.failure,
    row(
      attempt?.tried?.fault && button(t.puzzles.takeBack, takeBackInLesson, { icon: "undo", class: "primary" }),
      attempt && attempt.moves.length > 0 && button(t.learn.again, () => (current = undefined), { icon: "first" }),
      button(t.learn.next, () => goOn(lessons, lesson, number), { icon: "forward", class: isWon && "primary" }),
    ),
  );
  const screen = {
    title: heading(said(title), t.learn.exercise(number + 1, exercises.length)),
    board: parts?.board,
    controls,
    subject: `${lesson} ${number}`,
    step: attempt,
  };
  const refutation = attempt?.tried?.fault && refutationCard(exercise.game, attempt.tried.judgement);
  return [screen, refutation, card(t.learn.idea, h("p", null, said(text)))];
}

/** @param {Unit[]} lessons */
export function courseCard(lessons) {
  const chosen = topic();
  const entry = (/** @type {Unit} */ { title, exercises }, /** @type {number} */ lesson) => {
    const solved = exercises.filter(isSolved).length;
    const firstOpen = exercises.findIndex((exercise) => !isSolved(exercise));
    const isCurrent = "lesson" in chosen && chosen.lesson === lesson;
    const onclick = () => study({ lesson, exercise: Math.max(0, firstOpen) });
    const count = h(
      "span.badge",
      { class: solved === exercises.length && "win" },
      t.learn.solved(solved, exercises.length),
    );
    return h(
      "li",
      null,
      h(
        "button.topic",
        { type: "button", "aria-current": isCurrent || null, onclick },
        h("span", null, said(title)),
        count,
      ),
    );
  };
  return card(t.learn.course, h("ol.topics", null, lessons.map(entry)));
}
