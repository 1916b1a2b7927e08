// What only the static site does: it runs under any path, on hosts that misbehave, offline, and through updates.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { button, expect, expectPosition, follow, HUMANS, newGame, playMoves, reload, test as base } from "./app.js";
import { host, SITE } from "./host.js";
import { release, VERSION } from "./release.js";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs off this pattern.
  site: async ({}, use) => {
    const site = await host("/some/folder/");
    await use(site);
    site.stop();
  },
});

const notice = (page) => page.locator(".notice");
const verdict = (page) => page.locator(".headline strong");

/** Puts `files` on the host in the place of all that it had. It answers for any other with `fallback`, or with 404. */
function upload(site, files, fallback) {
  site.read = async (name) => files.get(name) ?? fallback;
}

/** Waits until a service worker has stored `version`, and is in charge. */
const expectStored = (page, version) =>
  expect
    .poll(() =>
      page.evaluate(async () => {
        const { active, installing, waiting } = await navigator.serviceWorker.ready;
        const isSettled = active.state === "activated" && !installing && !waiting;
        return isSettled && (await caches.keys()).at(-1).split(" ").at(-1);
      }),
    )
    .toBe(version);

/** Has the browser look for a new version now, and waits until that is in charge or refused. */
const update = (page) =>
  page.evaluate(async () => {
    const { installing: worker } = await (await navigator.serviceWorker.ready).update();
    while (worker && !["activated", "redundant"].includes(worker.state)) {
      await new Promise((resolve) => (worker.onstatechange = resolve));
    }
  });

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
  await expect(verdict(page)).toHaveText("Yellow wins in 12");
  const names = [...new Set(site.served)].filter((name) => !isLater(name) && name !== "favicon.ico");
  const bytes = names.reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);

  expect(bytes).toBeGreaterThan(500_000);
  expect(bytes).toBeLessThanOrEqual(1_500_000);

  await expect(notice(page)).toContainText("The opening book could not be loaded");
  site.read = read;
  await button(notice(page), "Try again").click();
  await follow(page, "#/analyse?game=connect4&position=-");
  await expect(verdict(page)).toHaveText("Red wins in 21");
  await expect(notice(page)).toHaveCount(0);
});

test("on a slow line it says what is loading, and renews an analysis when the book arrives", async ({ page, site }) => {
  const { read } = site;
  const releases = {};
  const held = ["main.js", ".wasm", ".book"].map((end) => [end, new Promise((resolve) => (releases[end] = resolve))]);
  site.read = async (name) => {
    await held.find(([end]) => name.endsWith(end))?.[1];
    return read(name);
  };
  await page.goto(`${site.url}#/analyse?game=connect4&position=-`, { waitUntil: "commit" });
  await expect(page.locator(".loading")).toHaveText("Loading the app…");
  releases["main.js"]();
  await expect(page.locator(".loading")).toContainText("Loading the engine");
  releases[".wasm"]();
  await expect(page.locator(".supply")).toHaveText("Loading the opening book…");
  await button(page.locator(".headline"), "Stop").click();
  await expect(page.locator(".headline .badge")).toHaveText("estimated");
  releases[".book"]();
  await expect(verdict(page)).toHaveText("Red wins in 21");
});

test("a first visit that misses a script, or gets a page in the place of the book, says so", async ({ page, site }) => {
  const files = release(VERSION);
  const without = (end) => new Map([...files].filter(([name]) => !name.endsWith(end)));
  upload(site, without("/dom.js"));
  await page.goto(site.url);
  await expect(page.locator(".loading")).toContainText("A part of the app could not be loaded.");
  upload(site, without(".book"), files.get("index.html"));
  await button(page, "Reload").click();
  await expect(notice(page)).toContainText("The opening book could not be loaded");
});

test("a first visit during which the site is replaced keeps its engine, or offers a reload", async ({ page, site }) => {
  await page.goto(site.url);
  await page.locator(".board").waitFor();
  const next = release("app-next", { changesData: true });
  upload(site, next);
  await follow(page, "#/analyse?game=nim&position=1:2");
  await expect(verdict(page)).toHaveText("Red wins");
  await follow(page, "#/puzzles");
  const alert = page.locator(".controls").getByRole("alert");
  await expect(alert).toContainText("A new version has replaced this one.");
  await button(alert, "Reload").click();
  await page.locator(".puzzle").waitFor();
  expect(await versionsOf(page)).toEqual(["app-next"]);
});

test("a device with 8 GiB or more gets the large table", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "deviceMemory", { value: 16 }));
  await page.goto("/");
  await page.locator(".board").waitFor();
  const { answer } = await page.evaluate(async () => {
    const { send } = await import(new URL("transport.js", document.querySelector("script").src));
    return send("status");
  });
  expect(answer.limits.memory_bytes).toBe(256 << 20);
});

test("every book of the library is on the site", () => {
  const shipped = [...release(VERSION).keys()].flatMap((path) => /\/books\/(.*)/.exec(path)?.[1] ?? []);
  expect(shipped.sort()).toEqual(readdirSync(new URL("../../claimeven/books", import.meta.url)).sort());
});

