/** Predictions for every row of a second file, or of the open one. */

import { html, nothing } from "lit";
import { download } from "../lib/download.js";
import { count, counted, fixed } from "../lib/format.js";
import { checkbox } from "../panels/controls.js";
import { fold, note, problem, table } from "../panels/parts.js";
import { store, update } from "../state/store.js";
import { Answer } from "./answer.js";
import { shortened } from "./format.js";
import { fileButton } from "./parts.js";

/** The reading settings that a second file can share with the open one. */
const LAYOUT = ["encoding", "separator", "header", "skip"];

const scoring = new Answer("score", "Scoring the rows");
let chosen = /** @type {{file?: File, id: number, visit: number} | null} */ (null);
let alike = true;

/** @param {File} [file] none for the open table */
function choose(file) {
  chosen = { file, id: (chosen?.id ?? 0) + 1, visit: store.visit };
  update();
}

/** @param {NonNullable<typeof chosen>} choice */
function predictions({ file, id }) {
  const found = scoring.need({
    settings: ["threshold"],
    args: { alike },
    data: file,
    version: id,
    exact: true,
  });
  // The remedies for reading a file would change how the open one is read.
  if (!found) return scoring.status(({ message }) => problem({ message }));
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
    ${found.notes.map((/** @type {any} */ { text }) => note({ text }))}
    ${table("The first predictions", { columns: ["Row", "Probability", "Predicted", ...found.names], rows })}`;
}

function content() {
  const hasLayout = chosen?.file && LAYOUT.some((name) => store.settings[name] !== null);
  /** @param {boolean} checked */
  const toggle = (checked) => {
    alike = checked;
    update();
  };
  return html`<p>Columns are matched by name. Every row comes back as it was written, with its probability.</p>
    <div class="row">
      ${fileButton("Choose a file to score", choose)}
      <button @click=${() => choose()}>Score the open data</button>
      ${hasLayout ? checkbox("Read it with the open file's encoding, separator and header line", alike, toggle) : nothing}
    </div>
    ${chosen?.visit === store.visit ? predictions(chosen) : nothing}`;
}

export const scoreFile = () =>
  html`<div class="no-print">
    ${fold("score", html`Score a file <span class="muted">download a prediction for every row</span>`, content)}
  </div>`;
