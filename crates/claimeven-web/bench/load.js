// Many clients analyse 7x6 positions at once: node bench/load.js BINARY [SECONDS] [CLIENTS] [FLAGS FOR serve...]
//
// Each client plays random games from a seed of its own, and asks for the analysis of every position in them, with the
// default time limit and no pause. One more client loads the page, to show whether the searches hold it up.

import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

import { serve } from "../tests/server.js";

const [binary, seconds = "60", clients = "50", ...flags] = process.argv.slice(2);
if (!binary || !(Number(seconds) > 0) || !(Number(clients) > 0)) {
  console.error("usage: node bench/load.js BINARY [SECONDS] [CLIENTS] [FLAGS FOR serve...]");
  process.exit(2);
}

const server = await serve(binary, flags);
const start = performance.now();
const elapsed = () => (performance.now() - start) / 1000;
const isRunning = () => elapsed() < Number(seconds);

const latencies = { analysis: [], page: [] };
const errors = new Map();
const memory = [];
let proven = 0;

/** The text of the answer, or null after an error. */
async function timed(kind, path, init) {
  const sent = performance.now();
  try {
    const response = await fetch(server.url + path, init);
    const text = await response.text();
    if (!response.ok) throw new Error(`${response.status} ${text}`);
    latencies[kind].push(performance.now() - sent);
    return text;
  } catch ({ message }) {
    errors.set(message, (errors.get(message) ?? 0) + 1);
    return null;
  }
}

async function analyst(seed) {
  // Park and Miller's generator.
  let state = (seed * 1_000_003) % 2_147_483_647;
  const below = (count) => (state = (state * 48_271) % 2_147_483_647) % count;
  let position = "";
  while (isRunning()) {
    const init = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ position }),
    };
    const text = await timed("analysis", "api/analyze", init);
    const moves = text ? (JSON.parse(text).moves ?? []) : [];
    if (text && moves.every((entry) => entry.proven)) proven += 1;
    position = moves.length > 0 ? position + moves[below(moves.length)].move : "";
  }
}

async function visitor() {
  while (isRunning()) await Promise.all([timed("page", ""), sleep(100)]);
}

async function watcher() {
  while (isRunning()) {
    await sleep((Number(seconds) * 1000) / 12);
    const kibibytes = Number(
      execFileSync("ps", ["-o", "rss=", "-p", String(server.process.pid)], { encoding: "utf8" }),
    );
    memory.push(`${elapsed().toFixed(0)} s: ${(kibibytes / 1024).toFixed(0)}`);
  }
}

try {
  await Promise.all([
    visitor(),
    watcher(),
    ...Array.from({ length: Number(clients) }, (_, index) => analyst(index + 1)),
  ]);
} finally {
  server.process.kill();
}

const count = latencies.analysis.length;
console.log(
  `${clients} clients, ${elapsed().toFixed(1)} s: ${count} analyses, ${(count / elapsed()).toFixed(0)} a second`,
);
console.log(`every move proven in ${((100 * proven) / count).toFixed(2)}% of them`);
for (const [kind, times] of Object.entries(latencies)) {
  times.sort((one, other) => one - other);
  const percentile = (percent) => `p${percent} ${times[Math.ceil((percent / 100) * times.length) - 1]?.toFixed(1)}`;
  console.log(`${kind} latency in ms: ${[50, 90, 99, 100].map(percentile).join(", ")}`);
}
console.log(`resident memory in MiB: ${memory.join(", ")}`);
console.log(`errors: ${[...errors.values()].reduce((sum, times) => sum + times, 0)}`);
for (const [message, times] of errors) console.log(`  ${times} × ${message}`);
process.exitCode = errors.size > 0 ? 1 : 0;
