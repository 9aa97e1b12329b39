/**
 * The worker. From the page it gets the interpreter with a port, and then the other first packs.
 * Requests come through the port. A message to the page itself means that Python is dead.
 */

import { Packs } from "./packs.js";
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
  if ("service" in request) {
    report("Loading NumPy", 0.5);
    return bridge.open_service(request.service);
  }
  let { data } = request;
  try {
    if (data instanceof Blob) data = new Uint8Array(await data.arrayBuffer());
  } catch {
    return crash("The file could not be read. If it has been moved or saved again, choose it once more.");
  }
  return bridge.call(request.method, request.args, report, data);
}

async function main() {
  const { data: first, ports } = await nextMessage();
  const [port] = ports;
  const rest = nextMessage();
  const packs = new Packs(first.folder, () => report("Downloading more of Python", 0));
  packs.add(first.packs);
  const pyodide = await startPython(first.module, packs);
  packs.add((await rest).data.packs);
  const bridge = pyodide.pyimport("bridge");

  /** @param {Request} request */
  async function serve(request) {
    report = reporter(port, request.id);
    packs.failure = undefined;
    const answered = await answer(bridge, request);
    // Whatever Python made of a file that it could not read, the download is the cause.
    const [json, arrays] = packs.failure ? crash(packs.failure) : answered;
    const buffers = arrays.map((array) => /** @type {ArrayBuffer} */ (array.buffer));
    port.postMessage({ id: request.id, json, buffers }, buffers);
  }

  let queue = Promise.resolve();
  port.onmessage = (event) => {
    queue = queue.then(() => serve(event.data)).catch(die);
  };
}

/** @param {unknown} error Safari cannot post an Error, so it travels as text. */
const die = (error) => postMessage(String(error));

main().catch(die);
