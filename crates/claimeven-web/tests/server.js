import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Starts `binary` on a free loopback port. */
export async function serve(binary, flags = []) {
  const process = spawn(binary, ["serve", "--port", "0", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  await once(process, "spawn");
  for await (const url of createInterface({ input: process.stdout })) return { url, process };
  throw new Error(`${binary} ended without serving`);
}
