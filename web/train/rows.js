/** Each row's probability at the step that is shown. */

import catalogue from "logreg:catalogue";
import { html } from "lit";
import { download } from "../lib/download.js";
import { count, precise } from "../lib/format.js";
import { problem, table } from "../panels/parts.js";
import { Job } from "../state/job.js";

const writing = new Job("Writing the probabilities");

/** @param {number} step */
const save = (step) =>
  writing.run(async (ask) =>
    download(`probabilities-step-${step}.csv`, await ask("train", { action: "download", step }), "text/csv"),
  );

/** @param {import("./training.js").Training} training */
export function rowsPanel(training) {
  const { frame, data } = training;
  const { names = [], lines = [], cells = [], probabilities = [] } = frame.page ?? {};
  const [page, pages] = [training.page ?? 0, Math.ceil(data.used.rows / catalogue.pageRows)];
  /** @param {number} by */
  const turn = (by) => {
    training.page = (page + by + pages) % pages;
    training.show(training.step);
  };
  const rows = lines.map((/** @type {number} */ line, /** @type {number} */ row) => [
    count(line),
    precise(probabilities[row]),
    ...cells[row],
  ]);
  return html`${table("Each row's probability", { columns: ["Line", "Probability", ...names], rows })}
    <div class="row">
      <button @click=${() => turn(-1)}>Previous</button>
      <span class="muted">Page ${count(page + 1)} of ${count(pages)}</span>
      <button @click=${() => turn(1)}>Next</button>
      <button @click=${() => save(frame.step)}>Download all as CSV</button>
    </div>
    ${problem(writing.problem)}`;
}
