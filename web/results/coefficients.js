/** The coefficient table, and the options that change it. */

import { html, nothing } from "lit";
import { count, fixed } from "../lib/format.js";
import { control, field, textBox, typedNumber } from "../panels/controls.js";
import { fold } from "../panels/parts.js";
import { change, store } from "../state/store.js";
import { interval, perUnits, pValue, ratio } from "./format.js";
import { explained } from "./parts.js";

/** @import { Term } from "./format.js" */
/** @typedef {{label: string, help?: string, cell: (term: Term) => unknown, lead?: boolean}} Column */

/** @param {{cases?: number | null, events?: number | null}} level */
const tally = ({ cases, events }) => (cases == null ? "" : `${count(events)} / ${count(cases)}`);

/** @param {number | null | undefined} value */
function digits(value) {
  if (!value || Math.abs(value) >= 0.01) return fixed(value);
  return Math.abs(value) >= 1e-4 ? value.toPrecision(3) : value.toExponential(2);
}

/**
 * @param {any} report
 * @param {Term[] | null} unadjusted
 * @returns {Column[]} those after the term, the most wanted first
 */
function columnsOf(report, unadjusted) {
  const alone = new Map(unadjusted?.map((term) => [term.name, term]));
  /** @param {Term} term */
  const unadjustedCell = ({ name }) => {
    const term = alone.get(name);
    if (!term?.odds) return "";
    return `${ratio(term)} (${interval(term)})${term.separates ? " Firth" : ""}`;
  };
  const isInferred = report.method !== "l2";
  return [
    {
      label: "Odds ratio",
      help: "What the odds are multiplied by for one more unit of a number, or for a level against its reference. 1 means no association.",
      cell: (/** @type {Term} */ term) => html`<span class="muted">${perUnits(term)}</span> ${ratio(term)}`,
      lead: true,
    },
    isInferred && {
      label: "95% interval",
      help: "The odds ratios that are compatible with the data. If 1 is among them, so is no association.",
      cell: (/** @type {Term} */ term) => (term.column ? interval(term) : ""),
    },
    isInferred && {
      label: "p",
      help: "How often a result this far from no association would arise if there were none.",
      cell: (/** @type {Term} */ term) => pValue(term.p),
    },
    unadjusted && {
      label: "Unadjusted",
      help: "The odds ratio and its 95% interval from a model of this predictor alone, on the same rows and with no penalty.",
      cell: unadjustedCell,
    },
    report.terms.some((/** @type {Term} */ term) => term.cases != null) && {
      label: `Events / ${report.outcome.trials ? "trials" : "rows"}`,
      cell: tally,
    },
    {
      label: "Coefficient",
      help: "The change in the log of the odds for one unit, in the data's own units.",
      cell: (/** @type {Term} */ term) => digits(term.coef),
    },
    isInferred && {
      label: "Std. error",
      help: "How much the coefficient would vary from sample to sample. Wald's z is the coefficient divided by it.",
      cell: (/** @type {Term} */ term) => digits(term.se),
    },
    report.terms.some((/** @type {Term} */ term) => term.z != null) && {
      label: "z",
      cell: (/** @type {Term} */ term) => fixed(term.z, 2),
    },
  ].filter((column) => !!column);
}

/**
 * @param {any} report
 * @param {Term[] | null} unadjusted
 */
export function coefficientTable(report, unadjusted) {
  /** @type {Term[]} */
  const terms = report.terms;
  const columns = columnsOf(report, unadjusted);
  const references = new Map(report.references.map((/** @type {any} */ each) => [each.column, each]));
  /**
   * The cells of a level or a term that has no estimate.
   * @param {string} why
   * @param {Parameters<typeof tally>[0]} level
   */
  const instead = (why, level) =>
    html`<td class="muted">${why}</td>${columns.slice(1).map(({ cell }) => html`<td>${cell === tally ? tally(level) : ""}</td>`)}`;

  const rows = terms.map((term, index) => {
    const isFirst = term.column !== terms[index - 1]?.column;
    const reference = isFirst && references.get(term.column);
    const mark = term.separates && report.separation === "quasi" ? " †" : "";
    const cells = () =>
      columns.map(
        ({ cell, lead }) =>
          html`<td class=${lead && (term.interval || !term.separates) ? "lead" : ""}>${cell(term)}</td>`,
      );
    return html`${
      reference
        ? html`<tr class="first"><th scope="row">${reference.column} = ${reference.level}</th>${instead("reference", reference)}</tr>`
        : nothing
    }<tr class=${isFirst && !reference ? "first" : ""}><th scope="row">${term.name}${mark}</th>${term.odds ? cells() : instead("redundant", term)}</tr>`;
  });
  return html`<div class="scroll" role="group" aria-label="Coefficients" tabindex="0">
    <table class="coefficients">
      <caption>Coefficients</caption>
      <thead><tr>
        <th scope="col">Term</th>
        ${columns.map(({ label, help }) => html`<th scope="col">${explained(label, help)}</th>`)}
      </tr></thead>
      <tbody>${rows}</tbody>
    </table>
  </div>`;
}

/** @param {[name: string, usual: number]} number */
function perBox([name, usual]) {
  /** @param {string} text */
  const accept = (text) => {
    const units = typedNumber(text);
    if (text && !(units > 0 && units < Infinity)) return "Type a number above 0.";
    return change({ per: { [name]: text ? String(units) : null } });
  };
  const box = textBox(`${name}: odds ratio per`, store.settings.per?.[name] ?? "", accept, String(usual));
  return field(name, box);
}

/** @param {any} shown the answer to "table", if there is one */
export function options(shown) {
  const content = () => {
    return html`<div class="fields wide">
        ${control("l2")}${control(store.settings.l2 ? "standardise" : "intervals")}${control("unadjusted")}
      </div>
      ${
        shown?.numbers.length
          ? html`<fieldset>
              <legend>Give each number's odds ratio per this many units</legend>
              <div class="fields">${shown.numbers.map(perBox)}</div>
            </fieldset>`
          : nothing
      }`;
  };
  const title = html`Options <span class="muted">intervals, L2 penalty, unadjusted odds ratios, units</span>`;
  return html`<div class="no-print">${fold("options", title, content)}</div>`;
}
