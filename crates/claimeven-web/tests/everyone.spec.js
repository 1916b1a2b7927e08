import AxeBuilder from "@axe-core/playwright";

import { button, expect, expectPosition, HUMANS, move, newGame, reload, test } from "./app.js";
import { SCENES, showScene } from "./scenes.js";

const LOOKS = {
  light: { colorScheme: "light" },
  // A width of 320 is also a desktop at 400% zoom.
  "dark, on a narrow phone": { colorScheme: "dark", viewport: { width: 320, height: 640 } },
  "high contrast, at 200% zoom": { contrast: "more", viewport: { width: 640, height: 400 } },
  "dark, high contrast": { colorScheme: "dark", contrast: "more" },
};

for (const [name, { viewport, ...media }] of Object.entries(LOOKS)) {
  test(`axe-core finds no violation, and nothing spills sideways: ${name}`, async ({ page }) => {
    await page.emulateMedia(media);
    if (viewport) await page.setViewportSize(viewport);
    // High contrast changes only colours, and the first scenes have them all.
    for (const scene of media.contrast ? SCENES.slice(0, 4) : SCENES) {
      const { address } = scene;
      await showScene(page, scene);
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
    await reload(page);
    await expect(page.locator("#announcer")).toHaveText("Blue played column 4. Red to move");
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
  });
});

test.describe("a screen of 320 pixels", () => {
  test.use({ hasTouch: true, viewport: { width: 320, height: 640 } });

  test("a tap near the foot of each peg plays that peg", async ({ page }) => {
    await page.goto("/");
    await newGame(page, "3D Connect Four", HUMANS);
    for (let peg = 0; peg < 16; peg += 1) {
      const foot = page.locator(".socket").nth(peg);
      await foot.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await foot.boundingBox();
      await page.touchscreen.tap(x + width * (peg % 2 ? 0.1 : 0.9), y + height / 2);
      await expectPosition(page, "abcd"[peg % 4] + ((peg >> 2) + 1));
      await page.keyboard.press("u");
      await expectPosition(page, "-");
    }
  });
});

test.describe("values in German", () => {
  test.use({ locale: "de-DE" });

  /** The values that are smaller than 12 pixels or wider than their boxes. */
  const illegible = (tags) =>
    tags
      .filter((tag) => {
        const widths = [...tag.children].map((line) => line.getBoundingClientRect().width);
        return parseFloat(getComputedStyle(tag).fontSize) < 12 || Math.max(...widths) > tag.offsetWidth;
      })
      .map(({ title }) => title);

  test("are legible on every board at every width, and both stores are in sight", async ({ page }) => {
    for (const [game, value] of [
      ["connect4&position=41414", "loss"],
      ["connect4:10x10", "estimated"],
      ["score4&position=a1+b1+a1+b1+a1", "loss"],
      ["kalah:12x9", "estimated"],
      ["kalah:6x4&position=<6,20,16,1,1,1,1,1,1,1,1,1,1,1,1>", "win"],
      ["nim", "loss"],
    ]) {
      await page.goto(`/#/analyse?game=${game}`);
      await expect(page).toHaveURL(new RegExp(`game=${game.split("&")[0]}.*&id=`));
      await page.locator(`.board .tag.${value}`).first().waitFor();
      for (const width of [1280, 600, 480, 320]) {
        await page.setViewportSize({ width, height: 900 });
        expect(await page.locator(".board .tag").evaluateAll(illegible), `${game} at ${width}`).toEqual([]);
      }
      for (const store of await page.locator(".board .store").all())
        await expect(store).toBeInViewport({ ratio: 0.99 });
    }
  });
});

test("in every theme the pits stand out, and no verdict has a player's colour", async ({ page }) => {
  await page.goto("/#/analyse?game=kalah");
  await page.locator(".bowl").first().waitFor();
  for (const [theme, contrast] of ["light", "dark"].flatMap((name) => [false, true].map((on) => [name, on]))) {
    const colours = await page.evaluate(
      (look) => {
        Object.assign(document.documentElement.dataset, look);
        const read = (name) => {
          document.body.style.color = `var(--${name})`;
          return [
            name,
            getComputedStyle(document.body)
              .color.match(/[\d.]+/g)
              .map(Number),
          ];
        };
        return Object.fromEntries(["win", "loss", "first", "second", "wood", "bowl", "bowl-edge"].map(read));
      },
      { theme, contrast },
    );
    const hue = ([red, green, blue]) =>
      (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
    const apart = (one, other) => 180 - Math.abs(Math.abs(hue(colours[one]) - hue(colours[other])) - 180);
    for (const side of ["first", "second"]) {
      expect(Math.min(apart("win", side), apart("loss", side)), `${side} in ${theme}`).toBeGreaterThan(45);
    }
    const rim = colours["bowl-edge"][3] === 0 ? colours.bowl : colours["bowl-edge"];
    expect(Math.abs(rim[0] - colours.wood[0]), `pits in ${theme}`).toBeGreaterThan(contrast ? 200 : 60);
  }
});
