// The package as it is installed. `.ci/npm` copies this folder to where it is.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import * as claimeven from "claimeven";

const { analyze, bestMove, board, chooseMove, ClaimevenError, configure, picture, review, solve, why } = claimeven;
const ENDLESS = { game: "connect4:10x10" };

test("it solves and analyses, from text or from moves", async () => {
  assert.equal((await solve("4151")).score, 18);
  assert.equal((await solve([4, 1], { moves: [5, "1"], weak: true })).outcome, "win");
  const { best, moves, line } = await analyze("3246666773");
  assert.deepEqual([best, moves.map(({ score }) => score), line.length], ["4", [-3, 0, -3, 14, -4, -6, -5], 5]);
  assert.deepEqual([await bestMove("4141414"), (await solve("4141414")).winner], [null, "first"]);
});

test("every game is played, with its book if it has one", async () => {
  for (const [game, position, best] of [
    ["connect4", "-", "4"],
    ["kalah", "-", "3"],
    ["nim", "<1,4,6>", "3:1"],
    ["score4", "a1 b1 a1 b1 a1 b1", "a1"],
    ["popout", "4 1 4 1 4 1", "4"],
  ]) {
    assert.equal(await bestMove(position, { game }), best, game);
  }
  for (const game of ["connect4", "mancala", "connect4:8x7", "popout"]) {
    const { outcome, book } = await solve("-", { game, weak: true });
    assert.deepEqual([outcome, book], ["win", true], game);
  }
});

test("players follow their seeds", async () => {
  const moves = (seed) => Promise.all([1, 2, 3, 4, 5, 6].map((n) => chooseMove("random", "-", { seed: seed + n })));
  const [one, same, other] = (await Promise.all([0, 0, 10].map(moves))).map((all) => all.map(({ move }) => move));
  assert.deepEqual(one, same);
  assert.notDeepEqual(one, other);
  assert.equal((await chooseMove(5, "414141")).move, "4");
});

test("it reviews, explains, sums up and draws", async () => {
  const game = "connect4:5x4";
  assert.deepEqual((await review("3322415", { game })).turning_points, [3, 4]);
  const reason = await why("4455");
  assert.equal(reason.kind, "double_threat");
  assert.equal((await claimeven.reasons("44553")).forced.winner, "first");
  const [plain, marked] = await Promise.all([picture("4455"), picture(reason.position, { marks: reason.marks })]);
  assert.ok(plain.startsWith("<svg") && marked.length > plain.length);
  assert.ok(!(await picture("-", { marks: [[[0, 0], "<"]] })).includes("><<"));
  const report = await claimeven.summary(["3322415", { position: [3, 3, 2, 2] }], { game, side: "second" });
  assert.deepEqual([report.games, report.repeated[0].position], [2, "332"]);
});

test("puzzles, repertoires and the course hold won positions", async () => {
  const { position, solution } = await claimeven.puzzle({ theme: "double_threat", seed: 3 });
  assert.equal((await solve(position, { moves: [solution[0]] })).outcome, "loss");
  assert.equal((await claimeven.repertoire({ side: "first", length: 2 })).entries[0].move, "4");
  assert.equal((await solve((await claimeven.course())[0].exercises[0].position)).outcome, "win");
});

test("a refusal has its code, and the engine goes on", async () => {
  for (const [call, code] of [
    [() => solve("4444444"), "column_full"],
    [() => solve("-", { game: "chess" }), "unknown_game"],
    [() => solve("-", { tiem: 1 }), "bad_request"],
    [() => chooseMove("ugi:sh"), "unknown_player"],
  ]) {
    await assert.rejects(call, (error) => error instanceof ClaimevenError && error.code === code);
  }
  await assert.rejects(solve(4151), TypeError);
  await assert.rejects(solve("-", { time: -1 }), RangeError);
  assert.throws(() => configure({ workers: 0 }), RangeError);
  assert.equal((await solve("4151")).score, 18);
});

test("a time limit gives an estimate that is marked as one", async () => {
  const { proven, outcome, estimate } = await solve("-", { ...ENDLESS, time: 0.05 });
  assert.deepEqual([proven, outcome, typeof estimate], [false, "unknown", "number"]);
});

test("a search leaves the thread free, and an abort ends it or takes it from the queue", async () => {
  const stops = [1, 2, 3].map(() => new AbortController());
  const searches = stops.map(({ signal }) => solve("-", { ...ENDLESS, signal }).catch((reason) => reason));
  await sleep(300);
  assert.equal((await board("44")).to_move, "first");
  const queued = solve("4151");
  stops[2].abort("third");
  stops[0].abort("first");
  assert.equal((await queued).score, 18);
  stops[1].abort("second");
  assert.deepEqual(await Promise.all(searches), ["first", "second", "third"]);
  await assert.rejects(solve("-", { signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("the chat bot plays, and its program ends by itself", () => {
  const output = execFileSync(process.execPath, ["chat-bot.mjs"], { input: "4\nnine\n4\n", encoding: "utf8" });
  assert.equal(output.match(/Your move\./g).length, 2);
  assert.match(output, /'nine'/);
});