test("a game's strategy is fetched when it is played, and its move is not called a guess", async ({ page, site }) => {
  await page.goto(`${site.url}#/analyse?game=connect4:8x7&position=-`);
  await expect(verdict(page)).toContainText("Red wins");
  await expect(page.locator(".headline .badge")).toHaveText("proven with the book");
  await follow(page, "#/play?game=connect4:8x7&position=-");
  await button(page, "Hint").click();
  await expect(page.locator("p.hint")).toContainText("That is proven to win");
  const books = site.served.flatMap((name) => /\/books\/(.*)/.exec(name)?.[1] ?? []);
  expect(books.sort()).toEqual(["7x6.book", "connect4-8x7.book"]);
});

for (const [game, side, opponent] of [
  ["connect4:8x7", "first", "level:8"],
  ["connect4:8x8", "second", "level:5"],
  ["connect4:9x6", "second", "level:4"],
  ["popout", "first", "random"],
  ["kalah:6x6", "first", "level:6"],
]) {
  test(`the strategy of ${game} beats ${opponent}, and each of its moves is proven to win`, async ({ page }) => {
    await page.goto("/");
    await page.locator(".board").waitFor();
    const { outcomes, winner } = await page.evaluate(
      async ([game, side, player]) => {
        const api = await import(new URL("api.js", document.querySelector("script").src));
        const [moves, outcomes] = [[], []];
        for (;;) {
          const question = { game, position: moves.join(" ") || "-" };
          const board = await api.position(question);
          if (!board.to_move) return { outcomes, winner: board.winner };
          if (board.to_move === side) {
            const analysis = await api.analyze({ ...question, weak: true, best: true, time_ms: 30_000 });
            outcomes.push(analysis.moves.find(({ move }) => move === analysis.best).outcome);
            moves.push(analysis.best);
          } else {
            moves.push((await api.move({ ...question, player, seed: moves.length })).move);
          }
        }
      },
      [game, side, opponent],
    );
    expect(new Set(outcomes)).toEqual(new Set(["win"]));
    expect(winner).toBe(side);
  });
}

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
  await expect(page.locator(".notice")).toContainText("could not be loaded");
  site.read = read;
  await button(page, "Try again").click();
  await playMoves(page, "4");
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("it can be installed, and works offline after one visit to a host with clean URLs @install", async ({
    page,
    site,
  }) => {
    site.hasCleanUrls = true;
    await page.goto(`${site.url}index.html`);
    await expect(page.locator(".supply")).toHaveText("Ready for offline use");
    await expectStored(page, VERSION);
    const session = await page.context().newCDPSession(page);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    // A test's browser has no profile to install into.
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

    await page.goto(`${site.url}index.html#/puzzles`);
    await page.locator(".puzzle").waitFor();
    site.stop();
    await page.goto(`${site.url}#/analyse?game=connect4&position=4`);
    await expect(verdict(page)).toHaveText("Red wins in 20");
    await expect(notice(page)).toHaveCount(0);
  });

  test("an update comes whole and right or not at all, and keeps the games", async ({ page, site }) => {
    await page.goto(site.url);
    await newGame(page, "Connect Four", HUMANS);
    await playMoves(page, "4 3");
    await expectStored(page, VERSION);
    const expectGame = async (version) => {
      await reload(page);
      await expect(page.locator(".board .disc")).toHaveCount(2);
      await expectPosition(page, "43");
      expect(await versionsOf(page)).toEqual([version]);
    };

    // A browser also looks for updates by itself. Each upload is a version of its own, so that no two make a whole one.
    const offer = (version) =>
      expect(async () => {
        await update(page);
        expect(site.served).toContain(`${version}/js/main.js`);
      }).toPass();
    for (const [version, missing, answersWithPage] of [
      ["app-engineless", ".wasm", false],
      ["app-styleless", "/stage.css", false],
      ["app-scriptless", "/dom.js", true],
      ["app-bookless", "7x6.book", true],
    ]) {
      const files = release(version, { changesData: true });
      const arrived = [...files].filter(([name]) => !name.endsWith(missing));
      upload(site, new Map(arrived), answersWithPage && files.get("index.html"));
      await offer(version);
      await expectGame(VERSION);
    }

    upload(site, release("app-next", { changesData: true }));
    await offer("app-next");
    await expect(notice(page)).toContainText("A new version is ready.");
    site.stop();
    await expectGame("app-next");
  });

  test("a tab keeps its engine across two updates, and a book that it has fetched stays stored", async ({
    page,
    site,
  }) => {
    const books = ["books/kalah-4x3-capture-empty.book"];
    const bookRequests = () => site.served.filter((name) => name.endsWith(books[0]));
    upload(site, release(VERSION, { books }));
    await page.goto(site.url);
    await expectStored(page, VERSION);
    expect(bookRequests()).toEqual([]);
    await follow(page, "#/analyse?game=mancala:4x3,capture=empty,swap=yes&position=1");
    await expect(page.locator(".headline .badge")).toHaveText("proven");

    for (const version of ["app-second", "app-third"]) {
      upload(site, release(version, { books, changesData: true }));
      await update(page);
      await expectStored(page, version);
    }
    site.stop();
    // A review needs a worker that this tab has not started yet.
    await follow(page, "#/review?game=connect4&position=4");
    await expect(page.locator(".verdict")).toContainText("Move 1, Red 4: best");
    expect(await versionsOf(page)).toEqual([VERSION]);
    expect(bookRequests()).toHaveLength(1);
    expect(await page.evaluate(async (name) => (await caches.match(`data/added/${name}`)).text(), books[0])).toBe(
      books[0],
    );
  });
});
