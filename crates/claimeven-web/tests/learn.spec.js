// Learning to win: reasons, the course, the opening trainer, and the report on one's games.

import { readFileSync } from "node:fs";

import { button, expect, MAIN, move, reload, status, tab, test } from "./app.js";

const PROGRESS = readFileSync(new URL("../../claimeven/tests/fixtures/v1.progress.json", import.meta.url), "utf8");
const GAMES = JSON.parse(readFileSync(new URL("fixtures/v2.games.json", import.meta.url), "utf8"));

const importFile = (page, label, text) =>
  page.getByLabel(label).setInputFiles({ name: "it.json", mimeType: "application/json", buffer: Buffer.from(text) });

async function openOpening(page, name) {
  await page.goto("/#/learn");
  await page.getByRole("button", { name }).click();
}

test("a turning point has a reason, and another defence gets its own", MAIN, async ({ page }) => {
  await page.goto("/#/review?game=connect4&position=36317163334252262");
  const point = page.locator(".turning-point").last();
  await expect(point.locator("summary")).toHaveText(["Why 2 loses", "Why 5 would have won"]);
  await expect(point.locator(".why").first()).toContainText("zugzwang");
  await expect(point.locator(".why .key").first()).toBeVisible();
  await button(point, "Step through it").first().click();
  await expect(page.locator(".aside")).toContainText("Why 2 loses");

  await page.goto("/#/analyse?game=connect4&position=44553");
  const why = page.locator(".card > .why");
  await expect(why).toContainText("Why Red wins");
  await expect(why).toContainText("with column 2 or column 6");
  await move(page, "2").click();
  await expect(why).toContainText("Red wins at once with column 6");
});

test("Kalah's reasons are in its own terms", async ({ page }) => {
  await page.goto("/#/analyse?game=kalah:4x3&position=-");
  await expect(page.locator(".why")).toContainText(/seeds|store/);
});

test("a lesson refutes a wrong move, is played to its end, and stays solved", MAIN, async ({ page }) => {
  await page.goto("/");
  await tab(page, "Learn").click();
  await expect(page.locator("h1")).toHaveText("Double threats");
  await move(page, "1").click();
  await button(page, "Take it back").click();
  await move(page, "3").click();
  await expect(page.locator(".stage .board .disc.second:not(.ghost)")).toHaveCount(3);
  const blocked = (await page.locator(".status").innerText()).includes("played 1") ? "1" : "5";
  await move(page, blocked === "1" ? "5" : "1").click();
  await expect(page.locator(".topic .badge").first()).toHaveText("1 of 3");
  await reload(page);
  await expect(page.locator(".topic .badge").first()).toHaveText("1 of 3");
});

test("the trainer teaches a line, explains a wrong move, and counts what is known", MAIN, async ({ page }) => {
  await page.clock.install();
  await openOpening(page, "Connect Four: Red’s first 5 moves");
  await expect(status(page)).toContainText("New: play 4");
  await expect(page.getByText("You cover 0% of likely games")).toBeVisible();
  await expect(page.locator(".share progress")).toHaveAttribute("value", "0");
  await move(page, "1").click();
  await expect(status(page)).toContainText("That is not the move");
  await expect(page.locator(".why")).toContainText("Why 1 loses");
  await button(page, "Take it back").click();

  const line = [];
  for (;;) {
    await expect(status(page)).toContainText(/New: play|That is the whole line/);
    const name = /play (\d)/.exec(await status(page).innerText())?.[1];
    if (!name) break;
    line.push(name);
    await move(page, name).click();
    await page
      .locator(".stage .board .disc.first:not(.ghost)")
      .nth(line.length - 1)
      .waitFor();
  }
  expect(line.length).toBeGreaterThan(2);

  // What was shown comes back soon, and is then asked without help.
  await page.clock.fastForward("10:00");
  await button(page, "Next line").click();
  for (const [index, name] of line.entries()) {
    await expect(page.locator(".stage .board .disc:not(.ghost)")).toHaveCount(2 * index);
    await expect(status(page)).toContainText("Your move");
    await move(page, name).click();
  }
  await expect(page.getByText(`You know ${line.length} of`)).toBeVisible();
  await reload(page);
  await expect(page.getByText(`You know ${line.length} of`)).toBeVisible();
});

test("progress is imported, exported, forgotten and brought back", async ({ page }) => {
  await openOpening(page, "Connect Four: Red’s first 5 moves");
  const file = JSON.parse(PROGRESS);
  const damaged = [null, { ...file.cards[0], move: "9" }, { ...file.cards[0], game: "chess" }];
  await importFile(page, "Import progress", `\ufeff${JSON.stringify({ ...file, cards: [...file.cards, ...damaged] })}`);
  await expect(page.getByText("Imported 3 positions. Damaged, and left out: 3.")).toBeVisible();
  for (const [text, fault] of [
    ["{", "not a file of progress"],
    [JSON.stringify({ ...file, version: 2 }), "from a newer claimeven"],
  ]) {
    await importFile(page, "Import progress", text);
    await expect(page.getByRole("alert")).toContainText(fault);
  }
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export progress").click()]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toEqual(file);

  await button(page, "Forget this game’s openings").click();
  await expect(page.getByText("You know 0 of")).toBeVisible();
  await button(page.locator(".notice"), "Undo").click();
  await expect(page.getByText("You know 1 of")).toBeVisible();
});

test("the other openings can be drilled", async ({ page }) => {
  await openOpening(page, /^Connect Four: Yellow/);
  await expect(status(page)).toContainText("New: play");
  await page.getByRole("button", { name: /^Mancala: South/ }).click();
  await expect(status(page)).toContainText("New: play");
  await expect(page.locator(".stage .board .pits")).toBeVisible();
});

test("the report finds a repeated mistake, and leads to its puzzle", async ({ page }) => {
  const [model] = GAMES.games;
  const game = (moves, index) => ({
    ...model,
    id: `4-${index}`,
    game: "connect4:5x4",
    date: `2026-12-1${index}T15:00:00.000Z`,
    seats: { first: model.seats.second, second: model.seats.first },
    moves: [...moves].map((name, ply) => [ply, name, ply % 2 ? "second" : "first", null]),
    played: 7,
    node: 7,
    tip: 7,
  });
  const games = ["3322415", "3322415", "3344251", "3322415", "3322415", "3322415"].map(game);
  await page.goto("/#/report");
  await expect(page.getByText("There are no such games yet")).toBeVisible();
  await importFile(page, "Import games", JSON.stringify({ ...GAMES, games }));
  await expect(page.getByText("6 games. 0 won, 0 drawn, 6 lost.")).toBeVisible();
  await expect(page.locator(".habits li")).toContainText(["Wrong 6 times of 6"]);
  await expect(page.getByRole("row", { name: "Double threat" }).getByRole("cell").first()).toHaveText("6");
  await expect(page.locator(".trend")).toBeVisible();
  await button(page, "Practise: Wrong more than once").click();
  await expect(page.locator(".puzzle")).toContainText("Yellow");
});
