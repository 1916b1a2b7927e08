// Runs page.js in Chromium, in the folder where the package is installed: `node browser.js FOLDER`.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { chromium } from "@playwright/test";
import { build } from "esbuild";

import config from "../../playwright.config.js";
import { host } from "../../tests/host.js";

const folder = process.argv[2];
const IMPORT_MAP = `<script type="importmap">{"imports": {"claimeven": "./node_modules/claimeven/index.js"}}</script>`;
const PAGES = {
  "plain.html": `${IMPORT_MAP}<script type="module" src="page.js"></script>`,
  "bundled.html": `<script type="module" src="bundle/page.js"></script>`,
};

const settings = { bundle: true, format: "esm", splitting: true, minify: true, outdir: join(folder, "bundle") };
await build({ entryPoints: [join(folder, "page.js")], ...settings });
const [site, browser] = await Promise.all([host(), chromium.launch(config.projects[0].use.launchOptions)]);
site.read = async (name) => PAGES[name] ?? readFile(join(folder, name));
try {
  for (const name of Object.keys(PAGES)) {
    const page = await browser.newPage();
    page.on("pageerror", (error) => console.error(error));
    await page.goto(site.url + name);
    await page.waitForFunction(() => document.title);
    assert.equal(await page.title(), "18 4 TimeoutError column_full svg", name);
  }
  const books = site.served.filter((name) => name.includes(".book"));
  assert.ok(books.length === 2 && books.every((name) => name.includes("7x6.book")), `it loaded ${books}`);
} finally {
  await browser.close();
  site.stop();
}
