import { readFileSync } from "node:fs";

import {
  button,
  earlierGames,
  expect,
  expectPosition,
  HUMANS,
  MAIN,
  newGame,
  openPage,
  playMoves,
  SERVER,
  tab,
  test,
} from "./app.js";

const fixture = (name) => JSON.parse(readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8"));
const [V1, V2, V3, V4] = [1, 2, 3, 4].map((version) => fixture(`v${version}.storage.json`));
const FILE = fixture("v2.games.json");

const local = (page) => page.evaluate(() => ({ ...localStorage }));

/** Goes to the app's origin without starting the app. */
async function openIcon(page) {
  const [, icon] = /"icon" href="(.*?)"/.exec(await (await page.request.get("/")).text());
  await page.goto(`/${icon}`);
}

/** Opens the app in a browser whose local storage holds `records`. */
async function openWithLocal(page, records) {
  const texts = Object.entries(records).map(([key, it]) => [key, typeof it === "string" ? it : JSON.stringify(it)]);
  await openIcon(page);
  await page.evaluate((entries) => entries.forEach(([key, text]) => localStorage.setItem(key, text)), texts);
  await page.goto("/");
}

/** Opens the app in a browser whose database holds `stores`. */
async function openWithDatabase(page, stores, version = 2) {
  await openIcon(page);
  await page.evaluate(
    ([stores, version]) => {
      const request = indexedDB.open("claimeven", version);
      request.onupgradeneeded = () => {
        request.result.createObjectStore("damaged", { autoIncrement: true });
        for (const [name, records] of Object.entries(stores)) {
          const store = request.result.createObjectStore(name, { keyPath: "id" });
          records.forEach((record) => store.put(record));
        }
      };
      return new Promise((resolve) => (request.onsuccess = () => resolve(request.result.close())));
    },
    [stores, version],
  );
  await page.goto("/");
}

const stored = (page, name) =>
  page.evaluate(async (name) => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("claimeven"));
    return result(database.transaction(name).objectStore(name).getAll()).finally(() => database.close());
  }, name);

/** All fixtures hold the same game, lesson, scenario and settings. */
async function expectFixture(page) {
  await expectPosition(page, "<2,4,5> 1:1 2:2");
  await expect(page.locator(".variation")).toContainText("5 from heap 3");
  await expect(page.locator(".seat").last()).toHaveText("LearnerBlue");
  await expect(page.locator(".lessons")).toHaveText("1 lesson");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await openPage(page, "Tactics");
  await expect(page.locator(".scenario h2")).toHaveText(["Mine"]);
}

const importFile = (page, contents) =>
  page.getByLabel("Import games").setInputFiles({
    name: "games.json",
    mimeType: "application/json",
    buffer: Buffer.from(typeof contents === "string" ? contents : JSON.stringify(contents)),
  });

test("what version 1 stored is migrated whole, and once", MAIN, async ({ page }) => {
  await openWithLocal(page, V1);
  await expectFixture(page);
  expect(await local(page)).toEqual({});
  // A migration that was cut short finds the old keys again.
  await openWithLocal(page, V1);
  await expectFixture(page);
  for (const [name, records] of Object.entries(V2)) {
    const expected = records.map((record) => (name === "games" ? { ...record, opened: expect.any(Number) } : record));
    expect(await stored(page, name)).toEqual(expected);
  }
});

test("what version 2 stored still opens", async ({ page }) => {
  await openWithDatabase(page, V2);
  await expectFixture(page);
  expect(await stored(page, "puzzles")).toEqual([]);
});

test("what version 3 stored still opens, with the progress in puzzles", async ({ page }) => {
  await openWithDatabase(page, V3, 3);
  await expectFixture(page);
  await tab(page, "Puzzles").click();
  await expect(page.getByRole("row", { name: "All puzzles" }).getByRole("cell")).toHaveText(["2", "1", "1"]);
  await expect(page.locator(".unsolved li")).toHaveText([
    /^Connect Four: Blue to move7 columns, 6 rows, 4 in a rowFrom a reviewed game · Dec \d+, 2026/,
  ]);
});

