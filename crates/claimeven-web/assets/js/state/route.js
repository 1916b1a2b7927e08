// The address: `#/analyse?game=connect4:7x6&position=4453`.

import { redraw } from "./redraw.js";
import * as session from "./session.js";

export const PAGES = /** @type {const} */ (["play", "analyse", "review", "tactics", "lab"]);
/** @typedef {(typeof PAGES)[number]} PageName */

/** @type {PageName} */
export let page = "play";

/** @type {(name: PageName, game?: string, position?: string) => string} */
export function linkTo(name, game = session.board?.game, position = session.board?.position) {
  const readable = (/** @type {string} */ text) => encodeURIComponent(text).replace(/%3A|%2C|%2F/g, decodeURIComponent);
  return game ? `#/${name}?game=${readable(game)}&position=${readable(position)}` : `#/${name}`;
}

/**
 * What one of the app's links names, if `text` is one.
 * @param {string} text
 */
export function readLink(text) {
  const [, name, query] = /#\/(\w*)\??(\S*)\s*$/.exec(text) ?? [];
  if (name === undefined) return null;
  const fields = new URLSearchParams(query);
  const [game, position] = ["game", "position"].map((key) => fields.get(key) ?? undefined);
  return { name: PAGES.find((known) => known === name) ?? "play", game, position };
}

/** Shows what the address names. */
export async function followAddress() {
  const { name = "play", game, position } = readLink(location.hash) ?? {};
  page = name;
  await session.open({ id: history.state?.id, game, position });
  if (!session.game) await session.open({});
}

/** @param {PageName} name */
export function navigate(name) {
  page = name;
  if (name === "review" && session.game) session.game.reviewed = undefined;
  history.pushState(history.state, "", linkTo(name));
  redraw();
}

/** Makes the address name what is shown. */
export function updateAddress() {
  if (!session.game || session.isChanging()) return;
  const [link, id] = [linkTo(page), session.game.id];
  if (location.hash !== link || history.state?.id !== id) history.replaceState({ id }, "", link);
}
