/**
 * Runs Python in Pyodide under Node, for the build. Reads its job, as JSON, from standard input.
 *
 * Job: {script, stages, trees?, work?}. The file `script` is run and then each of `stages`, a list of
 * statements. `trees` are folders of compiled files to start from instead of the stock library, and the
 * folder `work` appears as /work. Prints the files that start-up and then each stage read from the trees.
 */

import { readdirSync, readFileSync, statSync } from "node:fs";
import { devNull } from "node:os";
import { join, sep } from "node:path";
import { json } from "node:stream/consumers";
import { loadPyodide } from "pyodide";
import { environment, mount } from "../web/worker/files.js";

const job = /** @type {{script: string, stages: string[], trees?: string[], work?: string}} */ (
  await json(process.stdin)
);

/** @type {string[][]} */
const reads = [[]];

/** @param {string} tree */
function* filesIn(tree) {
  for (const name of readdirSync(tree, { recursive: true, encoding: "utf8" })) {
    const stats = statSync(join(tree, name));
    if (!stats.isFile()) continue;
    const path = name.replaceAll(sep, "/");
    /** @type {Uint8Array | undefined} */
    let bytes;
    const read = () => {
      if (!bytes) reads.at(-1)?.push(path);
      bytes ??= readFileSync(join(tree, name));
      return bytes;
    };
    yield { path, size: stats.size, read };
  }
}

try {
  const pyodide = await loadPyodide({
    stdout: console.error,
    ...(job.trees && { stdLibURL: devNull, env: environment(false) }),
    fsInit: async (FS) => mount(FS, job.trees?.flatMap((tree) => [...filesIn(tree)]) ?? []),
  });
  if (job.work) pyodide.mountNodeFS("/work", job.work);
  pyodide.runPython(readFileSync(job.script, "utf8"));
  for (const stage of job.stages) {
    reads.push([]);
    pyodide.runPython(stage);
  }
  console.log(JSON.stringify(reads));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
