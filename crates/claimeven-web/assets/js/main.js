// Starts the app, and draws the frame around its pages.

import { keepingCursor } from "./boards/cursor.js";
import { ignoreSecondClick, revealUnfolded } from "./clicks.js";
import { h, render } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { handleKey } from "./keys.js";
import { analyse } from "./pages/analyse.js";
import { lab } from "./pages/lab.js";
import { learn } from "./pages/learn.js";
import { play } from "./pages/play.js";
import { puzzles } from "./pages/puzzles.js";
import { report } from "./pages/report.js";
import { review } from "./pages/review.js";
import { tactics } from "./pages/tactics.js";
import { header } from "./parts/header.js";
import { splash, supplyNote } from "./parts/loading.js";
import { newGameDialog } from "./parts/new-game.js";
import { notices } from "./parts/notices.js";
import { preferencesDialog } from "./parts/preferences.js";
import { stateInWords } from "./parts/stage.js";
import { wakeSound } from "./sounds.js";
import { migrate } from "./state/migration.js";
import { shownNotices } from "./state/notice.js";
import { askForPersistence } from "./state/persistence.js";
import { readAll } from "./state/records.js";
import { onRedraw, redraw } from "./state/redraw.js";
import { dropUnwanted } from "./state/requests.js";
import { followAddress, page, updateAddress } from "./state/route.js";
import * as session from "./state/session.js";
import { settings } from "./state/settings.js";
import { deliverAgain } from "./state/supply.js";
import { speak, t } from "./text/index.js";
import { lastMoveInWords } from "./text/words.js";

/** @import { Child } from "./dom.js" */
/** @import { PageName } from "./state/route.js" */

/**
 * @typedef {object} Page
 * @property {() => Child} view
 * @property {() => string} [status] what to announce after the last move
 * @property {() => string} [announcement] what to announce instead, on a page with a board of its own
 * @property {() => boolean} [steps] whether the arrows step through the game while the board has no focus
 * @property {Record<string, () => unknown>} [keys]
 */

/** @type {Record<PageName, Page>} */
const pages = { play, learn, report, analyse, review, puzzles, tactics, lab };

let isStorageRead = false;

/** What a screen reader says when the position changes. */
const announcement = () =>
  pages[page].announcement?.() ?? `${lastMoveInWords(session.board)} ${(pages[page].status ?? stateInWords)()}`.trim();

function frame() {
  const isReady = Boolean(session.game);
  return [
    header(),
    h(
      "main",
      { tabindex: -1 },
      notices(),
      isReady ? h("div", { key: page }, pages[page].view()) : splash(),
      isReady && supplyNote(),
      h("div", null, newGameDialog()),
      h("div", null, preferencesDialog()),
    ),
    h("div.unseen", { id: "announcer", role: "status" }, isReady && announcement()),
  ];
}

function draw() {
  // The first drawing waits for the settings, so that it is in the right language and colours, unless it has to say
  // why they do not come.
  if (!isStorageRead && shownNotices().length === 0) return;
  speak(settings.language);
  const root = document.documentElement;
  root.lang = t.code;
  Object.assign(root.dataset, { theme: settings.theme, contrast: settings.contrast, calm: settings.calm });
  document.title = `${t.pages[page]} · claimeven`;
  const app = /** @type {Element} */ (document.getElementById("app"));
  keepingFocus(() => keepingCursor(() => render(app, frame())));
  dropUnwanted();
  updateAddress();
  void askForPersistence();
}

onRedraw(draw);
await readAll();
await migrate();
isStorageRead = true;
addEventListener("popstate", followAddress);
addEventListener("online", deliverAgain);
addEventListener("mousedown", ignoreSecondClick, { capture: true });
addEventListener("click", ignoreSecondClick, { capture: true });
addEventListener("click", revealUnfolded);
addEventListener("click", wakeSound);
addEventListener("keydown", (event) => {
  wakeSound();
  if (session.game) handleKey(event, pages[page]);
  redraw();
});
redraw();
await followAddress();
