// What `cargo xtask npm` writes to data.js. Each file is a module of its own, since every bundler knows how to follow those.

/** The text of the worker's script. */
export const WORKER: string;
/** The engine, the books and the weights, by their names and in base 64. */
export const FILES: Record<string, () => Promise<{ default: string }>>;
