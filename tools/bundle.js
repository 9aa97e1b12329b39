/**
 * Runs esbuild for the build. Reads {options, modules} as JSON from standard input, where `modules` gives
 * the value of each "logreg:..." module, and prints esbuild's account of what it wrote.
 */

import { json } from "node:stream/consumers";
import { build } from "esbuild";

const { options, modules } = /** @type {any} */ (await json(process.stdin));

/** @type {import("esbuild").Plugin} */
const madeUp = {
  name: "logreg",
  setup(bundler) {
    bundler.onResolve({ filter: /^logreg:/ }, ({ path }) => ({ path, namespace: "made-up" }));
    bundler.onLoad({ filter: /./, namespace: "made-up" }, ({ path }) => ({
      contents: `export default JSON.parse(${JSON.stringify(JSON.stringify(modules[path]))})`,
    }));
  },
};

const shared = { bundle: true, minify: true, charset: "utf8", legalComments: "none", metafile: true };
try {
  const { metafile } = await build({ ...shared, ...options, plugins: [madeUp] });
  console.log(JSON.stringify(metafile));
} catch {
  process.exitCode = 1; // esbuild has printed the errors.
}
