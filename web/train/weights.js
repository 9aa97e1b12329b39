/** The weights, beside where the run ends and where it should. */

import { html, nothing } from "lit";
import { count, precise } from "../lib/format.js";
import { isOpen, setOpen, table } from "../panels/parts.js";

const MOST_AT_FIRST = 100;

/** @param {import("./training.js").Training} training */
export function weightsTable({ snapshot: { terms, history, best }, frame }) {
  const isCut = terms.length > MOST_AT_FIRST && !isOpen("all-weights");
  const wrong = new Set(best?.wrong_signs);
  const rows = (isCut ? terms.slice(0, MOST_AT_FIRST) : terms).map(
    (/** @type {string} */ name, /** @type {number} */ term) => [
      name,
      precise(frame.weights[term]),
      html`${precise(history.end[term])}${wrong.has(term) ? html`<span class="wrong">wrong sign</span>` : nothing}`,
      best && !best.weights ? "none" : precise(best?.weights[term]),
    ],
  );
  const columns = ["Term", `Step ${count(frame.step)}`, history.done ? "Final" : "So far", "Optimum"];
  return html`<div class="weights">${table("Weights", { columns, rows })}</div>
    <p class="muted">In the data's own units: one more unit of a predictor adds its weight to the score.</p>
    ${isCut ? html`<div><button @click=${() => setOpen("all-weights", true)}>Show all ${count(terms.length)}</button></div>` : nothing}`;
}
