import { button, expect, expectPosition, SERVER, test } from "./app.js";

const findings = (page) => page.locator(".findings");

test("a review names the move that decided the game", async ({ page }) => {
  await page.goto("/#/review?game=connect4:5x4&position=3322415");
  await expect(findings(page)).toContainText("Move 4 decided the game: from there on it is a proven win for Red.");
  await expect(findings(page)).not.toContainText("estimated");
  await button(page, "Show move 4").click();
  await expect(page.locator(".verdict")).toContainText("Move 4, Yellow 2: outcome-changing");
});

test("verdicts stay after a side line, and stepping returns to the game", SERVER, async ({ page }) => {
  await page.goto("/#/review?game=connect4:5x4&position=3322415");
  await button(page.locator(".turning-point").last(), "Better line").click();
  await expect(page.locator(".aside h3")).toHaveText("Better line");
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".verdict")).toContainText("Move 3, Red 2");
  await page.getByRole("button", { name: "Move 2, Yellow 3" }).click();
  await expect(page.locator(".verdict")).toContainText("Move 2, Yellow 3");
  await expect(page.locator(".aside")).toHaveCount(0);
  await page.keyboard.press("End");
  await expectPosition(page, "3322415");
});

test("a review's link holds the whole game, wherever the board stands", SERVER, async ({ page, browser }) => {
  await page.goto("/#/review?game=connect4:5x4&position=3322415");
  await button(page, "Show move 4").click();
  await expectPosition(page, "3322");
  const friend = await browser.newPage();
  await friend.goto(page.url());
  await expect(friend.locator(".verdict")).toContainText("Move 4, Yellow 2");
  await expect(friend.locator(".moves .move")).toHaveCount(7);
  await friend.close();
});

test("a guess is never shown as a proof", async ({ page }) => {
  await page.goto("/#/review?game=connect4:9x7&position=5566473");
  await expect(findings(page)).toContainText("From move 4 on the game is a proven win for Red.");
  await expect(findings(page)).toContainText("Moves 1 to 4 are only estimated");
  const point = page.locator(".turning-point", { hasText: "Move 4, by Yellow (estimated)" });
  await expect(point).toContainText("Played 6 loses in 2");
  await expect(point).toContainText("Probably better was");
  await expect(button(point, "Best play after 6")).toBeVisible();
  await expect(point.getByRole("button", { name: /Refutation|Better line/ })).toHaveCount(0);
  await point.getByRole("button", { name: "Guessed play with" }).click();
  await expect(page.locator(".aside h3")).toContainText("Guessed play with");
});

test("a move made when the game was as good as lost is no turning point", async ({ page }) => {
  await page.goto("/#/review?game=connect4:9x7&position=322733396354544");
  await expect(findings(page)).toContainText("From move 10 on the game is a proven win for Red.");
  await expect(page.locator(".turning-point", { hasText: "Move 8, by Yellow" })).toBeVisible();
  await expect(page.locator(".turning-point", { hasText: "Move 10" })).toHaveCount(0);
  await button(page, "Show move 10").click();
  await expect(page.locator(".verdict")).toContainText("Move 10, Yellow 3: worse (estimated)");
});

test("a review of estimates does not claim that nothing happened", async ({ page }) => {
  await page.goto("/#/review?game=connect4:10x10&position=5");
  await expect(findings(page)).toContainText("The outcome is not proven");
  await expect(page.locator("main")).toContainText("the estimated moves may hide one");
  await expect(page.locator("main")).not.toContainText("No move changed the outcome");
});

test("a review that fails can be tried again", SERVER, async ({ page }) => {
  await page.route("**/api/review", (route) => route.abort(), { times: 1 });
  await page.goto("/#/review?game=nim:1-2&position=2:2+1:1");
  await button(page.getByRole("alert"), "Try again").click();
  await expect(findings(page)).toHaveText("The game is a proven win for Red from its start.");
  await expect(page.locator("main")).toContainText("No move changed the outcome.");
});

test("a follow-up proof names the cells that are not answered on top", async ({ page }) => {
  await page.goto("/#/analyse?position=47257222433472156277");
  await expect(page.locator(".reason", { hasText: "Follow-up proof" })).toContainText(
    /Yellow has a threat at column 3, row 4, .* Exception: when Red takes a cell marked =, Yellow takes another\./,
  );
  await expect(page.locator(".board .mark.claim", { hasText: "=" })).toHaveCount(4);
  await expect(page.locator(".board").getByTitle("shared: column 1, row 2")).toHaveCount(1);
});
