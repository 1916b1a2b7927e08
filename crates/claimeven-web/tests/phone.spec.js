// On a phone, a game needs no scrolling. German has the longer words.

import { button, earlierGames, expect, move, tab, test } from "./app.js";

const PHONES = [
  { width: 320, height: 568 },
  { width: 390, height: 664 },
  { width: 568, height: 320 },
  { width: 844, height: 340 },
];

/** What must be in sight, but is not wholly. A board that scrolls within itself is not. */
function outOfSight() {
  const parts = document.querySelectorAll(".board, .above, .controls :is(h2, .button), .title .button, nav a");
  const isOut = (part) => {
    const { top, left, bottom, right } = part.getBoundingClientRect();
    const overflow = Math.max(part.scrollHeight - part.clientHeight, part.scrollWidth - part.clientWidth);
    return (
      top < 0 || left < 0 || bottom > innerHeight || right > innerWidth || (part.matches(".board") && overflow > 1)
    );
  };
  return [...parts].filter(isOut).map((part) => `${part.className} ${part.textContent.slice(0, 20)}`);
}

test.describe("in German", () => {
  test.use({ locale: "de-DE", hasTouch: true });

  test("the board, whose turn it is and the controls fit one screen, held either way", async ({ page }) => {
    for (const [address, ready, winningMove] of [
      ["play?game=connect4&position=44", ".column.open"],
      ["play?game=connect4:10x10&position=-", ".column:nth-child(10)"],
      ["play?game=connect4:9x7,swap=yes&position=5", ".column:nth-child(9):last-child"],
      ["play?game=popout&position=4+4", ".pop.open"],
      ["play?game=score4&position=a1+b2", ".perspective"],
      ["play?game=kalah:12x4&position=-", ".pits.long"],
      ["play?game=kalah,swap=yes&position=1", ".swap"],
      ["play?game=nim:1-3-5-7&position=-", ".heap:nth-child(4)"],
      ["play?game=nim:15,max=3&position=-", ".crowded"],
      ["play?game=connect4&position=414141", ".score b", "4"],
      ["review?game=connect4&position=4141412", ".verdict b"],
      ["analyse?game=score4&position=a1+b1+a1+b1+a1+b1", ".spot .tag.win"],
      ["analyse?game=kalah:4x3&position=-", ".pit .tag.win"],
      ["puzzles?game=connect4", ".puzzle .quiet"],
      ["learn", ".topic:has(.badge)"],
    ]) {
      await page.goto(`/#/${address}`);
      if (winningMove) await page.locator(".column:nth-child(7):last-child").waitFor();
      if (winningMove) await move(page, winningMove).tap();
      await page.locator(ready).first().waitFor();
      for (const phone of PHONES) {
        await page.setViewportSize(phone);
        expect.soft(await page.evaluate(outOfSight), `${address} at ${phone.width}`).toEqual([]);
      }
    }
  });
});

test.describe("held upright", () => {
  test.use({ hasTouch: true, viewport: PHONES[1] });
  const expectBoardInSight = (page) => expect(page.locator(".board")).toBeInViewport({ ratio: 0.99 });

  test("whatever a tap opens comes into view", async ({ page }) => {
    await page.goto("/#/review?game=connect4:5x4&position=3322415");
    await button(page.locator(".turning-point").last(), "Better line").tap();
    await expect(page.locator(".aside")).toBeInViewport();
    await expectBoardInSight(page);
    await button(page, "Retry Yellow’s mistakes as puzzles").tap();
    await expect(page.locator(".puzzle")).toBeInViewport();
    await button(page, "Next puzzle").tap();
    await page.locator(".unsolved .saved").tap();
    await expect(page.locator(".puzzle")).toContainText("From a reviewed game");
    await expectBoardInSight(page);

    await page.goto("/#/play?game=nim");
    await page.locator(".heaps").waitFor();
    const entries = await earlierGames(page);
    await expect(entries).toBeInViewport({ ratio: 0.9 });
    await entries.locator(".saved").tap();
    await expect(page.locator("h1")).toHaveText("Connect Four");
    await expectBoardInSight(page);
    await tab(page, "Analyse").tap();
    await button(page, "Edit the board").tap();
    await expect(button(page, "Use it")).toBeInViewport();
    await expectBoardInSight(page);
  });

  test("3D shows one of its views, and the keyboard brings the levels", async ({ page }) => {
    await page.goto("/#/play?game=score4");
    await button(page, "Levels").tap();
    await expect(page.locator(".perspective")).toBeHidden();
    await move(page, "b2").tap();
    await button(page, "3D").tap();
    await expect(page.locator(".perspective .bead.first:not(.ghost)")).toBeVisible();
    await page.keyboard.press("Shift+Tab");
    await expect(page.locator(".spot:focus")).toBeInViewport({ ratio: 0.99 });
  });

  test("five tabs lead to every page, and each old link to its tab", async ({ page }) => {
    const tabs = page.locator(".tabs a");
    await page.route("**/api/search", () => {});
    for (const [name, title, section] of [
      ["play", "Play", "Play"],
      ["learn", "Learn", "Learn"],
      ["puzzles", "Puzzles", "Puzzles"],
      ["analyse", "Analyse", "Analyse"],
      ["review", "Review", "Analyse"],
      ["tactics", "Tactics", "Classroom"],
      ["lab", "Lab", "Classroom"],
    ]) {
      await page.goto(`/#/${name}?game=nim&position=1:1`);
      await expect(page).toHaveTitle(`${title} · claimeven`);
      await expect(page.locator(".tabs [aria-current]")).toHaveText(section);
    }
    await expect(tabs).toHaveText(["Play", "Learn", "Puzzles", "Analyse", "Classroom"]);
    await expect(page.locator(".pages a")).toHaveText(["Tactics", "Lab"]);
  });
});
