/** The worker's store of packs. A pack is several files of Python's library, end to end, compressed. */

import index from "logreg:packs";
import { ZSTDDecoder } from "zstddec";
import { DAMAGED, downloadCrash, statusProblem } from "./errors.js";

const TIMEOUT_MS = 30_000;

const decoder = new ZSTDDecoder();
export const ready = decoder.init();

/** An asset from the page failed its checksum. */
export class Damaged extends Error {
  /** @param {string} asset */
  constructor(asset) {
    super();
    this.asset = asset;
  }
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @param {number} size
 */
export function unpack(name, bytes, size) {
  const unpacked = decoder.decode(bytes, size);
  if (unpacked.length !== size) throw new Damaged(name);
  return /** @type {Uint8Array<ArrayBuffer>} */ (unpacked);
}

export class Packs {
  /** @type {Map<string, Uint8Array>} */
  #supplied = new Map();
  /** @type {Map<string, Uint8Array>} */
  #unpacked = new Map();
  /** @type {unknown} */
  #failure;
  #folder;
  #onFetch;

  /**
   * @param {string} folder The address of the site's assets.
   * @param {() => void} onFetch
   */
  constructor(folder, onFetch) {
    this.#folder = folder;
    this.#onFetch = onFetch;
  }

  /** @param {Record<string, Uint8Array>} packs */
  add(packs) {
    for (const [name, bytes] of Object.entries(packs)) this.#supplied.set(name, bytes);
  }

  /**
   * Run Python. If it could not read a file, throw the reason, whatever Python itself made of that.
   * @template T
   * @param {() => Promise<T>} work
   */
  checking(work) {
    this.#failure = undefined;
    return work().finally(() => {
      if (this.#failure) throw this.#failure;
    });
  }

  /**
   * Every file in every pack, for `mount`.
   * @param {() => Error} unreadable Makes the error that Python gets from a failed read.
   */
  *files(unreadable) {
    for (const [name, sizes] of Object.entries(index)) {
      const total = sizes.reduce((sum, [, size]) => sum + size, 0);
      let end = 0;
      for (const [path, size] of sizes) {
        const start = end;
        end += size;
        const read = () => {
          try {
            return this.#open(name, total).subarray(start, start + size);
          } catch (error) {
            this.#failure ??= error;
            throw unreadable();
          }
        };
        yield { path, size, read };
      }
    }
  }

  /**
   * @param {string} name
   * @param {number} size
   */
  #open(name, size) {
    let pack = this.#unpacked.get(name);
    if (!pack) {
      const supplied = this.#supplied.get(name);
      pack = supplied ? unpack(name, supplied, size) : this.#fetch(name, size);
      this.#unpacked.set(name, pack);
      this.#supplied.delete(name);
    }
    return pack;
  }

  /**
   * @param {string} name
   * @param {number} size
   */
  #fetch(name, size) {
    this.#onFetch();
    try {
      return fetchNow(this.#folder, name, size, true);
    } catch {
      return fetchNow(this.#folder, name, size, false); // The browser's cache may hold a bad copy.
    }
  }
}

/**
 * Python cannot wait for a promise in the middle of an import, so this blocks, as only a worker may.
 * @param {string} folder
 * @param {string} name
 * @param {number} size
 * @param {boolean} mayBeCached
 */
function fetchNow(folder, name, size, mayBeCached) {
  let problem = "could not be downloaded";
  try {
    const request = new XMLHttpRequest();
    request.open("GET", folder + name, false);
    request.responseType = "arraybuffer";
    request.timeout = TIMEOUT_MS;
    if (!mayBeCached) request.setRequestHeader("Cache-Control", "no-cache");
    request.send();
    problem = request.status === 200 ? DAMAGED : statusProblem(request.status);
    return unpack(name, new Uint8Array(request.response), size);
  } catch (error) {
    throw downloadCrash(name, problem, error);
  }
}
