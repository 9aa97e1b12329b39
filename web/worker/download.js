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
/** @type {Set<string>} */
const distrusted = new Set();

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
 * Drop a bad copy, so that the next download goes past the browser's cache, which may hold it too.
 * @param {string} name
 */
export function distrust(name) {
  downloads.delete(name);
  received.delete(name);
  distrusted.add(name);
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
  let timer = window.setTimeout(() => stall.abort(), STALL_MS);
  let problem = "could not be downloaded";
  try {
    const cache = distrusted.has(name) ? "reload" : "force-cache";
    const response = await fetch(FOLDER + name, { signal: stall.signal, cache });
    if (!response.ok || !response.body) {
      problem = statusProblem(response.status);
      throw new Error(response.statusText);
    }
    const reader = response.body.getReader();
    const bytes = new Uint8Array(size);
    let filled = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(timer);
      timer = window.setTimeout(() => stall.abort(), STALL_MS);
      // A copy of the wrong length is left to fail its checksum.
      const chunk = part.value.subarray(0, size - filled);
      bytes.set(chunk, filled);
      filled += chunk.length;
      received.set(name, filled);
      traffic.dispatchEvent(new Event("progress"));
    }
    return bytes;
  } catch (error) {
    distrust(name);
    throw downloadCrash(name, stall.signal.aborted ? "stopped arriving" : problem, error);
  } finally {
    clearTimeout(timer);
  }
}
