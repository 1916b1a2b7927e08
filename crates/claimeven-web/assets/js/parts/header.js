// The bar above every page: the tabs, the pages of the chosen tab, and Settings.

import { h } from "../dom.js";
import { linkTo, navigate, page, SECTIONS } from "../state/route.js";
import { t } from "../text/index.js";
import { button } from "./controls.js";
import { openPreferences } from "./preferences.js";

/** @import { View } from "../dom.js" */
/** @import { PageName } from "../state/route.js" */

export const LOGO = new URL("../../icon.svg", import.meta.url).href;

/** @type {(name: PageName, label: string, isCurrent: boolean) => View} */
function link(name, label, isCurrent) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (name !== page) navigate(name);
  };
  const current = name === page ? "page" : isCurrent || null;
  return h("a", { href: linkTo(name), "aria-current": current, onclick }, label);
}

export function header() {
  const sections = /** @type {[keyof SECTIONS, readonly PageName[]][]} */ (Object.entries(SECTIONS));
  const [section, pages] = sections.find(([, pages]) => pages.includes(page)) ?? sections[0];
  const tabs = sections.map(([name, [first]]) => link(first, t.pages[name], name === section));
  const siblings = pages.map((name) => link(name, t.firstPages[name] ?? t.pages[name], false));
  return h(
    "header.top",
    null,
    button(t.skip, () => document.querySelector("main")?.focus(), { class: "skip" }),
    h("span.brand", null, h("img", { src: LOGO, alt: "", width: 28, height: 28 }), h("span", null, "claimeven")),
    h("nav.tabs", { "aria-label": t.navigation }, tabs),
    pages.length > 1 && h("nav.pages", { "aria-label": t.pages[section] }, siblings),
    button(t.settings.title, openPreferences, { icon: "settings", bare: true }),
  );
}
