/** The statistics of the whole model, and the test of each predictor. */

import { html, nothing } from "lit";
import { brief, count, fixed } from "../lib/format.js";
import { fold, table } from "../panels/parts.js";
import { Answer } from "./answer.js";
import { pValue } from "./format.js";
import { explained, figures } from "./parts.js";

const tests = new Answer("tests", "Testing each predictor");

/** Each one's key in the report, name, decimals and explanation. */
const STATISTICS = /** @type {const} */ ([
  [
    "log_likelihood",
    "Log-likelihood",
    2,
    "The log of the probability that the model gives to the outcomes seen.",
  ],
  ["deviance", "Deviance", 2, "Twice the log-likelihood lost against a perfect fit. Lower is better."],
  ["null_deviance", "Null deviance", 2, "The deviance of the model with the intercept alone."],
  ["aic", "AIC", 2, "Compares models of the same rows, charging 2 for each term. Lower is better."],
  ["bic", "BIC", 2, "Like AIC, but charges the log of the number of rows for each term."],
  ["mcfadden", "McFadden's R²", 3, "The share of the intercept's log loss that the predictors remove."],
  ["nagelkerke", "Nagelkerke's R²", 3, "The gain in likelihood for each case, scaled to run from 0 to 1."],
  ["tjur", "Tjur's R²", 3, "The mean probability given to events minus that given to the other cases."],
]);

/** @param {any} report */
export function modelFigures(report) {
  const known = STATISTICS.filter(([key]) => report[key] !== null);
  const p = pValue(report.p).replace(/^\d/, "= $&");
  return html`${figures(known.map(([key, label, decimals, help]) => ({ label, help, value: fixed(report[key], decimals) })))}
    ${
      report.p === null
        ? nothing
        : html`<p>Against the intercept alone: χ² = ${fixed(report.chi_squared, 2)} on ${count(report.df)} df, p ${p}.</p>`
    }`;
}

/** @param {any} report */
function testTable(report) {
  /** @type {any[] | null} */
  const found = tests.need();
  if (!found) return tests.status();
  const rows = found.map((test) => [
    test.predictor,
    fixed(test.statistic, 2),
    count(test.df),
    pValue(test.p),
    test.vif >= 100 ? brief(test.vif) : fixed(test.vif, 2),
  ]);
  const columns = [
    "Predictor",
    explained("χ²", "How much the deviance rises when every term that holds this predictor is removed."),
    "df",
    "p",
    explained(
      "VIF",
      "How many times the other predictors inflate this one's variance. Above 5 or 10 they overlap badly.",
    ),
  ];
  const kind = report.method === "firth" ? "Penalised likelihood-ratio" : "Likelihood-ratio";
  const isGeneralised = found.some((test) => test.terms > 1);
  return html`${table(`${kind} test of each predictor`, { columns, rows }, { captionShown: true })}
    ${isGeneralised ? html`<p class="muted">A predictor with several terms has the generalised VIF, which grows with their number.</p>` : nothing}`;
}

/**
 * @param {any} report
 * @param {boolean} hasData
 */
export const statistics = (report, hasData) =>
  fold(
    "statistics",
    html`Model statistics <span class="muted">deviance, AIC, R², a test of each predictor</span>`,
    () => html`${modelFigures(report)}${hasData && report.method !== "l2" ? testTable(report) : nothing}`,
  );