test("what version 4 stored still opens, with the progress in the course and the openings", async ({ page }) => {
  await openWithDatabase(page, V4, 4);
  await expectFixture(page);
  await tab(page, "Learn").click();
  await expect(page.getByText("You know 1 of")).toBeVisible();
  await expect(page.locator(".topic .badge").first()).toHaveText("1 of 3");
  expect(new Set(await stored(page, "cards"))).toEqual(new Set(V4.cards));
});

test("a migration keeps all 50 games, the order of scenarios, and the sound parts of a damaged record", async ({
  page,
}) => {
  const [game] = V1["claimeven.games"].games;
  const [mine] = V1["claimeven.tactics"].scenarios;
  const games = Array.from({ length: 50 }, (_, index) => ({ ...game, id: `7-${index}` }));
  const names = ["Win at once", "Mine", "Mine", "Block a line", "Win at once"];
  const damaged = JSON.stringify({ version: 1, games: [{ id: "1" }, ...games] });
  await openWithLocal(page, {
    "claimeven.games": damaged,
    "claimeven.learner": '{"version":1,"memories":{',
    "claimeven.settings": "null",
    "claimeven.tactics": { version: 1, scenarios: names.map((name) => ({ ...mine, name })) },
  });
  await expect(page.locator(".notice")).toContainText("could not be read");
  await expect(page.locator(".earlier .badge")).toHaveText("49");
  expect(Object.values(await local(page)).sort()).toEqual(["null", damaged, '{"version":1,"memories":{']);
  await openPage(page, "Tactics");
  await expect(page.locator(".scenario h2")).toHaveText(names);
  await expect(page.locator(".scenario a")).toHaveText(names.map(() => "4151"));
});

test("a damaged record is set aside, and the others open", async ({ page }) => {
  const record = { ...V2.games[0], id: "9-9", played: 99 };
  await openWithDatabase(page, { ...V2, games: [...V2.games, record] });
  await expect(page.locator(".notice")).toContainText("could not be read");
  await expectFixture(page);
  expect(await stored(page, "damaged")).toEqual([{ store: "games", record }]);
});

test("a newer release's database is left alone", async ({ page }) => {
  await openWithDatabase(page, V2, 5);
  await expect(page.locator(".notice").first()).toContainText("A newer claimeven");
  await playMoves(page, "4");
  expect(await stored(page, "games")).toEqual(V2.games);
});

test("an upgrade that another tab blocks is explained, and goes on when that tab lets go", SERVER, async ({ page }) => {
  const old = await page.context().newPage();
  await openIcon(old);
  await old.evaluate(() => {
    const request = indexedDB.open("claimeven", 2);
    return new Promise((resolve) => (request.onsuccess = () => resolve(void (window.database = request.result))));
  });
  await page.goto("/");
  await expect(page.locator(".notice")).toContainText("If claimeven is open in other tabs or windows, close them");
  await old.close();
  await playMoves(page, "4");
  await expect(page.locator(".notice")).toHaveCount(0);
});

test("the browser is asked to keep the games once there is one, and a refusal is told", SERVER, async ({ page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => {
      window.asked = (window.asked ?? 0) + 1;
      return localStorage.getItem("grants") === "yes";
    };
  });
  await page.goto("/");
  await newGame(page, "Connect Four", HUMANS);
  expect(await page.evaluate(() => window.asked)).toBeUndefined();
  await playMoves(page, "4 5");
  await expect(page.locator(".unkept")).toContainText("It may delete them");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export a copy").click()]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8")).games[0].moves).toHaveLength(2);
  expect(await page.evaluate(() => window.asked)).toBe(1);

  await page.evaluate(() => localStorage.setItem("grants", "yes"));
  await page.reload();
  await playMoves(page, "3");
  expect(await page.evaluate(() => window.asked)).toBe(1);
  await expect(page.locator(".unkept")).toHaveCount(0);
});

