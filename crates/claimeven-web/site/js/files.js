// Fetches the site's files. A host may answer with anything, so each is checked against its hash.

import { DATA, VERSION } from "./contents.js";
import { ReplacedError } from "./state/supply.js";

/** @type {(name: string) => Promise<ArrayBuffer>} */
export async function fetchFile(name) {
  const { path, integrity } = DATA[name];
  try {
    // The browser may have cached a wrong answer, so the second attempt bypasses its cache.
    const response = await fetch(path, { integrity }).catch(() => fetch(path, { integrity, cache: "reload" }));
    return await response.arrayBuffer();
  } catch (error) {
    throw (await isReplaced().catch(() => false)) ? new ReplacedError() : error;
  }
}

/** Whether the host's page is that of another version. */
async function isReplaced() {
  const page = await (await fetch("./", { cache: "no-store" })).text();
  return page.includes("/js/start.js") && !page.includes(VERSION);
}
