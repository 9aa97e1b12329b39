/** The terms as a forest plot and in plain words. A long model shows its first terms until asked for more. */

import { html, nothing } from "lit";
import { frame } from "../charts/frame.js";
import { count } from "../lib/format.js";
import { select } from "../panels/controls.js";
import { update } from "../state/store.js";
import { forestChart } from "./forest.js";

/** @import { Term } from "./format.js" */

const PAGE = 50;
/** More sentences than this scroll, so that they are no taller than the plot. */
const FEW = 10;
/** A forest plot of more terms than this is too tall to save. */
const MOST_AT_ONCE = 200;

let chosen = "0";

/** @param {any} shown the answer to "table" */
export function meaning(shown) {
  /** @type {Term[]} */
  const all = shown.report.terms.filter((/** @type {Term} */ term) => term.column && term.odds);
  if (!all.length) return nothing;
  const pages = Math.ceil(all.length / PAGE);
  const size = Math.ceil(all.length / pages);
  /** @type {[string, string][]} */
  const choices = Array.from({ length: pages }, (_, page) => [
    String(page),
    `Terms ${count(page * size + 1)} to ${count(Math.min((page + 1) * size, all.length))} of ${count(all.length)}`,
  ]);
  if (all.length <= MOST_AT_ONCE) choices.push(["all", `All ${count(all.length)} terms`]);
  const [page, title] = choices.find(([value]) => value === chosen) ?? choices[0];
  const terms = page === "all" ? all : all.slice(Number(page) * size).slice(0, size);
  /** @param {string} value */
  const choose = (value) => {
    chosen = value;
    update();
  };
  const chart = forestChart(terms, shown.event, [shown.report.terms, page]);
  if (pages > 1) chart.summary += ` ${title}.`;
  return html`${pages > 1 ? html`<div class="no-print">${select(choices, page, choose, "Terms to plot and explain")}</div>` : nothing}
    <div class="charts meaning">
      ${frame(chart)}
      <section class="card">
        <h3>In plain words</h3>
        <ul class=${terms.length > FEW ? "scroll" : ""} tabindex=${terms.length > FEW ? 0 : nothing} aria-label="What each odds ratio means">
          ${terms.map((term) => html`<li>${term.sentence}</li>`)}
        </ul>
      </section>
    </div>`;
}
