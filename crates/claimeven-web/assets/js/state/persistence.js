// Asks the browser not to delete what it keeps, as it may when space is short or the site has not been visited for days.

import { listedGames } from "./games.js";
import { progress } from "./puzzles.js";
import { redraw } from "./redraw.js";
import { storedScenarios } from "./scenarios.js";
import { cards } from "./training.js";

let hasAsked = false;
export let isPersistenceRefused = false;

/** Some browsers pass the request on to the user, so it is not made for a game that was only opened from a link. */
function isWorthKeeping() {
  const games = listedGames();
  const hasOwnGame = games.length > 1 || games.some(({ contested }) => contested);
  return hasOwnGame || [progress, storedScenarios, cards].some((records) => records.all().length > 0);
}

export async function askForPersistence() {
  if (hasAsked || !isWorthKeeping()) return;
  hasAsked = true;
  // A page from plain HTTP cannot even ask.
  isPersistenceRefused = !(await navigator.storage?.persist().catch(() => false));
  redraw();
}
