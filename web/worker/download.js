/** Fetches the runtime's compressed files, once for all of the page's workers. */

import { downloadCrash, statusProblem } from "./errors.js";

/** @typedef {{name: string, size: number, unpackedSize: number}} Asset */

const STALL_MS = 20_000;

/** The build puts every script beside the assets. */
export const FOLDER = new URL(".", import.meta.url).href;

/** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} */
const downloads = new Map();
/** @type {Map<string, number>} */
const received = new Map();
/** @type {RequestCache} After a failure the browser's cache may hold a bad copy, so it is passed by. */
let cache = "force-cache";

/** Fires "progress" whenever bytes arrive. */
export const traffic = new EventTarget();

/**
 * The share of these assets' bytes that has arrived.
 * @param {Asset[]} assets
 */
export function shareReceived(assets) {
  const total = assets.reduce((sum, { size }) => sum + size, 0);
  return assets.reduce((sum, { name }) => sum + (received.get(name) ?? 0), 0) / total;
}

/**
 * Drop bad copies. Where one is damaged others may be too, so by default all are dropped.
 * @param {string[]} names
 */
export function distrust(names = [...downloads.keys()]) {
  for (const name of names) {
    downloads.delete(name);
    received.delete(name);
  }
  cache = "reload";
}

/** @param {Asset} asset */
export function download(asset) {
  const started = downloads.get(asset.name) ?? fetchWhole(asset);
  downloads.set(asset.name, started);
  return started;
}

/** @param {Asset} asset */
async function fetchWhole({ name, size }) {
  const stall = new AbortController();
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => stall.abort(), STALL_MS);
  };
  wait();
  traffic.addEventListener("progress", wait); // On a slow line a file may queue for long behind the others.
  let problem = "could not be downloaded";
  try {
    const response = await fetch(FOLDER + name, { signal: stall.signal, cache });
    if (!response.ok || !response.body) {
      problem = statusProblem(response.status);
      throw new Error(response.statusText);
    }
    const reader = response.body.getReader();
    const bytes = new Uint8Array(size);
    let filled = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      // A copy of the wrong length is left to fail its checksum.
      const chunk = part.value.subarray(0, size - filled);
      bytes.set(chunk, filled);
      filled += chunk.length;
      received.set(name, filled);
      traffic.dispatchEvent(new Event("progress"));
    }
    return bytes;
  } catch (error) {
    distrust([name]);
    throw downloadCrash(name, stall.signal.aborted ? "stopped arriving" : problem, error);
  } finally {
    traffic.removeEventListener("progress", wait);
    clearTimeout(timer);
  }
}
