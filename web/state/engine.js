/**
 * The line of calls to Python. One runs at a time. Python cannot be interrupted, so a call that is no longer
 * wanted and does not end soon is ended with its worker; the next call starts a new one and reopens the file.
 */

import { Runtime, Stopped } from "../worker/runtime.js";
import { store, update } from "./store.js";

/** @import { Source } from "./store.js" */
/** @typedef {(stage: string, share: number) => void} OnProgress */
/** @typedef {{signal: AbortSignal, source: Source | null, data?: Blob | Uint8Array, onProgress?: OnProgress}} Options */

const GRACE_MS = 500;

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
async function run(method, args, { signal, source, data, onProgress }) {
  const stopIfUnwanted = () => {
    if (signal.aborted) throw new Stopped();
  };
  stopIfUnwanted();
  await runtime.start();
  stopIfUnwanted();
  let timer = 0;
  const abandon = () => {
    timer = window.setTimeout(() => runtime.stop(), GRACE_MS);
  };
  signal.addEventListener("abort", abandon);
  try {
    if (source && !(await runtime.call("holds", { file: source.id }))) {
      await runtime.call("hold", { file: source.id }, { data: source.blob });
    }
    const value = await runtime.call(method, args, { data, onProgress });
    stopIfUnwanted();
    return value;
  } finally {
    signal.removeEventListener("abort", abandon);
    clearTimeout(timer);
  }
}
