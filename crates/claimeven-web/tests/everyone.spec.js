import AxeBuilder from "@axe-core/playwright";

import { button, expect, expectPosition, move, test } from "./app.js";

const LOOKS = {
  light: { colorScheme: "light" },
  // A width of 320 is also a desktop at 400% zoom.
  "dark, on a narrow phone": { colorScheme: "dark", viewport: { width: 320, height: 640 } },
  "high contrast, at 200% zoom": { contrast: "more", viewport: { width: 640, height: 400 } },
  "dark, high contrast": { colorScheme: "dark", contrast: "more" },
};

/** Each scene's address, what to wait for, and a button to press first. */
const SCENES = [
  ["play?game=popout&position=4+4+5+3", ".pop.open"],
  ["analyse?game=connect4&position=41414", ".tag.loss"],
  ["review?game=connect4&position=4141412", ".move.best"],
  ["analyse?game=kalah:4x3&position=2", ".tag.win"],
  ["analyse?game=nim&position=1:1", ".tag.win"],
  ["analyse?game=score4&position=a1+b1+a1+b1+a1+b1", ".tag.win"],
  ["analyse?game=connect4&position=44", "button.cell", "Edit the board"],
  ["tactics?game=connect4", ".result", "Run all"],
  ["lab?game=connect4:5x4&position=33", ".node"],
  ["play?game=connect4", "dialog[open]", "New game"],
  ["play?game=nim", "dialog[open]", "Settings"],
];

for (const [name, { viewport, ...media }] of Object.entries(LOOKS)) {
  test(`axe-core finds no violation, and nothing spills sideways: ${name}`, async ({ page }) => {
    await page.emulateMedia(media);
    if (viewport) await page.setViewportSize(viewport);
    // High contrast changes only colours, and the first scenes have them all.
    for (const [address, ready, press] of media.contrast ? SCENES.slice(0, 4) : SCENES) {
      await page.goto(`/#/${address}`);
      if (press) await button(page, press).click();
      await page.locator(ready).first().waitFor();
      const { violations, passes } = await new AxeBuilder({ page })
        .setLegacyMode()
        .options({ resultTypes: ["violations"], preload: false })
        .analyze();
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`),
      );
      expect(passes.map(({ id }) => id)).toContain("color-contrast");
      expect.soft(found, address).toEqual([]);
      const spill = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      expect.soft(spill, address).toBeLessThanOrEqual(0);
      await page.keyboard.press("Escape");
    }
  });
}

test.describe("a German phone", () => {
  test.use({ locale: "de-DE", hasTouch: true, viewport: { width: 390, height: 800 } });

  test("is spoken to in German, plays by touch, and keeps its settings", async ({ page }) => {
    await page.goto("/#/analyse?position=41414");
    await move(page, "4").tap();
    await expectPosition(page, "414144");
    await expect(page.locator("#announcer")).toHaveText("Gelb hat Spalte 4 gespielt. Rot am Zug");
    await button(page, "Einstellungen").tap();
    await page.getByLabel("Hoher Kontrast").check();
    await page.getByRole("radio", { name: "English" }).check();
    await page.reload();
    await expect(page.locator("#announcer")).toHaveText("Blue played column 4. Red to move");
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
  });
});
