/**
 * The line of calls to Python. One runs at a time. Python cannot be interrupted, so a call that is no longer
 * wanted and does not end soon is ended with its worker; the next call starts a new one and reopens the file.
 */

import { Runtime, Stopped } from "../worker/runtime.js";
import { store, update } from "./store.js";

/** @import { Source } from "./store.js" */
/** @typedef {(stage: string, share: number) => void} OnProgress */
/**
 * @typedef {object} Options
 * @property {AbortSignal} signal
 * @property {Source | null} source
 * @property {import("./settings.js").Settings} settings
 * @property {Blob | Uint8Array} [data]
 * @property {OnProgress} [onProgress]
 */

const GRACE_MS = 500;
const BYTES_READ_PER_MS = 30_000;

const runtime = new Runtime({
  service: "logreg.session:Session",
  onLoading: ({ stage, share }) => update({ python: { ...store.python, stage, share } }),
});

/** @type {() => void} */
let admit;
/** Calls wait here until Python has first loaded. */
const started = new Promise((resolve) => {
  admit = () => resolve(null);
});
/** @type {Promise<unknown>} */
let line = started;
/** The file that the worker has, and that worker's start, which tells one worker from the next. */
let held = { source: /** @type {Source | null} */ (null), worker: /** @type {unknown} */ (null) };

/** Load Python, or try again after a failure. */
export async function startPython() {
  update({ python: { ...store.python, failure: null } });
  try {
    await runtime.start();
    admit();
    update({ python: { ...store.python, ready: true } });
  } catch (error) {
    update({ python: { ...store.python, failure: /** @type {Error} */ (error).message } });
  }
}

/**
 * Call a method of the session, once the calls before it are done.
 * @param {string} method
 * @param {Record<string, any>} args
 * @param {Options} options
 * @returns {Promise<any>}
 */
export function call(method, args, options) {
  const turn = line.then(() => run(method, args, options));
  line = turn.catch(() => {});
  return turn;
}

/**
 * @param {string} method
 * @param {Record<string, any>} args
 * @param {Options} options
 */
async function run(method, args, { signal, source, settings, data, onProgress }) {
  const stopIfUnwanted = () => {
    if (signal.aborted) throw new Stopped();
  };
  stopIfUnwanted();
  const worker = runtime.start();
  await worker;
  stopIfUnwanted();
  let timer = 0;
  const abandon = () => {
    // Ending the worker means reading the open file again, so a call is given about that long.
    const rereading = source && source === store.source ? source.blob.size / BYTES_READ_PER_MS : 0;
    timer = window.setTimeout(() => runtime.stop(), GRACE_MS + rereading);
  };
  signal.addEventListener("abort", abandon);
  try {
    if (source && (held.source !== source || held.worker !== worker)) {
      held = { source: null, worker };
      await runtime.call("hold", {}, { data: source.blob });
      held = { source, worker };
    }
    const sent = { ...settings, rows: null, file: source?.id ?? null };
    const value = await runtime.call(method, { settings: sent, ...args }, { data, onProgress });
    stopIfUnwanted();
    return value;
  } finally {
    signal.removeEventListener("abort", abandon);
    clearTimeout(timer);
  }
}
