// Every page and dialog of the app, for the tests that look at them all.

/** Each scene's address, what to wait for, and what to press first, in English and in German. */
export const SCENES = [
  { address: "play?game=popout&position=4+4+5+3", ready: ".pop.open" },
  { address: "analyse?game=connect4&position=41414", ready: ".tag.loss" },
  { address: "review?game=connect4&position=4141412", ready: ".move.best" },
  { address: "analyse?game=kalah:4x3&position=2", ready: ".tag.win" },
  { address: "analyse?game=nim&position=1:1", ready: ".tag.win" },
  { address: "analyse?game=score4&position=a1+b1+a1+b1+a1+b1", ready: ".tag.win" },
  { address: "analyse?game=connect4&position=44", ready: "button.cell", press: /Edit the board|Brett bearbeiten/ },
  { address: "puzzles?game=connect4", ready: ".line .move", press: /Show the solution|Lösung zeigen/ },
  { address: "analyse?game=kalah:3x2,swap=yes&position=1", ready: ".swap .tag:not(.waiting)" },
  { address: "analyse?game=connect4&position=36317163334252265", ready: ".why .disc" },
  { address: "learn?game=connect4", ready: ".column.open" },
  { address: "learn?game=connect4", ready: ".share progress", press: /first 5 moves|ersten? 5 Züge/ },
  { address: "report?game=connect4", ready: ".report select" },
  { address: "tactics?game=connect4", ready: ".total:not(:empty)", press: /Run all|Alle starten/ },
  { address: "tactics?game=kalah", ready: ".draft .pits", press: /Add a scenario|Aufgabe hinzufügen/ },
  { address: "lab?game=connect4:5x4&position=33", ready: ".node" },
  { address: "play?position=1212121", ready: ".games-kept .heaps", press: /Earlier games|Frühere Partien/ },
  { address: "play?game=connect4&position=414141", ready: ".score b", press: /Play best|Bester Zug/ },
  { address: "play?game=connect4", ready: "dialog[open]", press: /New game|Neues Spiel/ },
  { address: "play?game=nim", ready: "dialog[open]", press: /Settings|Einstellungen/ },
];

export async function showScene(page, { address, ready, press }) {
  await page.goto(`/#/${address}`);
  await page.waitForURL(/&id=/, { waitUntil: "commit" });
  if (press)
    await page
      .getByRole("button", { name: press })
      .or(page.locator("summary", { hasText: press }))
      .click();
  await page.locator(ready).first().waitFor();
}
