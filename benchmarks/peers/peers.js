/** The other ways to do this in a browser. Times are in milliseconds. */

/** @param {string} path */
const beside = (path) => new URL(path, import.meta.url).href;

/**
 * The time from navigation to stock Pyodide's first result with NumPy.
 * @param {string} wheel
 */
export function startStock(wheel) {
  const worker = new Worker(beside(`stock.js?wheel=${wheel}`), { type: "module" });
  return new Promise((resolve, reject) => {
    worker.onmessage = () => resolve(performance.now());
    worker.onerror = (event) => reject(new Error(event.message));
  });
}

/** @type {any} */
let webR;

/** The time from navigation to webR's first fit. */
export async function startWebR() {
  const { WebR } = await import(beside("webr/webr.js"));
  webR = new WebR({ baseUrl: beside("webr/") });
  await webR.init();
  await webR.evalRVoid("glm(am ~ wt, binomial, mtcars)");
  return performance.now();
}

/** The time from the chosen file to its table of coefficients in webR, which must have been started. */
export async function fitInWebR() {
  const [file] = /** @type {any} */ (document.querySelector("input")).files;
  const start = performance.now();
  await webR.FS.writeFile("/tmp/data.csv", new Uint8Array(await file.arrayBuffer()));
  await webR.evalRVoid('coef(summary(glm(y ~ ., binomial, read.csv("/tmp/data.csv"))))');
  return performance.now() - start;
}

/** @type {Promise<any> | undefined} */
let tensorflow;

async function startTensorFlow() {
  for (const path of ["tfjs-core/tf-core.min.js", "tfjs-backend-wasm/tf-backend-wasm.min.js"]) {
    const script = document.head.appendChild(document.createElement("script"));
    await new Promise((onload, onerror) => Object.assign(script, { onload, onerror, src: beside(path) }));
  }
  const { tf } = /** @type {any} */ (window);
  tf.wasm.setWasmPaths(beside("tfjs-backend-wasm/"));
  if (!(await tf.setBackend("wasm"))) throw new Error("TensorFlow.js could not start its wasm back end.");
  return tf;
}

/**
 * The best time of a descent step with its loss in TensorFlow.js, in float32, with the gradient by hand.
 * The tensors are made before the clock starts.
 * @param {{rounds: number, rows: number, columns: number, steps: number}} size
 */
export async function stepInTensorFlow({ rounds, rows, columns, steps }) {
  tensorflow ??= startTensorFlow();
  const tf = await tensorflow;
  const X = tf.tensor2d(
    new Float32Array(rows * (columns + 1)).map(() => Math.random() - 0.5),
    [rows, columns + 1],
  );
  const y = tf.tensor2d(
    new Float32Array(rows).map(() => Math.round(Math.random())),
    [rows, 1],
  );
  /** @param {any} weights */
  const step = (weights) => {
    const p = tf.sigmoid(tf.matMul(X, weights));
    const right = tf.sub(1, tf.abs(tf.sub(p, y)));
    tf.sum(tf.log(right)).dataSync();
    const gradient = tf.matMul(tf.reshape(tf.sub(p, y), [1, rows]), X);
    return tf.sub(weights, tf.mul(tf.reshape(gradient, [columns + 1, 1]), 0.01 / rows));
  };
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    let weights = tf.zeros([columns + 1, 1]);
    for (let count = 0; count < steps; count++) {
      const before = weights;
      weights = tf.tidy(() => step(before));
      before.dispose();
    }
    times.push((performance.now() - start) / steps);
    weights.dispose();
  }
  tf.dispose([X, y]);
  return Math.min(...times);
}
