/** The top of the tab: what was fitted, its main figures, and the ways to take it away or open another. */

import { html, nothing } from "lit";
import { count, fixed, percent } from "../lib/format.js";
import { problem } from "../panels/parts.js";
import { Job } from "../state/job.js";
import { store } from "../state/store.js";
import { Export } from "./answer.js";
import { figures, fileButton } from "./parts.js";
import { AUC_HELP, needValidation, validation } from "./quality.js";
import { closeSaved, savedModel, showSaved } from "./subject.js";

/** The largest model that can be saved takes about 90 MB. */
const MOST_MODEL_MB = 128;

const coefficients = new Export("coefficients_file", "Download table", "coefficients.csv");
const model = new Export("model_file", "Save model", "model.json");
const opening = new Job("Opening the model");

/** @param {File} file A damaged one leaves what is on show as it is. */
const open = (file) =>
  opening.run(async (ask) => {
    if (file.size > MOST_MODEL_MB * 2 ** 20)
      throw new Error(`It is over ${MOST_MODEL_MB} MB, so it is no saved model.`);
    const text = await file.text();
    const { threshold } = await ask("results", { action: "table", saved: text });
    showSaved(file.name, text, threshold);
  });

/** @param {boolean} hasModel */
export function toolbar(hasModel) {
  const dismiss = () => opening.run(async () => {});
  const failure = opening.problem && { message: `The model was not opened. ${opening.problem.message}` };
  return html`<div class="row no-print">
    ${
      hasModel
        ? html`${coefficients.button()}${savedModel() ? nothing : model.button()}<button @click=${() => print()}>Print</button>`
        : nothing
    }
    ${fileButton("Open model", open, ".json,application/json")}
    ${failure ? html`<div class="row failure">${problem(failure)}<button @click=${dismiss}>Dismiss</button></div>` : nothing}
  </div>`;
}

export function savedBanner() {
  const saved = savedModel();
  if (!saved) return nothing;
  return html`<div class="note info">
    <p>This is the saved model <b>${saved.name}</b>, not a fit of the open data.</p>
    <button @click=${closeSaved}>Back to the open data</button>
  </div>`;
}

/**
 * @param {any} report
 * @param {boolean} hasData
 */
function aucFigure(report, hasData) {
  const heldOut = hasData ? needValidation() : null;
  const inSample = fixed(report.auc, 3);
  const waiting = hasData && validation.job.busy ? "; cross-validating…" : "";
  return heldOut
    ? { value: fixed(heldOut.auc, 3), detail: `cross-validated; ${inSample} in-sample` }
    : { value: inSample, detail: `in-sample${waiting}` };
}

/**
 * @param {any} shown the answer to "table"
 * @param {boolean} hasData
 */
export function overview({ report, event }, hasData) {
  const { outcome, rows_used: used, rows_dropped: dropped, events, cases } = report;
  const gaps = Object.entries(report.missing).map(([name, rows]) => `${name} (${count(rows)})`);
  const more = gaps.length > 8 ? ` and ${count(gaps.length - 8)} more` : "";
  return html`<section class="card overview" aria-label="Overview">
    <header class="row">
      <h2>Logistic regression of ${event}${outcome.trials ? ` out of ${outcome.trials}` : ""}</h2>
      ${toolbar(true)}
    </header>
    ${figures([
      {
        label: "Rows used",
        value: count(used),
        detail: `of ${count(used + dropped)}${dropped ? `; ${count(dropped)} dropped` : ""}`,
      },
      {
        label: "Events",
        value: count(events),
        detail: `${percent(events / cases, 1)} of ${outcome.trials ? `${count(cases)} trials` : "rows"}`,
        help: `The ${outcome.trials ? "successes counted in" : "rows with"} ${event}.`,
      },
      { label: "AUC", help: AUC_HELP, ...aucFigure(report, hasData) },
    ])}
    ${hasData ? html`<p class="muted print-only">Data: ${store.source?.name ?? store.settings.example}.</p>` : nothing}
    ${gaps.length ? html`<p class="muted">Missing values: ${gaps.slice(0, 8).join(", ")}${more}.</p>` : nothing}
  </section>`;
}
