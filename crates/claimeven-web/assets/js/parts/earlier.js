// The other games that the browser has kept.

import { h } from "../dom.js";
import { savedGames } from "../state/games.js";
import * as session from "../state/session.js";
import { t } from "../text/index.js";
import { gameInWords, seatName } from "../text/words.js";
import { quiet } from "./controls.js";

/** @import { Saved } from "../state/games.js" */

let isOpen = false;

/** @param {Saved} saved */
function entry({ id, game, date, moves, seats }) {
  const when = new Date(date).toLocaleString(t.code, { dateStyle: "medium", timeStyle: "short" });
  const about = `${seatName(seats.first)} – ${seatName(seats.second)} · ${t.play.moveCount(moves.length)} · ${when}`;
  const label = [h("b", null, gameInWords(game).title), h("span.quiet", null, about)];
  return h("li", null, h("button.saved", { type: "button", onclick: () => session.open({ id }) }, label));
}

export function earlierGames() {
  const others = isOpen ? savedGames().filter(({ id }) => id !== session.game.id) : [];
  return h(
    "details.card",
    { open: isOpen, ontoggle: (/** @type {any} */ event) => (isOpen = event.target.open) },
    h("summary", null, t.play.earlier),
    others.length > 0 ? h("ul.scroller", null, others.map(entry)) : quiet(t.play.noEarlier),
  );
}
