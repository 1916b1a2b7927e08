// Races the npm package against two others in Node, each with its own book, and checks that the scores agree.
//
//     node bench/npm.js OURS CONNECT_FOUR_AI CONNECT_4_SOLVER POSITIONS...
//
// The first three are the folders of the built packages. Each file of positions is run in a fresh process for each package
// and question, and the time includes loading the package.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const load = (folder, name) => import(pathToFileURL(resolve(folder, name)));

/** Each gives a position's score, and the scores of its legal moves. */
const PACKAGES = {
  async claimeven(folder) {
    const { analyze, solve } = await load(folder, "node.js");
    return {
      solve: async (moves) => (await solve(moves)).score,
      analyze: async (moves) => (await analyze(moves, { line: false })).moves.map(({ score }) => score),
    };
  },
  async "connect-four-ai"(folder) {
    const { Position, Solver } = await load(folder, "connect_four_ai_wasm.js");
    const solver = new Solver();
    return {
      solve: (moves) => solver.solve(Position.fromMoves(moves)),
      analyze: (moves) => solver.getAllMoveScores(Position.fromMoves(moves)).filter(Number.isInteger),
    };
  },
  async "connect-4-solver"(folder) {
    const solver = new (await load(folder, "dist/node.js")).NodeConnect4Solver();
    await solver.init();
    await solver.loadBook(readFileSync(join(folder, "data/7x6_dense7.efbook")));
    // It adds 31,000 to the size of an exact score.
    const plain = ({ score }) => score % 1000;
    return {
      solve: async (moves) => plain((await solver.solve(moves)).evaluation),
      analyze: async (moves) => (await solver.analyze(moves)).moveOptions.filter(Boolean).map(plain),
    };
  },
};

async function runOne(name, folder, question, file) {
  const [positions, began, scores] = [readFileSync(file, "utf8").match(/^\d+/gm), performance.now(), []];
  const ask = (await PACKAGES[name](folder))[question];
  for (const moves of positions) scores.push(await ask(moves));
  console.log(JSON.stringify({ seconds: (performance.now() - began) / 1000, scores }));
}

function race(folders, file, question) {
  const run = (name, index) => [process.argv[1], "--one", name, folders[index], question, file];
  const results = Object.keys(PACKAGES).map((...it) => JSON.parse(execFileSync(process.execPath, run(...it))));
  const times = results.map(({ seconds, scores }) => {
    const agrees = String(scores) === String(results[0].scores);
    return `${seconds.toFixed(2)} s (${(seconds / results[0].seconds).toFixed(1)}${agrees ? "" : ", OTHER SCORES"})`;
  });
  console.log([file, question, ...times].join("  "));
}

const words = process.argv.slice(2);
if (words[0] === "--one") await runOne(...words.slice(1));
else for (const file of words.slice(3)) ["solve", "analyze"].forEach((question) => race(words, file, question));
