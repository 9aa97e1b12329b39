/** Starts a worker and hands it Python, piece by piece as the downloads finish. */

import assets from "logreg:assets";
import { distrust, download, FOLDER } from "./download.js";
import { Crash, DAMAGED, downloadCrash } from "./errors.js";

/** @typedef {import("./download.js").Asset} Asset */

/**
 * A worker that is starting or running Python.
 * @typedef {object} Launch
 * @property {Promise<never>} died Rejects with a `Crash` when the worker fails for good.
 * @property {Promise<unknown>} booting Resolves when the worker has what it needs to start the interpreter.
 * @property {MessagePort} port Carries calls and answers.
 * @property {() => void} prefetch Supplies, in the background, the packs that the user will want next.
 * @property {() => void} end
 */

/** Lets the first result have the network and the processor to itself. */
const PREFETCH_AFTER_MS = 1500;

const ignore = () => {};

/** @param {boolean} full */
const packsFor = (full) => (full ? [...assets.first, ...assets.soon, ...assets.rest] : assets.first);

/** @param {boolean} full */
export const assetsFor = (full) => [assets.worker, assets.wasm, ...assets.boot, ...packsFor(full)];

/** @param {Asset[]} packs */
const fetchPacks = async (packs) =>
  Object.fromEntries(await Promise.all(packs.map(async (pack) => [pack.name, await download(pack)])));

/**
 * @param {string} name
 * @param {unknown} [cause]
 */
function damaged(name, cause) {
  distrust();
  return downloadCrash(name, DAMAGED, cause);
}

/** @param {string} detail */
const death = (detail) =>
  new Crash("Python stopped unexpectedly, which can mean that the browser is short of memory.", {
    lost: true,
    detail,
  });

/** The worker's script holds the Zstandard decoder, so it alone is gzipped. */
async function fetchScript() {
  const gzipped = /** @type {ReadableStream} */ (new Response(await download(assets.worker)).body);
  const script = await new Response(gzipped.pipeThrough(new DecompressionStream("gzip")))
    .arrayBuffer()
    .catch((error) => Promise.reject(damaged(assets.worker.name, error)));
  return new Blob([script], { type: "text/javascript" });
}

/** @type {WebAssembly.Module | undefined} Spares later workers the compiling and the warming up. */
let compiled;

const fetchInterpreter = async () => compiled ?? { asset: assets.wasm, bytes: await download(assets.wasm) };

/**
 * A hidden frame whose policy forbids all network use. Workers that it starts inherit that policy.
 * @returns {Promise<HTMLIFrameElement>}
 */
function offlineFrame() {
  const frame = document.createElement("iframe");
  const policy = "default-src 'none'; script-src 'wasm-unsafe-eval'; worker-src blob:; connect-src data:";
  frame.hidden = true;
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${policy}">`;
  document.body.append(frame);
  return new Promise((resolve) => frame.addEventListener("load", () => resolve(frame)));
}

/** @type {Promise<HTMLIFrameElement> | undefined} */
let offline;

/**
 * @param {Blob} script
 * @param {boolean} full
 */
async function spawn(script, full) {
  if (full) offline ??= offlineFrame();
  const owner = /** @type {typeof window} */ (full ? (await offline)?.contentWindow : window);
  // Only a worker made from a blob inherits the content security policy of a <meta> tag.
  const url = owner.URL.createObjectURL(script);
  const worker = new owner.Worker(url, { type: "module", name: full ? "exercise" : "python" });
  return { worker, release: () => owner.URL.revokeObjectURL(url) };
}

/**
 * @param {boolean} full Supply every pack at the start, and cut the worker off from the network.
 * @returns {Launch}
 */
function begin(full) {
  const { port1: port, port2: workerPort } = new MessageChannel();
  const spawned = fetchScript().then((script) => spawn(script, full));
  const needed = Promise.all([spawned, fetchInterpreter(), fetchPacks(assets.boot)]);

  // The interpreter starts while NumPy is still on its way.
  const booting = needed.then(([{ worker }, interpreter, packs]) => {
    worker.postMessage({ interpreter, packs, full, folder: FOLDER }, [workerPort]);
    return worker;
  });
  /** @param {Asset[]} wanted */
  const supply = async (wanted) => {
    const [worker, packs] = await Promise.all([booting, fetchPacks(wanted)]);
    worker.postMessage({ packs });
  };

  /** @type {Promise<never>} */
  const died = new Promise((_, reject) => {
    supply(packsFor(full)).catch((error) => reject(error instanceof Crash ? error : death(String(error))));
    spawned.then(({ worker }) => {
      worker.onmessage = ({ data }) => {
        if (data.module) compiled = data.module;
        else reject(data.damaged ? damaged(data.damaged) : death(data.died));
      };
      worker.onerror = (event) => {
        event.preventDefault();
        reject(death(event.message));
      };
    }, ignore);
  });
  died.catch(ignore); // Whoever takes this launch up hears of it.

  return {
    died,
    booting,
    port,
    // What fails to arrive here is fetched, and reported, when it is needed.
    prefetch: () => full || setTimeout(() => supply(assets.soon).catch(ignore), PREFETCH_AFTER_MS),
    end() {
      port.close();
      spawned.then(({ worker, release }) => {
        worker.terminate();
        release();
      }, ignore);
    },
  };
}

/** @type {Launch | undefined} */
let spare;
let taken = false;

/**
 * Start the page's first worker before the page itself has loaded. A frame may be off screen, so there the
 * page decides when to start. Resolves once the worker can get on alone, or has failed.
 */
export async function launchEarly() {
  if (taken || window.top !== window || !("DecompressionStream" in window)) return;
  spare ??= begin(false);
  await spare.booting.catch(ignore);
}

/** @param {boolean} full */
export function launch(full) {
  if (full || taken) return begin(full);
  taken = true;
  return spare ?? begin(false);
}
