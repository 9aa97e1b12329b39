/** What a run came to: the verdict, each mistake, the printed output, and each case beside the right answer. */

import { html, nothing } from "lit";
import { frame } from "../charts/frame.js";
import { counted } from "../lib/format.js";
import { table } from "../panels/parts.js";
import { chartOf, tableOf } from "./charts.js";

/**
 * These mirror `logreg.teach.exercise.report`.
 * @typedef {{yours: ArrayLike<number> | null, right: ArrayLike<number>}} Pair
 * @typedef {{id: string, title: string, message: string}} Mistake
 * @typedef {object} Outcome
 * @property {string} function
 * @property {string} name
 * @property {boolean} passed
 * @property {string} arguments
 * @property {Pair | null} weights
 * @property {Pair | null} losses
 * @property {Pair | null} probabilities
 * @property {ArrayLike<number> | null} scores
 * @typedef {{passed: boolean, mistakes: Mistake[], output: string, traceback: string, cases: Outcome[]}} Report
 */

/** @param {Report} report */
export function verdict({ passed, mistakes, cases }) {
  if (passed) return `Passed all ${counted(cases.length, "case")}`;
  if (!cases.length) return mistakes.length ? "Not passed" : "Stopped";
  return `Not yet: ${cases.filter((each) => each.passed).length} of ${counted(cases.length, "case")} passed`;
}

/**
 * Text that may scroll, and so takes the focus.
 * @param {string} label
 * @param {string} text
 */
export const listing = (label, text) =>
  html`<pre role="group" aria-label=${label} tabindex="0">${text}</pre>`;

/** @param {Report} report */
export const diagnosis = ({ passed, mistakes, traceback }) => html`
  ${passed ? html`<div class="note good"><p>Your code gives the right numbers in every case. Well done.</p></div>` : nothing}
  ${mistakes.map(
    ({ id, title, message }) =>
      html`<div class="note error mistake" data-mistake=${id}><h3>${title}</h3><p>${message}</p></div>`,
  )}
  ${traceback ? listing("Traceback", traceback.trimEnd()) : nothing}`;

/**
 * @param {Outcome[]} cases
 * @param {Outcome} shown
 * @param {(outcome: Outcome) => void} show
 */
export function caseChooser(cases, shown, show) {
  /** @param {Outcome} outcome */
  const choice = (outcome) =>
    html`<label class="case ${outcome.passed ? "passed" : "failed"}">
      <input type="radio" name="exercise-case" .checked=${outcome === shown} @change=${() => show(outcome)} />
      <span class="mark" aria-hidden="true">${outcome.passed ? "✓" : "✕"}</span>
      ${outcome.name}<span class="unseen">: ${outcome.passed ? "passed" : "failed"}</span>
    </label>`;
  return [...new Set(cases.map((each) => each.function))].map(
    (name) =>
      html`<fieldset>
        <legend class="label"><code>${name}</code></legend>
        <div class="cases">${cases.filter((each) => each.function === name).map(choice)}</div>
      </fieldset>`,
  );
}

/** @param {number} index */
const weightName = (index) => (index ? `Feature ${index}` : "Bias");

/** @param {Outcome} outcome */
export const comparison = (outcome) => html`
  ${frame(chartOf(outcome))}
  <div class="card stack numbers">
    ${outcome.weights ? table("Weights", tableOf(outcome.weights, "Weight", weightName)) : nothing}
    <details><summary>Arguments of this case</summary>${listing("Arguments", outcome.arguments)}</details>
  </div>`;
