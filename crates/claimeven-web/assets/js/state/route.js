// The address: `#/analyse?game=connect4:7x6&position=4453&id=12-34`. The id names a game that this browser keeps.

import { open, returnTo } from "./opening.js";
import { redraw } from "./redraw.js";
import * as session from "./session.js";
import { movesTo } from "./tree.js";

/** The tabs of the app, each with its pages. A tab leads to its first. */
export const SECTIONS = /** @type {const} */ ({
  play: ["play"],
  learn: ["learn", "report"],
  puzzles: ["puzzles"],
  analyse: ["analyse", "review"],
  classroom: ["tactics", "lab"],
});
const PAGES = Object.values(SECTIONS).flat();
/** @typedef {(typeof PAGES)[number]} PageName */

/** @type {PageName} */
export let page = "play";

/** @param {string} text */
const readable = (text) => encodeURIComponent(text).replace(/%3A|%2C|%2F/g, decodeURIComponent);

/**
 * The address of a position, by default the one on the board in its game.
 * @type {(name: PageName, rules?: string, position?: string) => string}
 */
export function linkTo(name, rules, position = "-") {
  if (rules) return `#/${name}?game=${readable(rules)}&position=${readable(position)}`;
  const { game, board } = session;
  if (!game) return `#/${name}`;
  const isOfWholeGame = (name === "review" || name === "analyse") && game.node !== game.played && game.played.parent;
  const played = isOfWholeGame ? `&played=${movesTo(game.played).map(readable).join("+")}` : "";
  return `${linkTo(name, board.game, board.position)}${played}&id=${game.id}`;
}

/**
 * What one of the app's links names, if `text` is one.
 * @param {string} text
 */
export function readLink(text) {
  const [, name, query] = /#\/(\w*)\??(\S*)\s*$/.exec(text) ?? [];
  if (name === undefined) return null;
  const fields = new URLSearchParams(query);
  const [game, position, played, id] = ["game", "position", "played", "id"].map((key) => fields.get(key) ?? undefined);
  return { name: PAGES.find((known) => known === name) ?? "play", game, position, played, id };
}

/** Shows what the address names. */
export function followAddress() {
  const { name = "play", ...link } = readLink(location.hash) ?? {};
  // Only the history entries that the app wrote have a state. Going back to one must not take back any move.
  const seats = history.state?.seats;
  page = name;
  return (seats && name === "play" && session.game ? returnTo : open)({ ...link, seats });
}

/** @param {PageName} name */
export function navigate(name) {
  // Until a game has opened, the address has to go on naming it.
  const link = session.game ? linkTo(name) : `#/${name}${/\?.*/.exec(location.hash) ?? ""}`;
  const endsReview = page === "review" && name === "play" && session.game;
  page = name;
  history.pushState(null, "", link);
  if (endsReview) void session.backToGame();
  redraw();
}

/** Makes the address name what is shown. */
export function updateAddress() {
  if (!session.game || session.isChanging()) return;
  const state = { seats: session.game.seats };
  const isCurrent = location.hash === linkTo(page) && JSON.stringify(history.state) === JSON.stringify(state);
  if (!isCurrent) history.replaceState(state, "", linkTo(page));
}
