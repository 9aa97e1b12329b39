/** The worker's store of packs. A pack is several files of Python's library, end to end. */

import index from "logreg:packs";
import { ungzip } from "pako";
import { downloadFailure } from "./errors.js";

const TIMEOUT_MS = 60_000;

export class Packs {
  /** @type {Map<string, Uint8Array>} */
  #held = new Map();
  #folder;
  #onFetch;
  /** @type {string | undefined} Why a pack could not be fetched, if that has happened. */
  failure;

  /**
   * @param {string} folder The address of the site's assets.
   * @param {() => void} onFetch
   */
  constructor(folder, onFetch) {
    this.#folder = folder;
    this.#onFetch = onFetch;
  }

  /** @param {Record<string, ArrayBuffer>} packs */
  add(packs) {
    for (const [name, buffer] of Object.entries(packs)) this.#held.set(name, new Uint8Array(buffer));
  }

  /**
   * Every file in every pack, for `mount`.
   * @param {() => Error} unreadable Makes the error that a failed read throws.
   */
  *files(unreadable) {
    for (const [name, sizes] of Object.entries(index)) {
      let end = 0;
      for (const [path, size] of sizes) {
        const start = end;
        end += size;
        const read = () => {
          const pack = this.#held.get(name) ?? this.#fetch(name);
          if (!pack) throw unreadable();
          return pack.subarray(start, start + size);
        };
        yield { path, size, read };
      }
    }
  }

  /**
   * Python cannot wait for a promise in the middle of an import, so this blocks, as only a worker may.
   * @param {string} name
   */
  #fetch(name) {
    this.#onFetch();
    let problem = "could not be downloaded";
    try {
      const request = new XMLHttpRequest();
      request.open("GET", this.#folder + name, false);
      request.responseType = "arraybuffer";
      request.timeout = TIMEOUT_MS;
      if (this.#failed.has(name)) request.setRequestHeader("Cache-Control", "no-cache");
      request.send();
      problem =
        request.status === 200 ? "arrived damaged" : `is missing from the site (error ${request.status})`;
      const pack = ungzip(new Uint8Array(request.response));
      this.#held.set(name, pack);
      return pack;
    } catch {
      this.#failed.add(name);
      this.failure = downloadFailure(name, problem);
    }
  }

  /** @type {Set<string>} The browser's cache may hold the very copy that failed. */
  #failed = new Set();
}
