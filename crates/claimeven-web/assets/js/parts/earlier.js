// The other games that the browser has kept, each with its last board and its result.

import { h } from "../dom.js";
import { exportGames, importGames, removeGame } from "../state/archive.js";
import { listedGames, playedMoves } from "../state/games.js";
import { resume } from "../state/opening.js";
import { isPersistenceRefused } from "../state/persistence.js";
import { navigate } from "../state/route.js";
import { loneHuman } from "../state/seats.js";
import * as session from "../state/session.js";
import { t } from "../text/index.js";
import { dateInWords, gameInWords, playerNames, resultInWords } from "../text/words.js";
import { button, quiet, row } from "./controls.js";
import { boardAt, picture } from "./picture.js";
import { Importer, saveFile } from "./transfer.js";

/** @import { Saved } from "../state/games.js" */

/** Each game in the list costs a request for its board, so the list grows by this many at a time. */
const PAGE = 12;

let isOpen = false;
let listed = PAGE;

export const gamesImporter = new Importer(importGames);

/** @param {Saved[]} list */
export function download(list) {
  saveFile(list.length === 1 ? `claimeven-game-${list[0].date.slice(0, 10)}` : "claimeven-games", exportGames(list));
}

/** @param {Saved} saved */
function entry(saved) {
  const { id, game, origin, date, seats, resigned, contested } = saved;
  const place = { game, position: origin, moves: playedMoves(saved) };
  const { title, details } = gameInWords(game);
  const board = boardAt(place).value;
  const when = dateInWords(date);
  const label = [
    h("b", null, title),
    h("span.quiet", null, details),
    h("span.outcome", null, board ? resultInWords(board, resigned, contested ? loneHuman(seats) : null) : "…"),
    h("span.quiet", null, Object.values(playerNames(seats)).join(" – ")),
    h("span.quiet", null, `${t.earlier.moveCount(place.moves.length)} · ${when}`),
  ];
  const name = `${title}, ${when}`;
  return h(
    "li",
    null,
    picture(place, `saved ${id}`),
    h("button.saved", { type: "button", onclick: () => resume(id) }, label),
    row(
      button(t.earlier.export(name), () => download([saved]), { icon: "download", bare: true, class: "small" }),
      button(t.earlier.remove(name), () => removeGame(saved, name), { icon: "remove", bare: true, class: "small" }),
    ),
  );
}

/** @param {Saved[]} others */
function list(others) {
  const [rest, all] = [others.length - listed, listedGames()];
  return [
    others.length > 0 ? h("ul.games-kept", null, others.slice(0, listed).map(entry)) : quiet(t.earlier.none),
    row(
      rest > 0 && button(t.earlier.more(rest), () => (listed += PAGE), { class: "small" }),
      button(t.earlier.exportAll, () => download(all), { class: "small", off: all.length === 0 }),
      gamesImporter.button(t.earlier),
      button(t.report.open, () => navigate("report"), { class: "small", off: all.length === 0 }),
    ),
    gamesImporter.report(t.earlier),
  ];
}

export function earlierGames() {
  const others = listedGames().filter(({ id }) => id !== session.game.id || session.game.isBehind);
  return h(
    "details.card.earlier",
    { open: isOpen, ontoggle: (/** @type {any} */ event) => (isOpen = event.target.open) },
    h("summary", null, h("span", null, t.earlier.title), others.length > 0 && h("span.badge", null, others.length)),
    isOpen && list(others),
  );
}

/** Warns that the browser has not promised to keep the games. */
export function storageWarning() {
  if (!isPersistenceRefused || listedGames().length === 0) return null;
  const rescue = button(t.storage.saveCopy, () => download(listedGames()), { icon: "download", class: "small" });
  return h("div.card.unkept", null, quiet(t.storage.mayBeDeleted), row(rescue));
}
