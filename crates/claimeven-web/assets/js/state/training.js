// The cards of the opening trainer: what the user has been asked, and when it is due again. The engine schedules them.

import * as api from "../api.js";
import { notify } from "./notice.js";
import { areTexts, Collection } from "./records.js";
import { enqueue } from "./session.js";

/** @import { Card, Prompt } from "../types.js" */
/** @import { Imported } from "./archive.js" */

const FORMAT = "claimeven-progress";
const VERSION = 1;

/** @type {(card: any) => boolean} */
const isCard = (card) =>
  areTexts(card?.game, card?.position, card?.move) &&
  typeof card.known === "boolean" &&
  [card.last, card.due].every((time) => Number.isSafeInteger(time) && time >= 0) &&
  [card.stability, card.difficulty].every(Number.isFinite);

/** @type {Collection<Card>} */
export const cards = new Collection("cards", isCard);

/**
 * Keeps a card, unless its position has been asked later than that, in another tab or on another device.
 * @param {Card} card
 */
const admit = (card) => cards.change(card.id, (stored) => (stored && stored.last > card.last ? stored : card));

/** @type {(game: string, prompt: Prompt, recalled: boolean) => Promise<void>} */
export function recordAnswer(game, { card: id, position, move }, recalled) {
  const answer = { game, position, move, recalled, now: Date.now() };
  return enqueue(async () => {
    const known = cards.get(id);
    const [card] = await api.cards({ cards: known ? [known] : [], answer });
    await admit(card);
  });
}

/** @param {Card[]} forgotten */
export function forget(forgotten) {
  for (const { id } of forgotten) void cards.change(id, () => undefined);
  notify({ kind: "removed", what: { kind: "cards" }, undo: () => forgotten.forEach(admit) });
}

/** The text of a file that holds every card. `claimeven repertoire --drill` keeps the same. */
export const exportCards = () => `${JSON.stringify({ format: FORMAT, version: VERSION, cards: cards.all() })}\n`;

/**
 * Adds the cards of a file to those that are kept. It fails, and adds none, if they cannot be checked.
 * @type {(file: Blob) => Promise<Imported>}
 */
export async function importCards(file) {
  const read = await new Response(file).json().catch(() => null);
  if (read?.format === FORMAT && read.version > VERSION) return { fault: "newer" };
  if (read?.format !== FORMAT || read.version !== VERSION || !Array.isArray(read.cards)) return { fault: "foreign" };
  /** @type {Card[]} */
  const sound = [];
  for (const card of read.cards.filter(isCard)) {
    sound.push(...((await api.cards({ cards: [card] }).catch(api.nullIfInvalid)) ?? []));
  }
  const later = sound.filter(({ id, last }) => last > (cards.get(id)?.last ?? -1));
  await Promise.all(later.map(admit));
  return { added: later.length, known: sound.length - later.length, damaged: read.cards.length - sound.length };
}
