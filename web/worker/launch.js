/** Starts a worker and hands it Python, piece by piece as the downloads finish. */

import assets from "logreg:assets";
import { download, FOLDER } from "./download.js";

/** @typedef {import("./download.js").Asset} Asset */

/**
 * A worker that is starting or running Python.
 * @typedef {object} Launch
 * @property {Promise<unknown>} supplied Settles when the worker has been sent all that it starts with.
 * @property {Promise<never>} died Rejects when the worker fails for good.
 * @property {MessagePort} port Carries calls and answers.
 * @property {() => void} end
 */

/** @param {boolean} full */
const packsFor = (full) => (full ? [...assets.first, ...assets.later] : assets.first);

/** @param {boolean} full */
export const assetsFor = (full) => [assets.worker, assets.wasm, assets.boot, ...packsFor(full)];

/** @param {Asset} pack */
const fetchPack = async (pack) => ({
  [pack.name]: await download(pack, "application/octet-stream", (response) => response.arrayBuffer()),
});

/**
 * A hidden frame whose policy forbids all network use. Workers that it starts inherit that policy.
 * @returns {Promise<HTMLIFrameElement>}
 */
function offlineFrame() {
  const frame = document.createElement("iframe");
  const policy = "default-src 'none'; script-src 'wasm-unsafe-eval'; worker-src blob:";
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
  const script = download(assets.worker, "text/javascript", (response) => response.blob());
  const wasm = download(assets.wasm, "application/wasm", WebAssembly.compileStreaming);
  const boot = fetchPack(assets.boot);
  const rest = Promise.all(packsFor(full).map(fetchPack));
  const spawned = script.then((blob) => spawn(blob, full));

  // The interpreter starts while NumPy is still on its way.
  const booted = Promise.all([spawned, wasm, boot]).then(([{ worker }, module, packs]) => {
    worker.postMessage({ module, packs, folder: FOLDER }, [workerPort]);
    return worker;
  });
  const supplied = Promise.all([booted, rest]).then(([worker, packs]) =>
    worker.postMessage({ packs: Object.assign({}, ...packs) }),
  );
  /** @type {Promise<never>} */
  const died = new Promise((_, reject) => {
    supplied.catch(reject);
    spawned.then(({ worker }) => {
      worker.onmessage = (event) => reject(event.data);
      worker.onerror = (event) => {
        event.preventDefault();
        reject(event.message);
      };
    }, reject);
  });
  died.catch(() => {}); // Whoever takes this launch up hears of it.

  const end = () => {
    port.close();
    spawned.then(
      ({ worker, release }) => {
        worker.terminate();
        release();
      },
      () => {},
    );
  };
  return { supplied, died, port, end };
}

/** @type {Launch | undefined} */
let spare;
let taken = false;

/** Start the page's first worker before the page itself has loaded. */
export function launchEarly() {
  if (!taken) spare ??= begin(false);
}

/** @param {boolean} full */
export function launch(full) {
  if (full || taken) return begin(full);
  taken = true;
  return spare ?? begin(false);
}
