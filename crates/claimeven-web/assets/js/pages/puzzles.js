// Puzzles: find the one move that keeps the win or the draw, and play on against the best defence.

import { disc } from "../boards/scene.js";
import { h } from "../dom.js";
import { button, failure, quiet, row, spinner } from "../parts/controls.js";
import { filterCard, progressCard, themeName, unsolvedCard } from "../parts/puzzle-cards.js";
import { announcement, solving, task } from "../parts/solving.js";
import { heading, stage } from "../parts/stage.js";
import { refutationCard } from "../parts/why.js";
import { Attempt } from "../state/attempt.js";
import { choice, idOf, record, serve, showNext } from "../state/puzzles.js";
import { linkTo } from "../state/route.js";
import { t } from "../text/index.js";
import { rulesInWords } from "../text/words.js";

/** @import { Child, View } from "../dom.js" */
/** @import { Page } from "../main.js" */

/** @type {Attempt | undefined} */
let attempt;

/**
 * @param {Attempt} attempt
 * @returns {[board: Child, card: View]}
 */
function screenOf(attempt) {
  const parts = solving(attempt);
  const [{ puzzle, state, tried }, { queue }] = [attempt, choice()];
  const about = puzzle.difficulty === null ? t.puzzles.own : t.puzzles.rated(puzzle.difficulty);
  // A theme gives the solution away, so it is named only afterwards.
  const themes = state !== "open" && puzzle.themes.map((theme) => h("span.badge", null, themeName(theme)));
  const card = h(
    "section.card.status",
    { class: ["puzzle", state === "solved" && "over won"] },
    h("h2", null, disc(puzzle.to_move), " ", task(attempt), parts.isWaiting && spinner()),
    quiet(about, queue.length > 0 && t.puzzles.queued(queue.length)),
    h("p.hint", null, parts.news),
    parts.steps,
    themes && row(themes),
    parts.failure,
    row(
      tried?.fault && button(t.puzzles.takeBack, () => attempt.takeBack(), { icon: "undo", class: "primary" }),
      state === "open" && button(t.puzzles.reveal, () => attempt.reveal(), { icon: "hint" }),
      button(t.puzzles.next, showNext, { icon: "forward", class: state !== "open" && "primary" }),
      state !== "open" && h("a.button", { href: linkTo("analyse", puzzle.game, puzzle.position) }, t.pages.analyse),
    ),
  );
  return [parts.board, card];
}

/** @type {Page} */
export const puzzles = {
  announcement: () => announcement(attempt),
  keys: { u: () => attempt?.takeBack(), n: showNext },
  view() {
    const stock = serve();
    const { puzzle, filter } = choice();
    if (attempt?.puzzle !== puzzle)
      attempt = puzzle ? new Attempt(puzzle, (event) => record(puzzle, event)) : undefined;
    const waiting = h("section.card.status", null, h("h2", null, t.puzzles.loading, stock.pending && spinner()));
    const [middle, card] = attempt ? screenOf(attempt) : [null, waiting];
    const screen = {
      title: heading(t.pages.puzzles, rulesInWords(puzzle?.game ?? filter.game)),
      board: middle,
      controls: [card, failure(stock)],
      subject: puzzle ? idOf(puzzle) : "",
      step: attempt,
    };
    const refutation = attempt?.tried?.fault && refutationCard(attempt.puzzle.game, attempt.tried.judgement);
    return stage(screen, refutation, stock.value && filterCard(stock.value), unsolvedCard(), progressCard());
  },
};
