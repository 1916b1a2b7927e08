// A worker that runs the engine, and the calls that wait for it. The site and the npm package both use it.

/** @typedef {{name: string, contents: ArrayBuffer}} Supplied A book or a file of weights. */
/** @typedef {{module: WebAssembly.Module, mebibytes: number, seconds: number}} Setup A worker's first message. */
/** @typedef {{setup: Setup, files: Supplied[], path: string, json: string}} Question */
/** @typedef {{status: number, answer: any}} Reply The status is the one that HTTP would have. */
/** @typedef {Question & {resolve: (reply: Reply) => void, reject: (error: unknown) => void}} Call */

/**
 * A running worker. In Node, `ref` and `unref` say whether the program has to wait for it.
 * @typedef {{postMessage(message: unknown): void, terminate(): unknown, ref?(): void, unref?(): void}} Thread
 */

/** @typedef {(onReply: (json: string) => void, onFailure: (error: Error) => void) => Thread} StartThread */

/**
 * Starts a browser's worker from the address of `worker.js`.
 * @type {(script: string, ...listeners: Parameters<StartThread>) => Thread}
 */
export function startWebWorker(script, onReply, onFailure) {
  const worker = new Worker(script);
  worker.onmessage = ({ data }) => onReply(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onFailure(new Error(event.message));
  };
  return worker;
}

export class Lane {
  /**
   * The first is being answered.
   * @type {Call[]}
   */
  #calls = [];
  /** @type {Thread | undefined} */
  #thread;
  /**
   * The files that the worker has been given.
   * @type {Set<Supplied>}
   */
  #supplied = new Set();
  #startThread;
  #searches;

  /**
   * @param {StartThread} startThread
   * @param {boolean} searches whether its calls may run so long that an abort has to end them
   */
  constructor(startThread, searches) {
    this.#startThread = startThread;
    this.#searches = searches;
  }

  get isIdle() {
    return this.#calls.length === 0;
  }

  /** @type {(question: Question, signal?: AbortSignal) => Promise<Reply>} */
  ask(question, signal) {
    signal?.throwIfAborted();
    /** @type {Call} */
    let call;
    const abort = () => this.#abort(call, signal?.reason);
    signal?.addEventListener("abort", abort);
    /** @type {Promise<Reply>} */
    const reply = new Promise((resolve, reject) => {
      call = { ...question, resolve, reject };
      if (this.#calls.push(call) === 1) this.#start();
    });
    return reply.finally(() => signal?.removeEventListener("abort", abort));
  }

  /** @type {(call: Call, reason: unknown) => void} */
  #abort(call, reason) {
    const place = this.#calls.indexOf(call);
    call.reject(reason);
    if (place > 0) this.#calls.splice(place, 1);
    // Without special headers no memory is shared with a worker, so the only way to stop its search is to end it.
    else if (place === 0 && this.#searches) this.#fail(reason);
  }

  #start() {
    if (this.isIdle) return this.#thread?.unref?.();
    const { setup, files, path, json } = this.#calls[0];
    try {
      const thread = (this.#thread ??= this.#newThread(setup));
      thread.ref?.();
      for (const file of files) {
        if (!this.#supplied.has(file)) thread.postMessage(file);
        this.#supplied.add(file);
      }
      thread.postMessage({ path, json });
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {Setup} setup */
  #newThread(setup) {
    const thread = this.#startThread(
      (json) => thread === this.#thread && this.#finish(json),
      (error) => thread === this.#thread && this.#fail(error),
    );
    thread.postMessage(setup);
    this.#supplied.clear();
    return thread;
  }

  /** @param {string} json */
  #finish(json) {
    this.#calls.shift()?.resolve(JSON.parse(json));
    this.#start();
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#thread?.terminate();
    this.#thread = undefined;
    this.#calls.shift()?.reject(error);
    // A page that is left aborts all its calls at once, and none of them should get a new worker first.
    const next = this.#calls[0];
    queueMicrotask(() => next && next === this.#calls[0] && !this.#thread && this.#start());
  }
}
