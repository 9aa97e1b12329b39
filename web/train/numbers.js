/** The step that is shown, worked out in numbers beside its formulas and the package's own code. */

import catalogue from "logreg:catalogue";
import { html, nothing } from "lit";
import { brief, count, counted, fixed, precise } from "../lib/format.js";
import { table } from "../panels/parts.js";
import { gradientFormula, PROBABILITY, RESIDUAL, SCORE, UPDATES } from "./formulas.js";

/** A converged run's gradient is rounding error, of less than this. */
const ROUNDING = 1e-14;

/** @type {Record<string, string>} */
const SYMBOLS = {
  momentum: "β is the momentum.",
  adam: "A hat marks an average corrected for having started at zero.",
  newton: "H is the Hessian, the loss's curvature.",
};

/** @param {string} method */
const source = (method) =>
  html`<details>
    <summary>The Python that took this step</summary>
    <div class="inner">
      <p class="muted">
        The rows of label 1 are stored negated, in <code>signed</code>, so that <code>misses</code> is |p − y|.
      </p>
      <pre tabindex="0" role="group" aria-label="Python source">${["loop", "gradient", method].map((part) => catalogue.source[part]).join("\n")}</pre>
    </div>
  </details>`;

/**
 * @param {import("./training.js").Training} training
 * @param {import("./player.js").Player} player
 */
export function numbersPanel({ snapshot, frame: { worked, step }, settings }, player) {
  if (!worked) return html`<p class="muted">The numbers appear once Python has loaded.</p>`;
  /** @type {string[]} */
  const names = snapshot.terms.slice(0, worked.weights.length);
  const isGrouped = snapshot.scene.counts !== null;
  const rows = worked.rows.map((/** @type {any} */ row) => [
    row.line === null ? "added" : count(row.line),
    `(${row.values.map((/** @type {number} */ value) => brief(value)).join(", ")}${names.length < snapshot.terms.length ? ", …" : ""})`,
    fixed(row.score),
    fixed(row.probability),
    row.label,
    fixed(row.residual),
    ...(isGrouped ? [count(row.count)] : []),
  ]);
  const columns = [
    "Line",
    "Values x",
    "Score z",
    "Probability p",
    "Label y",
    "Residual r",
    ...(isGrouped ? ["Times"] : []),
  ];
  const byTerm = names.map((name, term) => [
    name,
    ...[worked.weights, worked.gradient, worked.update, worked.next].map((values) =>
      Math.abs(values[term]) < ROUNDING && values[term] ? "≈ 0" : precise(values[term]),
    ),
  ]);
  return html`<div class="row">
      <button @click=${() => player.seek(0)}>Go to step 0</button>
      <button @click=${() => player.seek(player.step + 1)}>Next step</button>
      <span class="muted">This is step ${count(step)}.</span>
    </div>
    <div class="worked">
      <div>
        <h3>1. Predict each row</h3>
        <div class="formulas">${SCORE}${PROBABILITY}${RESIDUAL}</div>
        <p class="muted">
          ${worked.rows.length} of this step's ${counted(worked.batch, "row")}.
          Each x starts with ${settings.bias ? "a 1, for the bias" : "a 0, as there is no bias"}${settings.standardise ? ", and its other values are standardised" : ""}.
        </p>
      </div>
      ${table(`Rows at step ${count(step)}`, { columns, rows })}
      <div>
        <h3>2. Add up, and step downhill</h3>
        <div class="formulas">${gradientFormula(settings)}${UPDATES[settings.method]}</div>
        <p class="muted">
          η is the learning rate, ${brief(snapshot.rate)}. ${SYMBOLS[settings.method] ?? nothing}
          ${settings.l2 ? "λ is the L2 penalty, which leaves the bias alone." : nothing}
          ${names.length < snapshot.terms.length ? `The first ${names.length} terms are shown.` : nothing}
        </p>
      </div>
      ${table(`Update at step ${count(step)}`, { columns: ["Term", settings.standardise ? "Standardised w" : "Weight w", "Gradient g", "Change", "Next weight"], rows: byTerm })}
    </div>
    ${source(settings.method)}`;
}
