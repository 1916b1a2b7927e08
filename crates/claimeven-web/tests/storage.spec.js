import { readFileSync } from "node:fs";

import { expect, expectPosition, playMoves, test } from "./app.js";

const stored = (page) => page.evaluate(() => ({ ...localStorage }));

/** Opens the app in a browser that has stored `texts`. */
async function openWith(page, texts) {
  await page.goto("/icon.svg");
  await page.evaluate(
    (entries) => entries.forEach(([key, text]) => localStorage.setItem(key, text)),
    Object.entries(texts),
  );
  await page.goto("/");
}

test("what version 1 stored still opens", async ({ page }) => {
  const fixture = JSON.parse(readFileSync(new URL("fixtures/v1.storage.json", import.meta.url), "utf8"));
  await openWith(
    page,
    Object.fromEntries(Object.entries(fixture).map(([key, record]) => [key, JSON.stringify(record)])),
  );
  await expectPosition(page, "<2,4,5> 1:1 2:2");
  await expect(page.locator(".variation")).toContainText("3:5");
  await expect(page.locator(".seat").last()).toHaveText(/BlueLearner13\sms/);
  await expect(page.locator(".lessons")).toHaveText("1 lesson");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await page.getByRole("link", { name: "Tactics" }).click();
  await expect(page.locator(".scenario h2")).toHaveText("Mine");
});

test("a damaged record is set aside, and a newer one is left alone", async ({ page }) => {
  for (const damaged of ['{"version":1,"games":[{"id":', '{"version":1,"games":[{"id":"1"}]}', "null"]) {
    await openWith(page, { "claimeven.games": damaged });
    await expect(page.locator(".notice")).toContainText("could not be read");
    await expect(page.locator(".board")).toBeVisible();
    expect(Object.values(await stored(page))).toContain(damaged);
  }
  await openWith(page, { "claimeven.games": '{"version":2}' });
  await expect(page.locator(".notice")).toContainText("newer");
  await playMoves(page, "4");
  expect((await stored(page))["claimeven.games"]).toBe('{"version":2}');
});

test("opening a link loses no game", async ({ page }) => {
  await page.goto("/#/analyse?game=kalah:3x3");
  await playMoves(page, "2");
  await page.goto("/#/play?game=nim&position=1:1");
  await page.getByText("Earlier games").click();
  await page.getByRole("button", { name: "Kalah" }).click();
  await expect(page.locator(".moves .move").first()).toHaveAccessibleName("Move 1, South 2");
});
