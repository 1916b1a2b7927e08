// What the learning player knows.

import { h } from "../dom.js";
import { forget, lessons } from "../state/learner.js";
import { mover } from "../state/match.js";
import * as session from "../state/session.js";
import { t } from "../text/index.js";
import { button, card, failure, quiet, row, table } from "./controls.js";

/** @import { Learning, Lesson } from "../types.js" */

/**
 * Shown while a newer list is on its way, so that the card does not flicker.
 * @type {Learning | undefined}
 */
let shown;

/** @param {Learning} learning */
function lessonTable({ lessons: known, learned }) {
  /**
   * The positions with something new come first.
   * @type {Map<string, Lesson[]>}
   */
  const positions = new Map(learned.map(({ position }) => [position, []]));
  for (const lesson of known) positions.set(lesson.position, [...(positions.get(lesson.position) ?? []), lesson]);
  const avoided = (/** @type {Lesson} */ { position, move }) => {
    const isNew = learned.some((it) => it.position === position && it.move === move);
    return h(isNew ? "mark.avoided" : "span.avoided", null, move);
  };
  const rows = [...positions].map(([position, moves]) => [position.match(/\d+/g)?.join("-"), moves.map(avoided)]);
  const region = { tabindex: 0, role: "region", "aria-label": t.memory.title };
  return h("div.scroller", region, table("memory", [t.newGame.heaps, t.memory.avoids], rows));
}

export function memoryCard() {
  const { first, second } = session.game.seats;
  if (first.kind !== "learner" && second.kind !== "learner") return null;
  const request = lessons(mover() === null);
  shown = request.value ?? shown;
  const [known, fresh] = [shown?.lessons.length ?? 0, shown?.learned.length ?? 0];
  return card(
    t.memory.title,
    h("p.lessons", { role: "status" }, h("strong", null, t.memory.count(known)), fresh > 0 && t.memory.fresh(fresh)),
    shown && known > 0 ? lessonTable(shown) : quiet(t.memory.empty),
    failure(request),
    row(button(t.memory.forget, () => confirm(t.memory.sure) && forget(), { class: "small", off: known === 0 })),
  );
}
