// The package's entry in Node, whose workers are not a browser's.

import { Worker } from "node:worker_threads";

import { WORKER } from "./data.js";
import { settings } from "./workers.js";

export * from "./index.js";

/** Gives the script the `self` that it has in a browser. */
const PRELUDE = `
const { parentPort } = require("node:worker_threads");
const self = { postMessage: (message) => parentPort.postMessage(message) };
parentPort.on("message", (data) => self.onmessage({ data }));
`;

// The program's own flags, such as --input-type or a loader, are not meant for this script.
settings.startThread = (onReply, onFailure) =>
  new Worker(PRELUDE + WORKER, { eval: true, execArgv: [] }).on("message", onReply).on("error", onFailure);