test("full storage says what was not saved, and saves it once there is room", async ({ page }) => {
  await page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (record) {
      if (window.isFull) throw new DOMException("", "QuotaExceededError");
      return put.call(this, record);
    };
  });
  await page.goto("/");
  await newGame(page, "Connect Four", HUMANS);
  await page.evaluate(() => (window.isFull = true));
  await playMoves(page, "4 4 5");
  await page.getByLabel("Show the value of every move").check();
  const notice = page.locator(".notice");
  await expect(notice).toContainText("storage is full");
  await expect(notice).toContainText("the game of Connect Four with 3 moves");
  await expect(notice).toContainText("your settings");
  await page.evaluate(() => (window.isFull = false));
  await button(notice, "Try again").click();
  await expect(notice).toHaveCount(0);
  await page.goto("/");
  await expectPosition(page, "445");
  await expect(page.getByLabel("Show the value of every move")).toBeChecked();
});

test("games are imported, exported and deleted, and there is no cap", async ({ page }) => {
  const games = Array.from({ length: 60 }, (_, index) => ({ ...FILE.games[0], id: `2-${index}` }));
  const withMove = (move) => ({ ...games[0], id: "3-3", moves: [...games[0].moves, move] });
  // A column that is not there, a move out of turn, one after the end, and a board that cannot be.
  const illegal = [
    [0, "9", "first", null],
    [0, "2", "second", null],
    [8, "3", "second", null],
  ].map(withMove);
  illegal.push({ ...games[0], id: "3-4", origin: "1111111" });
  await page.goto("/");
  const entries = await earlierGames(page);
  const card = page.locator(".earlier");
  await importFile(page, { ...FILE, games: [...games, { ...games[0], game: "chess" }, null, ...illegal] });
  await expect(card).toContainText("Imported 60 games. Damaged, and left out: 6.");
  await importFile(page, `\ufeff${JSON.stringify(FILE)}`);
  await expect(card).toContainText("Imported 0 games. Already here: 1.");
  for (const [contents, fault] of [
    ["{", "not a file of games"],
    [{ ...FILE, version: 3 }, "from a newer claimeven"],
    [[], "not a file of games"],
  ]) {
    await importFile(page, contents);
    await expect(card.getByRole("alert")).toContainText(fault);
  }

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export all games").click()]);
  const exported = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect(exported).toEqual({ ...FILE, games: games.map((game) => ({ ...game, opened: 0 })) });

  // Another game under a known id replaces nothing.
  await importFile(page, { ...FILE, games: [{ ...games[0], played: 2 }] });
  await expect(card.locator(".badge")).toHaveText("61");
  for (const left of ["60", "59"]) {
    await entries.first().getByRole("button", { name: "Delete" }).click();
    await expect(card.locator(".badge")).toHaveText(left);
  }
  await button(page.locator(".notice"), "Undo").click();
  await expect.poll(async () => (await stored(page, "games")).filter(({ moves }) => moves.length).length).toBe(60);
  await page.reload();
  await expect(card.locator(".badge")).toHaveText("60");
});

test("an earlier game shows its board, result and own moves, and opening it keeps its date", async ({ page }) => {
  await page.goto("/");
  const entries = await earlierGames(page);
  await importFile(page, FILE);
  await expect(entries).toHaveText([
    /Connect Four7 columns, 6 rows, 4 in a rowYou winYou – Level 27 moves · Dec 26, 2026/,
  ]);
  await expect(entries.locator(".disc")).toHaveCount(7);
  await entries.locator(".saved").click();
  await expectPosition(page, "1212121");
  await button(page, "Undo").click();
  await expectPosition(page, "121212");
  await page.goto("/#/play?game=nim");
  await expect(entries).toHaveText([/You win.*7 moves · Dec 26, 2026/]);
});
