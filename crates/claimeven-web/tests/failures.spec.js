// A server that fails at each request in turn. Every failure has to show its cause, and Try again has to get past it.

import { button, earlierGames, expect, move, status, test } from "./app.js";

/** The ways to fail, each with what the page must then say. */
const FAULTS = [
  (route, name) => [route.fulfill({ status: 500, json: { error: `${name} broke` } }), `${name} broke`],
  (route) => [route.abort(), "The server does not answer"],
  (route) => [route.fulfill({ status: 502, contentType: "text/html", body: "<h1>Bad gateway</h1>" }), "status 502"],
];

/** What makes two requests the same one again. A computer that is asked twice may choose another move. */
function identity(request) {
  const { moves, ...body } = request.postDataJSON() ?? {};
  return JSON.stringify([request.url(), { ...body, seed: null, moves: moves?.length }]);
}

/** Holds back every request, so that `until` can answer them one at a time. */
async function unreliableServer(page) {
  const [waiting, seen, failed] = [[], new Set(), new Set()];
  await page.route("**/api/**", (route) => waiting.push(route));

  async function answer(route) {
    const request = route.request();
    if (request.failure()) return;
    if (seen.has(identity(request))) return route.fulfill({ response: await route.fetch() });
    seen.add(identity(request));
    const name = request.url().split("/").at(-1);
    const [sent, cause] = FAULTS[seen.size % FAULTS.length](route, name);
    await sent;
    // The picture of a reason fails in its place, which may be folded away.
    for (const fold of await page.locator(".turning-point details:not([open])").elementHandles()) {
      await fold.evaluate((details) => (details.open = true));
    }
    const alert = page.getByRole("alert").filter({ hasText: cause }).first();
    await button(alert, "Try again").click();
    await expect(alert).toHaveCount(0);
    failed.add(name);
  }

  return {
    /** The routes that have failed and been tried again. */
    failed,
    /** Lets each new request fail once, until `goal` is there and nothing more is asked. */
    async until(goal) {
      for (;;) {
        await expect.poll(async () => waiting.length > 0 || (await goal.count()) > 0, { intervals: [20] }).toBe(true);
        // By the next frame, the page has cancelled what it no longer wants and asked for what it does.
        await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
        if (waiting.length === 0) return;
        await answer(waiting.shift());
      }
    },
  };
}

/** Each flow with the routes that it must have met. */
const FLOWS = {
  "Play, the dialog and Earlier games": [
    ["position", "rules", "status", "move", "analyze"],
    async (page, until) => {
      await page.goto("/#/play?position=414141");
      await until(move(page, "4"));
      await button(page, "Play best").click();
      await until(page.locator(".score b"));
      await button(page, "New game").click();
      await page.getByRole("radio", { name: "Nim" }).check();
      await until(page.getByLabel("Heaps"));
      await button(page, "Start").click();
      await until(page.locator(".board .match:focus"));
      await move(page, "1:1").click();
      await until(page.locator(".moves .move").nth(1));
      await page.getByLabel("Show the value of every move").check();
      await until(page.locator(".tag.win, .tag.loss"));
      await earlierGames(page);
      await until(page.locator(".outcome", { hasText: "You win" }));
      await expect(status(page)).toHaveText("Your turn");
    },
  ],
  "the learner": [
    ["move", "learn"],
    async (page, until) => {
      await page.goto("/#/play?game=nim:3-3");
      await until(move(page, "1:1"));
      await button(page, "New game").click();
      await page.getByRole("combobox", { name: "Player 1" }).selectOption("learner");
      await page.getByRole("combobox", { name: "Player 2" }).selectOption("perfect");
      await until(button(page, "Start"));
      await button(page, "Start").click();
      await until(page.locator("mark.avoided"));
    },
  ],
  Analyse: [
    ["position", "analyze", "reasons"],
    async (page, until) => {
      await page.goto("/#/analyse?game=nim");
      await until(page.locator(".nim-sum"));
      await page.locator(".expected .move").nth(1).click();
      await until(page.locator(".moves .move[aria-current]"));
      await button(page, "To the start").click();
      await until(page.locator(".moves:not(:has([aria-current]))"));
    },
  ],
  Review: [
    ["position", "analyze", "review"],
    async (page, until) => {
      await page.goto("/#/review?game=nim:2-2&position=1:2+2:2");
      await until(page.locator(".turning-point"));
      await button(page, "Better line").click();
      await until(button(page, "Back to the game"));
      await button(page, "Back to the game").click();
      await page.keyboard.press("Home");
      await until(page.locator(".board .tag"));
    },
  ],
  Tactics: [
    ["scenarios", "position", "rules", "trial"],
    async (page, until) => {
      await page.goto("/#/tactics");
      await until(page.locator(".scenario .grid").nth(4));
      await button(page, "Run all").click();
      await until(page.locator(".total", { hasText: "of 5 passed" }));
      await button(page, "Edit: Block a line").click();
      await button(page, "Save").click();
      await until(button(page, "Edit: Block a line"));
    },
  ],
  Lab: [
    ["rules", "explain", "search"],
    async (page, until) => {
      await page.goto("/#/lab?game=connect4:4x4&position=23");
      await until(page.locator(".search-tree .grid"));
    },
  ],
};

for (const [name, [routes, flow]] of Object.entries(FLOWS)) {
  test(`each request fails in turn: ${name}`, async ({ page }) => {
    const { until, failed } = await unreliableServer(page);
    await flow(page, until);
    expect([...failed]).toEqual(expect.arrayContaining(routes));
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}

test("a computer whose move fails is not said to be thinking", async ({ page }) => {
  await page.goto("/");
  await page.route("**/api/position", (route) =>
    route.request().postDataJSON().moves?.length === 2 ? route.abort() : route.continue(),
  );
  await move(page, "4").click();
  await expect(page.getByRole("alert")).toContainText("does not answer");
  await expect(status(page)).toHaveText("Yellow to move");
});

test("a scenario that is added while the standard ones cannot be loaded does not replace them", async ({ page }) => {
  await page.route("**/api/scenarios", (route) => route.abort(), { times: 1 });
  await page.goto("/#/tactics");
  await button(page, "Add a scenario").click();
  await button(page, "Save").click();
  await expect(page.locator(".scenario h2")).toHaveCount(1);
  await button(page, "Try again").click();
  await expect(page.locator(".scenario h2")).toHaveCount(6);
});
