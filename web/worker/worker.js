/**
 * The worker. The page supplies it with the interpreter and packs, and sends requests through a port.
 * It tells the page itself only of the compiled interpreter and of its own death.
 */

import { Crash } from "./errors.js";
import { Damaged, Packs, ready, unpack } from "./packs.js";
import { startPython } from "./python.js";

/** @typedef {{id: number} & ({service: string} | {method: string, args: string, data?: Blob | Uint8Array})} Request */
/** @typedef {{id: number} & ({stage: string, share: number} | {json: string, buffers: ArrayBuffer[]})} Reply */

const REPORT_MS = 50;

/** @returns {Promise<MessageEvent>} */
const nextMessage = () => new Promise((resolve) => addEventListener("message", resolve, { once: true }));

/** @type {(stage: string, share: number) => void} Reports on the request in hand. */
let report = () => {};

/**
 * @param {MessagePort} port
 * @param {number} id
 * @returns {typeof report}
 */
function reporter(port, id) {
  let last = { stage: "", time: 0 };
  return (stage, share) => {
    const time = performance.now();
    if (stage === last.stage && time - last.time < REPORT_MS && share < 1) return;
    last = { stage, time };
    port.postMessage({ id, stage, share });
  };
}

/**
 * @param {string} message
 * @returns {[string, Uint8Array[]]}
 */
const crash = (message) => [JSON.stringify({ crash: { message } }), []];

/**
 * @param {any} bridge The module `bridge.py`.
 * @param {Request} request
 * @returns {Promise<[string, Uint8Array[]]>}
 */
async function answer(bridge, request) {
  if ("service" in request) return bridge.open_service(request.service);
  let { data } = request;
  try {
    if (data instanceof Blob) data = new Uint8Array(await data.arrayBuffer());
  } catch {
    return crash("The file could not be read. If it has been moved or saved again, choose it once more.");
  }
  return bridge.call(request.method, request.args, report, data);
}

/** @param {WebAssembly.Module | {asset: import("./download.js").Asset, bytes: Uint8Array}} interpreter */
async function compiled(interpreter) {
  if (!("bytes" in interpreter)) return interpreter;
  const { asset, bytes } = interpreter;
  const module = await WebAssembly.compile(unpack(asset.name, bytes, asset.unpackedSize));
  try {
    postMessage({ module });
  } catch {
    // Some browsers cannot pass a module between threads. The next worker then compiles its own.
  }
  return module;
}

async function main() {
  const { data: first, ports } = await nextMessage();
  const [port] = ports;
  const packs = new Packs(first.folder, () => report("Downloading more of Python", 0));
  packs.add(first.packs);
  addEventListener("message", (event) => packs.add(event.data.packs));
  const supplied = nextMessage();

  await ready;
  if (first.full) await supplied; // A start with nothing put off reads more than the boot pack.
  const pyodide = await packs.checking(async () =>
    startPython(await compiled(first.interpreter), packs, first.full),
  );
  await supplied;
  report = reporter(port, 0);
  report("Loading NumPy", 0.4);
  const bridge = await packs.checking(async () => pyodide.pyimport("bridge"));

  /** @param {Request} request */
  async function serve(request) {
    report = reporter(port, request.id);
    const [json, arrays] = await packs
      .checking(() => answer(bridge, request))
      .catch((error) => {
        // A copy that the page supplied is for the page to replace. One fetched here is fetched again.
        if (error instanceof Crash) return crash(error.message);
        throw error;
      });
    const buffers = arrays.map((array) => /** @type {ArrayBuffer} */ (array.buffer));
    port.postMessage({ id: request.id, json, buffers }, buffers);
  }

  let queue = Promise.resolve();
  port.onmessage = (event) => {
    queue = queue.then(() => serve(event.data)).catch(die);
  };
}

/** @param {unknown} error Safari cannot post an Error, so it travels as text. */
const die = (error) =>
  postMessage(error instanceof Damaged ? { damaged: error.asset } : { died: String(error) });

main().catch(die);
