// What only the static site does: it runs under any path, offline, and through an update.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { button, expect, expectPosition, follow, HUMANS, newGame, playMoves, reload, test as base } from "./app.js";
import { host, SITE } from "./host.js";

const VERSION = readdirSync(SITE).find((name) => name.startsWith("app-"));

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs off this pattern.
  site: async ({}, use) => {
    const site = await host("/some/folder/");
    await use(site);
    site.stop();
  },
});

/** Waits until a service worker has stored `version`, and is in charge. */
const expectStored = (page, version) =>
  expect
    .poll(() =>
      page.evaluate(async (version) => {
        const { installing, waiting } = await navigator.serviceWorker.ready;
        const isSettled = navigator.serviceWorker.controller && !installing && !waiting;
        return Boolean(isSettled && (await caches.match(`${version}/page.html`)));
      }, version),
    )
    .toBe(true);

/** The version of the page's scripts and styles. */
const versionsOf = (page) =>
  page.evaluate(() =>
    [...new Set(performance.getEntriesByType("resource").map(({ name }) => /app-\w+/.exec(name)?.[0]))].filter(Boolean),
  );

test("the first load is at most 1.5 MB, and is enough to prove a value", async ({ page, site }) => {
  const { read } = site;
  const isLater = (name) => /\/(books|weights)\//.test(name);
  site.read = (name) => (isLater(name) ? Promise.reject() : read(name));
  await page.goto(`${site.url}#/analyse?game=connect4:6x4&position=-`);
  await expect(page.locator(".headline strong")).toHaveText("Yellow wins in 12");
  const names = [...new Set(site.served)].filter((name) => !isLater(name) && name !== "favicon.ico");
  const bytes = names.reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
  expect(bytes).toBeGreaterThan(500_000);
  expect(bytes).toBeLessThanOrEqual(1_500_000);

  // The book is taken in when it does arrive.
  site.read = read;
  await follow(page, "#/analyse?game=connect4&position=-");
  await expect(page.locator(".headline strong")).toHaveText("Red wins in 21");
});

test("the board answers during a search, and a search that is stopped gives way to the next", async ({ page }) => {
  await page.goto("/");
  await page.locator(".board").waitFor();
  const order = await page.evaluate(async () => {
    const api = await import(new URL("api.js", document.querySelector("script").src));
    const [stop, order, game] = [new AbortController(), [], "connect4:10x10"];
    await api.analyze({ game: "nim" });
    const endless = api.analyze({ game, time_ms: 30_000 }, stop.signal).catch(({ name }) => order.push(name));
    const next = api
      .analyze({ game, position: "ababab", weak: true, time_ms: 50 })
      .then(({ best }) => order.push(best));
    order.push((await api.position({ game })).to_move);
    stop.abort();
    await Promise.all([endless, next]);
    return order;
  });
  expect(order).toEqual(["first", "AbortError", "1"]);
});

test("an engine that cannot be loaded is said to be so, and can be tried again", async ({ page, site }) => {
  const { read } = site;
  site.read = (name) => (name.endsWith(".wasm") ? Promise.reject() : read(name));
  await page.goto(site.url);
  await expect(page.locator(".notice")).toContainText("The engine could not be loaded");
  site.read = read;
  await button(page, "Try again").click();
  await playMoves(page, "4");
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("it can be installed, and works offline after one visit @install", async ({ page, site }) => {
    await page.goto(site.url);
    await expectStored(page, VERSION);
    const session = await page.context().newCDPSession(page);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    // A test's browser has no profile to install into.
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

    site.stop();
    await page.goto(`${site.url}index.html#/analyse?game=connect4&position=4`);
    await expect(page.locator(".headline strong")).toHaveText("Red wins in 20");
  });

  test("an update comes whole or not at all, and keeps the games", async ({ page, site }) => {
    await page.goto(site.url);
    await newGame(page, "Connect Four", HUMANS);
    await playMoves(page, "4 3");
    await expectStored(page, VERSION);
    const oldTab = await page.context().newPage();
    await oldTab.goto(`${site.url}#/play?game=nim&position=-`);
    await oldTab.locator(".board").waitFor();

    // The same files under another version's name take the place of the old ones. At first one of them is missing.
    const { read } = site;
    const updated = (missing) => async (name) => {
      if (name.includes(VERSION) || name.endsWith(missing)) throw new Error("gone");
      const contents = await read(name.replace("app-next", VERSION));
      return /\.(html|json)$|service-worker/.test(name) ? String(contents).replaceAll(VERSION, "app-next") : contents;
    };
    const offline = () => Promise.reject();
    const expectGame = async (version) => {
      await reload(page);
      await expect(page.locator(".board .disc")).toHaveCount(2);
      await expectPosition(page, "43");
      expect(await versionsOf(page)).toEqual([version]);
    };
    site.read = updated("page.html");
    await expectGame("app-next");
    await expect.poll(() => site.served).toContain("app-next/page.html");
    site.read = offline;
    await expectGame(VERSION);

    site.read = updated("nothing");
    await expectGame("app-next");
    await expectStored(page, "app-next");
    site.read = offline;
    await expectGame("app-next");
    await follow(oldTab, "#/analyse?game=nim&position=1:2");
    await expect(oldTab.locator(".headline strong")).toHaveText("Red wins");
    expect(await versionsOf(oldTab)).toEqual([VERSION]);
  });
});
