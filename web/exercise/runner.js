/**
 * Runs a learner's code in a Python of its own, which never sees the user's data. Each run gets a new one,
 * so that nothing an earlier attempt did to a module can change the verdict.
 */

import catalogue from "logreg:catalogue";
import { Job } from "../state/job.js";
import { Runtime } from "../worker/runtime.js";

/** @import { Report } from "./result.js" */

const { seconds, timeout, crash } = catalogue.exercise;

export const job = new Job("Checking your code");

const runtime = new Runtime({
  service: "logreg.teach.exercise.checker:Service",
  full: true,
  onLoading: ({ stage, share }) => job.busy && job.report(stage, share),
});

/** Load Python ahead of the next run. If that fails, the run tries again and says why. */
export function prepare() {
  runtime.start().catch(() => {});
}

/**
 * @param {string} source
 * @param {string} task
 * @param {(report: Report) => void} done not called if Python could not be loaded: see `job.problem`
 */
export function check(source, task, done) {
  return job.run(async (_, signal) => {
    await runtime.start();
    if (signal.aborted) return;
    job.report("Running the cases", 1);

    let output = "";
    let mistakes = [crash];
    /** @param {typeof mistakes} why */
    const end = (why) => {
      mistakes = why;
      runtime.stop();
    };
    const stop = () => end([]);
    const timer = setTimeout(end, 1000 * seconds, [timeout]);
    signal.addEventListener("abort", stop);
    const report = await runtime
      .call("check", { source, task }, { onProgress: (text) => (output += text) })
      .catch(() => ({ passed: false, mistakes, output: output.trim(), traceback: "", cases: [] }));
    signal.removeEventListener("abort", stop);
    clearTimeout(timer);
    runtime.stop();
    done(report);
    setTimeout(prepare); // once the job has ended, so that this start is not shown as its progress
  });
}
