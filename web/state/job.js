/** A piece of work in Python. Starting it again stops the earlier run, so a stale answer never arrives. */

import { call } from "./engine.js";
import { store, update } from "./store.js";

/** @import { Problem, Source } from "./store.js" */
/** @import { Settings } from "./settings.js" */
/**
 * Calls `Session.<method>(settings, ...args)` with the settings and the file that the job started with.
 * @typedef {(method: string, args?: Record<string, any>, data?: Blob | Uint8Array) => Promise<any>} Ask
 */

/** The jobs that are running, oldest first, for the status line. */
export const running = /** @type {Set<Job>} */ (new Set());

export class Job {
  /** Why the last run failed, if it did. */
  problem = /** @type {Problem | null} */ (null);
  /** Whether the user stopped the last run. */
  stopped = false;
  progress = /** @type {{stage: string, share: number} | null} */ (null);
  #controller = new AbortController();

  /** @param {string} label what the status line calls it, such as "Fitting" */
  constructor(label) {
    this.label = label;
  }

  get busy() {
    return running.has(this);
  }

  /**
   * Every view is drawn again when the work starts, reports progress and ends.
   * @param {(ask: Ask, signal: AbortSignal) => Promise<void>} work
   * @param {{source: Source | null, settings: Settings}} on
   */
  async run(work, { source, settings } = store) {
    this.#controller.abort();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    /** @type {(stage: string, share: number) => void} */
    const onProgress = (stage, share) => signal.aborted || this.report(stage, share);
    Object.assign(this, { problem: null, stopped: false, progress: null });
    running.add(this);
    queueMicrotask(update);
    try {
      await work(
        (method, args, data) => call(method, args ?? {}, { signal, source, settings, data, onProgress }),
        signal,
      );
    } catch (error) {
      if (!signal.aborted) this.problem = /** @type {Problem} */ (error);
    }
    if (!signal.aborted) this.cancel();
  }

  /**
   * @param {string} stage
   * @param {number} share
   */
  report(stage, share) {
    this.progress = { stage, share };
    update();
  }

  /** End the run because it is no longer needed. */
  cancel() {
    this.#controller.abort();
    if (running.delete(this)) queueMicrotask(update);
  }

  /** End the run because the user said so. */
  stop() {
    this.stopped = this.busy;
    this.cancel();
  }
}
