// Runs the engine, which is the crate claimeven-wasm. Its first message brings the module.

/**
 * @typedef {object} Engine
 * @property {WebAssembly.Memory} memory
 * @property {(mebibytes: number, seconds: number) => void} limit
 * @property {(length: number) => number} reserve
 * @property {() => void} supply
 * @property {() => number} answer
 */

/** @type {Engine} */
let engine;

/**
 * The engine's buffer at this length. Its memory may have grown, so the view is made anew each time.
 * @param {number} length
 */
function buffer(length) {
  const address = engine.reserve(length) >>> 0;
  return new Uint8Array(engine.memory.buffer, address, length);
}

/** @type {(name: string, contents: Uint8Array) => void} */
function write(name, contents) {
  const head = new TextEncoder().encode(`${name}\n`);
  const bytes = buffer(head.length + contents.length);
  bytes.set(head);
  bytes.set(contents, head.length);
}

self.onmessage = ({ data }) => {
  if (data.module) {
    const imports = { claimeven: { milliseconds: () => performance.now() } };
    engine = /** @type {Engine} */ (new WebAssembly.Instance(data.module, imports).exports);
    engine.limit(data.mebibytes, data.seconds);
  } else if (data.contents) {
    write(data.name, new Uint8Array(data.contents));
    engine.supply();
  } else {
    write(data.path, new TextEncoder().encode(data.json));
    self.postMessage(new TextDecoder().decode(buffer(engine.answer())));
  }
};
