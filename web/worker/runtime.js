/** Python in a worker, as the page sees it. */

import { shareReceived, traffic } from "./download.js";
import { Crash, Refusal, Stopped } from "./errors.js";
import { assetsFor, launch } from "./launch.js";

export { Crash, Refusal, Stopped };

/** @typedef {(stage: string, share: number) => void} OnProgress */
/** @typedef {{resolve(value: any): void, reject(error: Error): void, onProgress?: OnProgress}} Pending */

/** The part of the loading bar that downloading fills. */
const DOWNLOAD_SHARE = 0.8;

export class Runtime {
  #options;
  /** @type {import("./launch.js").Launch | undefined} */
  #worker;
  /** @type {Promise<void> | undefined} */
  #started;
  /** @type {Error} Why there is no worker, while there is none. */
  #ended = new Stopped();
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #nextId = 0;

  /**
   * @param {object} options
   * @param {string} options.service The Python class whose methods `call` reaches, as "module:Class".
   * @param {boolean} [options.full] Load all of NumPy and the standard library first, and allow no network.
   * @param {(state: {stage: string, share: number}) => void} [options.onLoading] `share` is of all stages.
   */
  constructor({ service, full = false, onLoading = () => {} }) {
    this.#options = { service, full, onLoading };
  }

  /** Whether Python is running or starting. */
  get running() {
    return this.#worker !== undefined;
  }

  /** Start Python unless it is running. After a failure or `stop`, this starts it afresh. */
  start() {
    this.#started ??= this.#boot();
    return this.#started;
  }

  /**
   * Call a method of the service. Calls are answered in the order in which they were made.
   * @param {string} method
   * @param {Record<string, unknown>} [args]
   * @param {{data?: Blob | Uint8Array, onProgress?: OnProgress}} [extras] `data` arrives as bytes.
   * @returns {Promise<any>} Rejects with `Refusal`, `Stopped` or `Crash`.
   */
  call(method, args = {}, { data, onProgress } = {}) {
    return this.#send({ method, args: JSON.stringify(args, flatten), data }, onProgress);
  }

  /** End the worker at once, whatever it is doing. */
  stop() {
    this.#end(new Stopped());
  }

  async #boot() {
    const { service, full, onLoading } = this.#options;
    const worker = launch(full);
    this.#worker = worker;
    this.#nextId = 0; // The worker reports its start-up as progress on the first request.
    worker.port.onmessage = (event) => this.#worker === worker && this.#receive(event.data);
    worker.died.catch((crash) => this.#worker === worker && this.#end(crash));

    let shown = { stage: "", share: 0 };
    /** @type {OnProgress} */
    const show = (stage, share) => {
      if (stage === shown.stage && share < shown.share + 0.01) return;
      shown = { stage, share: Math.max(share, shown.share) };
      onLoading(shown);
    };
    const downloading = () => {
      const share = shareReceived(assetsFor(full));
      show(share < 1 ? "Downloading Python" : "Starting Python", share * DOWNLOAD_SHARE);
      if (share === 1) traffic.removeEventListener("progress", downloading);
    };
    const opened = this.#send({ service }, (stage, share) =>
      show(stage, DOWNLOAD_SHARE + share * (1 - DOWNLOAD_SHARE)),
    );
    traffic.addEventListener("progress", downloading);
    try {
      downloading();
      await opened;
      worker.prefetch();
    } catch (error) {
      if (this.#worker === worker) this.#end(/** @type {Error} */ (error));
      throw error;
    } finally {
      traffic.removeEventListener("progress", downloading);
    }
  }

  /**
   * @param {object} request
   * @param {OnProgress} [onProgress]
   */
  #send(request, onProgress) {
    return new Promise((resolve, reject) => {
      if (!this.#worker) throw this.#ended;
      const id = this.#nextId++;
      this.#worker.port.postMessage({ id, ...request });
      this.#pending.set(id, { resolve, reject, onProgress });
    });
  }

  /** @param {import("./worker.js").Reply} reply */
  #receive(reply) {
    const pending = this.#pending.get(reply.id);
    if (!pending) return;
    if ("stage" in reply) return pending.onProgress?.(reply.stage, reply.share);
    this.#pending.delete(reply.id);
    const { value, refusal, crash } = revive(reply.json, reply.buffers);
    if (refusal) pending.reject(new Refusal(refusal.message, refusal.remedies));
    else if (crash) pending.reject(new Crash(crash.message, { detail: crash.detail }));
    else pending.resolve(value);
  }

  /** @param {Error} reason */
  #end(reason) {
    this.#worker?.end();
    this.#worker = this.#started = undefined;
    this.#ended = reason;
    for (const { reject } of this.#pending.values()) reject(reason);
    this.#pending.clear();
  }
}

/** @type {(key: string, value: unknown) => unknown} */
const flatten = (_, value) => (value instanceof Float64Array ? Array.from(value) : value);

/**
 * Undo `logreg.wire.answer`.
 * @param {string} json
 * @param {ArrayBuffer[]} buffers
 */
function revive(json, buffers) {
  return JSON.parse(json, (_, value) => {
    // A user's column may be called "$bytes", so the key alone proves nothing.
    if (Number.isInteger(value?.$float64) && buffers[value.$float64])
      return new Float64Array(buffers[value.$float64]);
    if (Number.isInteger(value?.$bytes) && buffers[value.$bytes])
      return new Uint8Array(buffers[value.$bytes]);
    return value;
  });
}
