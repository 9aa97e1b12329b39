/** Fetches the runtime's gzip files, once for all of the page's workers. */

import { Crash, downloadFailure } from "./errors.js";

/** @typedef {{name: string, size: number}} Asset */

const STALL_MS = 20_000;

/** The build puts every script beside the assets. */
export const FOLDER = new URL(".", import.meta.url).href;

/** @type {Map<Asset, Promise<any>>} */
const downloads = new Map();
/** @type {Map<Asset, number>} */
const received = new Map();
/** @type {Set<Asset>} */
const failed = new Set();

/** Fires "progress" whenever bytes arrive. */
export const traffic = new EventTarget();

/**
 * The share of these assets' bytes that has arrived.
 * @param {Asset[]} assets
 */
export function shareReceived(assets) {
  const total = assets.reduce((sum, asset) => sum + asset.size, 0);
  return assets.reduce((sum, asset) => sum + Math.min(received.get(asset) ?? 0, asset.size), 0) / total;
}

/**
 * Fetch and inflate an asset, and keep what `read` makes of it. A failure is not kept.
 * @template T
 * @param {Asset} asset
 * @param {string} type The media type of the inflated bytes.
 * @param {(response: Response) => Promise<T>} read
 * @returns {Promise<T>}
 */
export function download(asset, type, read) {
  const started = downloads.get(asset) ?? fetchInflated(asset, type, read);
  downloads.set(asset, started);
  return started;
}

/** @type {typeof download} */
async function fetchInflated(asset, type, read) {
  const stall = new AbortController();
  let timer = 0;
  /** @param {number} bytes */
  const arrived = (bytes) => {
    clearTimeout(timer);
    timer = window.setTimeout(() => stall.abort(), STALL_MS);
    received.set(asset, bytes);
    traffic.dispatchEvent(new Event("progress"));
  };
  const meter = new TransformStream({
    transform(chunk, out) {
      arrived((received.get(asset) ?? 0) + chunk.length);
      out.enqueue(chunk);
    },
  });

  let problem = "could not be downloaded";
  try {
    arrived(0);
    // The browser's cache may hold the very copy that failed.
    const cache = failed.has(asset) ? "reload" : "force-cache";
    const response = await fetch(FOLDER + asset.name, { signal: stall.signal, cache });
    problem = response.ok ? "arrived damaged" : `is missing from the site (error ${response.status})`;
    if (!response.ok || !response.body) throw new Error(response.statusText);
    // Inflating also checks gzip's length and checksum.
    const body = response.body.pipeThrough(meter).pipeThrough(new DecompressionStream("gzip"));
    return await read(new Response(body, { headers: { "Content-Type": type } }));
  } catch (error) {
    downloads.delete(asset);
    failed.add(asset);
    const message = downloadFailure(asset.name, stall.signal.aborted ? "stopped arriving" : problem);
    throw new Crash(message, { lost: true, detail: String(error) });
  } finally {
    clearTimeout(timer);
  }
}
