/** Predictions for every row of a second file, or of the open one. */

import { html, nothing } from "lit";
import { download } from "../lib/download.js";
import { count, counted, fixed } from "../lib/format.js";
import { control } from "../panels/controls.js";
import { fold, note, problem, table } from "../panels/parts.js";
import { readingControls } from "../panels/reading.js";
import { patched, pick } from "../state/settings.js";
import { change, store, update } from "../state/store.js";
import { Answer } from "./answer.js";
import { shortened } from "./format.js";
import { fileButton } from "./parts.js";
import { savedModel } from "./subject.js";

/** @import { Settings } from "../state/settings.js" */
/** @typedef {{file?: File, reading: Settings, id: number, visit: number}} Choice */

/** A second file starts with these of the open one's reading settings. */
const LAYOUT = ["encoding", "separator", "header", "skip"];

const scoring = new Answer("score", "Scoring the rows");
let chosen = /** @type {Choice | null} */ (null);

/** @param {File} [file] none for the open table */
function choose(file) {
  chosen = { file, reading: pick(store.settings, ...LAYOUT), id: (chosen?.id ?? 0) + 1, visit: store.visit };
  update();
}

/** @param {Settings} patch how to read the second file, and not the open one */
function reread(patch) {
  if (chosen) chosen.reading = patched(chosen.reading, patch);
  update();
}

/** @param {Choice} choice */
function predictions({ file, reading, id }) {
  const found = scoring.need({
    settings: ["threshold"],
    args: { reading, threshold: savedModel()?.threshold },
    data: file,
    version: id,
    exact: true,
  });
  const apply = file ? reread : change;
  if (!found) return scoring.status((refusal) => problem(refusal, undefined, apply));
  const rows = found.cells.map((/** @type {string[]} */ cells, /** @type {number} */ row) => [
    row + 1,
    fixed(found.probabilities[row]),
    found.predicted[row],
    ...cells.map((cell) => shortened(cell, 40)),
  ]);
  return html`<div class="row">
      <button class="primary" @click=${() => download("predictions.csv", found.file, "text/csv")}>Download predictions</button>
      <p role="status">
        Scored ${count(found.scored)} of ${counted(found.rows, "row")}${file ? ` in ${file.name}` : ""},
        with a threshold of ${found.threshold}.
      </p>
    </div>
    ${found.notes.map((/** @type {any} */ each) => note(each, "warning", apply))}
    ${table("The first predictions", { columns: ["Row", "Probability", "Predicted", ...found.names], rows })}`;
}

/** @param {Choice} choice */
function howToRead({ file, reading }) {
  if (!file) return nothing;
  const isSet = Object.values(reading).some((value) => value !== null);
  return html`<details ?open=${isSet}>
    <summary>Say how to read ${file.name}</summary>${readingControls({ ...reading, file: file.name }, reread)}
  </details>`;
}

function content() {
  const saved = savedModel();
  /** @param {Settings} patch */
  const apply = (patch) => {
    if (saved) saved.threshold = patch.threshold;
    update();
  };
  return html`<p>Columns are matched by name. Every row comes back as it was written, with its probability.</p>
    <div class="row">
      ${fileButton("Choose a file to score", choose)}
      <button @click=${() => choose()}>Score the open data</button>
    </div>
    ${saved ? html`<div class="fields">${control("threshold", { settings: saved, apply })}</div>` : nothing}
    ${chosen?.visit === store.visit ? html`${howToRead(chosen)}${predictions(chosen)}` : nothing}`;
}

export const scoreFile = () =>
  html`<div class="no-print">
    ${fold("score", html`Score a file <span class="muted">download a prediction for every row</span>`, content)}
  </div>`;
