import { button, expect, expectPosition, move, playMoves, reload, SERVER, status, test } from "./app.js";

const tags = (page) => page.locator(".board .tag");

test("values stand on the board in words, proven or estimated", async ({ page }) => {
  await page.goto("/#/analyse?position=4151");
  await expect(page.locator(".headline")).toContainText("Red wins in 2proven");
  await expect(move(page, "3")).toHaveAccessibleName(/wins in 2, proven/);
  await page.goto("/#/analyse?game=connect4:10x10");
  await expect(page.locator(".board .tag.estimated")).toHaveCount(10);
  await expect(page.locator(".headline .chances")).toHaveText(/^Red \d+% · draw \d+% · Yellow \d+%$/);
  await expect(page.locator(".board .tag.estimated").first()).toHaveAttribute(
    "title",
    /win \d+%, draw \d+%, loss \d+%/,
  );
  await page.goto("/#/analyse?game=nim:1-2");
  await expect(tags(page)).toHaveText(["loses", "wins", "loses"]);
  await expect(page.locator(".nim-sum")).toBeVisible();
});

test("reasons are drawn on the board", async ({ page }) => {
  await page.goto("/#/analyse?position=41414");
  await expect(page.locator(".mark.threat.first")).toHaveText("even");
  await expect(page.locator(".mark.step.second")).toHaveText("1");
  await page.goto("/#/analyse?game=connect4:4x4,connect=5");
  await expect(page.locator(".mark.claim")).toHaveCount(16);
  await page.getByLabel("Follow-up proof").uncheck();
  await expect(page.locator(".mark.claim")).toHaveCount(0);
});

test("the only legal move is not said to be the only one that does not lose", SERVER, async ({ page }) => {
  await page.goto("/#/analyse?game=connect4:2x4&position=1111");
  await expect(page.locator(".reason", { hasText: "Forced line" }).locator("p")).toHaveText(
    "No other move is legal: 2 2 2 2.",
  );
  await page.goto("/#/analyse?game=connect4&position=41414");
  await expect(page.locator(".reason", { hasText: "Forced line" })).toContainText("any other move loses at once");
});

test("a search can be stopped and keeps its values, in an analysis and in a review", SERVER, async ({ page }) => {
  await page.route(
    /api\/(analyze|review)/,
    (route) => route.request().postDataJSON().time_ms > 120 || route.continue(),
  );
  await page.goto("/#/review?game=connect4:10x10&position=5");
  for (const [part, label] of [
    [page.locator(".headline"), "Search deeper"],
    [page.locator(".panel"), "Look longer at the estimated moves"],
  ]) {
    for (let round = 0; round < 2; round += 1) {
      await button(part, "Stop").click();
      await expect(part.locator(".spinner")).toHaveCount(0);
      await expect(page.locator(".board .tag.estimated")).toHaveCount(10);
      await button(part, label).click();
    }
  }
});

test("variations survive a reload, and can be promoted and deleted", async ({ page }) => {
  await page.goto("/#/analyse");
  await playMoves(page, "4 4 5");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await expectPosition(page, "4");
  await playMoves(page, "3");
  await reload(page);
  await expect(page.locator(".variation [aria-current]")).toHaveAccessibleName("Move 2, Yellow 3");
  await button(page, "Make main line").click();
  await expect(page.locator(".variation .move")).toHaveCount(2);
  await button(page, "Delete from here").click();
  await button(page, "To the end").click();
  await expectPosition(page, "445");
});

test("a pasted board says which of its marks is to move", async ({ page }) => {
  await page.goto("/#/analyse");
  await page.getByLabel("Paste moves").fill(`${".......\n".repeat(5)}xo.....\nO to move`);
  await button(page, "Load").click();
  await expect(page.getByText("The side marked o on your board is to move. Here it is Red.")).toBeVisible();
});

test("any notation can be pasted, and pasted text stays text", async ({ page }) => {
  await page.goto("/#/analyse");
  const load = async (text) => {
    await page.getByLabel("Paste moves").fill(text);
    await button(page, "Load").click();
  };
  await load("https://connect4.gamesolver.org/?pos=4151");
  await expectPosition(page, "4151");
  await load(".......\n.......\n.......\n.......\n...o...\n...xx..");
  await expect(page.locator(".board .disc")).toHaveCount(3);
  await load('{"board":["<b>bold</b>"]}');
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(page.getByRole("alert").locator("b")).toHaveCount(0);
  await page.goto(`/#/analyse?game=${encodeURIComponent("<b>bold</b>")}`);
  await expect(page.locator(".notice")).toContainText("<b>bold</b>");
});

