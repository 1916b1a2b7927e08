// Starts the app, and draws the frame around its pages.

import { connect } from "./api.js";
import { keepingCursor } from "./boards/cursor.js";
import { h, render } from "./dom.js";
import { handleKey } from "./keys.js";
import { analyse } from "./pages/analyse.js";
import { lab } from "./pages/lab.js";
import { play } from "./pages/play.js";
import { review } from "./pages/review.js";
import { tactics } from "./pages/tactics.js";
import { button, errorInWords } from "./parts/controls.js";
import { newGameDialog } from "./parts/new-game.js";
import { openPreferences, preferencesDialog } from "./parts/preferences.js";
import { stateInWords } from "./parts/stage.js";
import { notice, notify } from "./state/notice.js";
import { onRedraw, redraw } from "./state/redraw.js";
import { dropUnwanted } from "./state/requests.js";
import { followAddress, linkTo, navigate, page, PAGES, updateAddress } from "./state/route.js";
import * as session from "./state/session.js";
import { settings } from "./state/settings.js";
import { speak, t } from "./text/index.js";
import { actionInWords, sideNames } from "./text/words.js";

/** @import { Child } from "./dom.js" */
/** @import { PageName } from "./state/route.js" */

/**
 * @typedef {object} Page
 * @property {() => Child} view
 * @property {() => void} [enter]
 * @property {() => string} [status] what to announce after the last move
 * @property {() => boolean} [steps] whether the arrows step through the game while the board has no focus
 * @property {Record<string, () => unknown>} [keys]
 */

/** @type {Record<PageName, Page>} */
const pages = { play, analyse, review, tactics, lab };

/** @type {PageName | undefined} */
let entered;

/** @param {PageName} name */
function tab(name) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (name !== page) navigate(name);
  };
  return h("a", { href: linkTo(name), "aria-current": name === page ? "page" : null, onclick }, t.pages[name]);
}

function noticeBar() {
  if (!notice) return null;
  const text =
    notice.kind === "error"
      ? errorInWords(notice.error)
      : notice.kind === "damaged"
        ? t.errors.damaged(notice.key)
        : t.errors[notice.kind];
  return h(
    "div.error.notice",
    { role: "alert" },
    h("p", null, text),
    button(t.close, () => notify(null), { icon: "close", bare: true }),
  );
}

/** What a screen reader says when the position changes. */
function announcement() {
  const { history, game } = session.board;
  const last = history.at(-1);
  return [last && actionInWords(sideNames(game)[last.by], last, game), (pages[page].status ?? stateInWords)()]
    .filter(Boolean)
    .join(" ");
}

function frame() {
  const isReady = Boolean(session.game);
  const skip = () => document.querySelector("main")?.focus();
  return [
    h(
      "header.top",
      null,
      button(t.skip, skip, { class: "skip" }),
      h("span.brand", null, h("img", { src: "icon.svg", alt: "", width: 28, height: 28 }), "claimeven"),
      h("nav", { "aria-label": t.navigation }, PAGES.map(tab)),
      button(t.settings.title, openPreferences, { icon: "settings", bare: true }),
    ),
    h(
      "main",
      { tabindex: -1 },
      noticeBar(),
      isReady && h("div", { key: page }, pages[page].view()),
      h("div", null, newGameDialog()),
      h("div", null, preferencesDialog()),
    ),
    h("div.unseen", { id: "announcer", role: "status" }, isReady && announcement()),
  ];
}

function draw() {
  speak(settings.language);
  const root = document.documentElement;
  root.lang = t.code;
  Object.assign(root.dataset, { theme: settings.theme, contrast: settings.contrast, calm: settings.calm });
  document.title = `${t.pages[page]} · claimeven`;
  if (entered !== page) pages[(entered = page)].enter?.();
  keepingCursor(() => render(/** @type {Element} */ (document.getElementById("app")), frame()));
  dropUnwanted();
  updateAddress();
}

onRedraw(draw);
addEventListener("popstate", followAddress);
addEventListener("keydown", (event) => {
  if (session.game) handleKey(event, pages[page]);
  redraw();
});

// If the server cannot be reached, opening the game says so.
await connect().catch(() => {});
await followAddress();
