// The messages above every page: what failed, what was not saved, and what can be undone.

import { h } from "../dom.js";
import { listedGames, playedMoves } from "../state/games.js";
import { dismiss, shownNotices } from "../state/notice.js";
import { readAll, saveAgain, unsaved } from "../state/records.js";
import { retryFailed } from "../state/requests.js";
import * as session from "../state/session.js";
import { deliverAgain } from "../state/supply.js";
import { t } from "../text/index.js";
import { gameInWords } from "../text/words.js";
import { button, errorInWords, reloadButton, retryButton, row } from "./controls.js";
import { download } from "./earlier.js";
import { saveCards } from "./trainer.js";

/** @import { Child } from "../dom.js" */
/** @import { Notice } from "../state/notice.js" */

/** @param {Error} error as IndexedDB reports it */
function causeOf({ name }) {
  const { causes } = t.storage;
  return name === "QuotaExceededError" ? causes.full : name === "VersionError" ? causes.newer : causes.barred;
}

/** @param {ReturnType<typeof unsaved>[0]} change */
function changeInWords({ name, record }) {
  const { things } = t.storage;
  if (!record) return things.deletion;
  if (name === "games") return things.game(gameInWords(record.game).title, playedMoves(record).length);
  if (name === "scenarios") return record.scenario ? things.scenario(record.scenario.name) : things.deletion;
  return things[name];
}

function unsavedInWords() {
  const changes = unsaved();
  const things = [...new Set(changes.map(changeInWords))];
  return changes.length > 0 && `${causeOf(changes[0].error)} ${t.storage.unsaved(things.join(", "))}`;
}

/** @type {(notice: Notice) => [text: Child, ...actions: Child[]]} */
function contents(notice) {
  /** @type {(label: string, action: () => unknown) => Child} */
  const closing = (label, action) =>
    button(label, () => {
      dismiss(notice);
      action();
    });
  switch (notice.kind) {
    case "error": {
      const again = () => {
        dismiss(notice);
        retryFailed();
        notice.again?.();
      };
      return [errorInWords(notice.error), notice.again && retryButton(notice.error, again)];
    }
    case "removed": {
      const { what } = notice;
      const text = "name" in what ? t.removed[what.kind](what.name) : t.removed[what.kind];
      return [text, closing(t.removed.undo, notice.undo)];
    }
    case "undelivered": {
      const text = notice.parts.map((part) => t.supply.failed[part]).join(" ");
      return [text, retryButton(notice.error, deliverAgain)];
    }
    case "update":
      return [t.supply.update, reloadButton()];
    case "blocked":
      return [t.storage.blocked];
    case "damaged":
      return [t.storage.damaged(notice.place)];
    case "unread":
      return [`${causeOf(notice.error)} ${t.storage.unread}`, closing(t.errors.retry, readAll)];
    case "unsaved": {
      const stores = unsaved().map(({ name }) => name);
      const rescue = [
        stores.includes("games") && button(t.earlier.exportAll, () => download(listedGames())),
        stores.includes("cards") && button(t.learn.export, saveCards),
      ];
      return [unsavedInWords(), button(t.errors.retry, saveAgain), rescue];
    }
  }
}

/** @param {Notice} notice */
function noticeBar(notice) {
  const [text, ...actions] = contents(notice);
  // Without a game there is no page, and this message is the only way on.
  const close = session.game && button(t.close, () => dismiss(notice.kind), { icon: "close", bare: true });
  const isFault = notice.kind !== "removed" && notice.kind !== "update";
  const props = { key: notice.kind, class: isFault ? "error" : "news", role: "alert" };
  return h("div.notice", props, h("p", null, text), row(...actions, close));
}

export const notices = () => h("div.notices", null, shownNotices().map(noticeBar));