test("the editor refuses a floating disc, and sets up a position", async ({ page }) => {
  await page.goto("/#/analyse");
  await button(page, "Edit the board").click();
  await button(page, "Column 4, row 2: empty").click();
  await expect(page.getByRole("alert")).toContainText("floats");
  await page.getByRole("radio", { name: "Yellow" }).check();
  await button(page, "Column 4, row 1: empty").click();
  await button(page, "Use it").click();
  await expect(move(page, "4")).toHaveAccessibleName(/From the bottom: Yellow, Red/);
  await page.goto("/#/analyse?game=nim");
  await button(page, "Edit the board").click();
  await page.getByLabel("Heap 1").fill("9");
  await button(page, "Use it").click();
  await expectPosition(page, "<9,4,5>");
});

test("the Kalah editor keeps the sides when North is to move", async ({ page }) => {
  await page.goto("/#/analyse?game=kalah:3x2&position=1");
  await button(page, "Edit the board").click();
  await expect(page.getByRole("radio", { name: "North" })).toBeChecked();
  await button(page, "Use it").click();
  await expectPosition(page, "<3,0,0,2,2,2,0,3,3> north");
  await reload(page);
  await expect(page.locator(".turn")).toHaveText("North to move");
  await expect(page.locator(".board .pit:not(.far) .count")).toHaveText(["2", "2", "2"]);
});

test("a review shows the turning points, their lines, and a second try", async ({ page }) => {
  await page.goto("/#/review?position=4141412");
  await expect(page.locator(".moves .move b")).toHaveCount(7);
  await expect(page.locator(".moves .move").first()).toHaveAccessibleName("Move 1, Red 4, best");
  const last = page.locator(".turning-point").last();
  await expect(last).toContainText("Move 7, by Red");
  await expect(last).toContainText("Better was 4 wins in 1");
  await expect(page.locator(".graph .point")).toHaveCount(await page.locator(".turning-point").count());
  await button(last, "Refutation").click();
  await expectPosition(page, "41414121");
  await button(last, "Better line").click();
  await expectPosition(page, "4141414");
  await button(page, "Back to the game").click();
  await expectPosition(page, "414141");
  await button(last, "Try again from here").click();
  await expect(status(page)).toHaveText("Your turn");
  await playMoves(page, "4");
  await expect(status(page)).toHaveText("You win");
  await page.goBack();
  await expect(page.locator(".moves .move.outcome_changing").last()).toHaveAccessibleName(/Move 7, Red 2/);
});

test("tactics are played out, and can be edited", async ({ page }) => {
  await page.goto("/#/tactics");
  await expect(page.locator(".scenario a")).toHaveText(["414141", "4151", "3246666773", "41414", "415"]);
  await page.getByRole("combobox", { name: "Player" }).selectOption("perfect");
  await button(page, "Run all").click();
  await expect(page.locator(".total")).toContainText("5 of 5 passed");
  await button(page, "Edit: Win at once").click();
  await page.getByLabel("First moves that pass").fill("1");
  await button(page, "Save").click();
  await expect(page.locator(".result").first()).toContainText("FailWrong move");
  await reload(page);
  await expect(page.locator(".scenario").first()).toContainText("Play 1.");
});

test("the laboratory compares algorithms, unfolds a tree and shows terms", async ({ page }) => {
  await page.goto("/#/lab?position=41");
  await expect(page.locator(".mark.term")).toHaveText(["−3", "+7"]);
  await page.getByLabel("Depth").fill("3");
  const cells = (name) => page.getByRole("row", { name }).getByRole("cell");
  await expect(cells("Minimax").nth(2)).toHaveText(String(1 + 7 + 49 + 343));
  await expect(cells("Alpha-beta").nth(1)).toHaveText(await cells("Minimax").nth(1).textContent());
  await page
    .locator(".node", { has: page.locator(".cut_off") })
    .first()
    .click();
  await expect(page.locator(".pruned")).toContainText("cut off");
  await expect(page.locator(".search-tree .picture .disc")).toHaveCount(3);
});
