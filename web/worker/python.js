/** Starts Pyodide from a compiled module and packs, with no request of its own. */

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { environment, mount } from "./files.js";

const EIO = 29;

/**
 * @param {WebAssembly.Module} module
 * @param {import("./packs.js").Packs} packs
 * @param {boolean} full
 */
export function startPython(module, packs, full) {
  const { fetch } = self;
  return new Promise((resolve, reject) => {
    // loadPyodide insists on fetching its wasm and standard library, and never settles if that fails.
    // It gets empty answers, and the module that the page has compiled.
    self.fetch = async () => new Response();
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
    loadPyodide({
      indexURL: "https://unused.invalid/",
      createPyodideModule,
      lockFileContents: /** @type {any} */ ({ info, packages: {} }),
      jsglobals: {},
      env: environment(full),
      // A learner's code that writes past `sys.stdout` must not flood the console.
      ...(full && { stdout() {}, stderr() {} }),
      fsInit: async (FS) =>
        mount(
          FS,
          packs.files(() => new FS.ErrnoError(EIO)),
        ),
    }).then(resolve, reject);
  }).finally(() => {
    self.fetch = fetch;
  });
}
