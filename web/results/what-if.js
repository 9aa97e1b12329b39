/** A form for one case, and its probability. */

import { html, nothing } from "lit";
import { brief } from "../lib/format.js";
import { field, inputOf, select, typedNumber } from "../panels/controls.js";
import { fold } from "../panels/parts.js";
import { store, update } from "../state/store.js";
import { Answer } from "./answer.js";
import { chance } from "./format.js";

/** @typedef {{name: string, levels: string[] | null, typical: number, range: number[] | null}} Predictor */

export const predictors = new Answer("predictors", "Listing the predictors");
const scored = new Answer("what_if", "Scoring the case");

/** What the user has typed or chosen, by predictor. It outlasts a change of the model, but not of the data. */
const entered = /** @type {Map<string, string>} */ (new Map());
let visit = 0;

/** @param {Predictor} predictor */
function textOf({ name, levels, typical }) {
  const text = entered.get(name);
  if (levels) return text !== undefined && levels.includes(text) ? text : levels[typical];
  return text ?? String(typical);
}

/** @param {Predictor} predictor */
const numberOf = (predictor) =>
  predictor.levels?.indexOf(textOf(predictor)) ?? typedNumber(textOf(predictor).trim());

/** @param {Predictor} predictor */
function entry(predictor) {
  const { name, levels } = predictor;
  /** @param {string} text */
  const enter = (text) => {
    entered.set(name, text);
    update();
  };
  if (levels) return field(name, select(levels, textOf(predictor), enter, name));
  return field(
    name,
    html`<input type="text" aria-label=${name} aria-invalid=${!Number.isFinite(numberOf(predictor))} autocomplete="off"
      .value=${textOf(predictor)} @input=${(/** @type {Event} */ e) => enter(inputOf(e).value)} />`,
  );
}

/**
 * @param {Predictor[]} all
 * @param {string} event
 */
function verdict(all, event) {
  const unreadable = all.find((each) => !Number.isFinite(numberOf(each)));
  if (unreadable) return html`<p>Type a number for “${unreadable.name}”.</p>`;
  const found = scored.need({
    args: { case: Object.fromEntries(all.map((each) => [each.name, numberOf(each)])) },
  });
  if (!found) return scored.status();
  const { probability, lower, upper, beyond } = found;
  return html`<p>
      Probability of ${event}: <b>${chance(probability)}</b>
      ${lower === null ? nothing : html`<span class="muted">95% interval ${chance(lower)} to ${chance(upper)}</span>`}
    </p>
    ${beyond.map(
      (/** @type {any} */ { name, low, high }) =>
        html`<p class="muted">“${name}” ran from ${brief(low, 10)} to ${brief(high, 10)} in the data, so this is an extrapolation.</p>`,
    )}`;
}

/** @param {string} event */
function content(event) {
  if (visit !== store.visit) entered.clear();
  visit = store.visit;
  /** @type {Predictor[] | null} */
  const all = predictors.need();
  if (!all) return predictors.status();
  return html`<div class="fields wide">${all.map(entry)}</div>
    <div class="case" role="status">${verdict(all, event)}</div>`;
}

/** @param {string} event */
export const whatIf = (event) =>
  fold("what-if", html`What if? <span class="muted">the probability of one case</span>`, () =>
    content(event),
  );
