/** The predicted probability against one predictor, with the others held at typical values. */

import * as Plot from "@observablehq/plot";
import { html } from "lit";
import { frame } from "../charts/frame.js";
import { brief, fixed } from "../lib/format.js";
import { field, select } from "../panels/controls.js";
import { fold } from "../panels/parts.js";
import { update } from "../state/store.js";
import { Answer } from "./answer.js";
import { chance, shortened } from "./format.js";
import { predictors } from "./what-if.js";

/** @import { Chart } from "../charts/frame.js" */
/** @import { Predictor } from "./what-if.js" */

const MOST_LEVELS = 200;
const INK = "var(--accent)";

const curve = new Answer("curve", "Drawing the probability");
let chosen = "";

/**
 * @param {any} found Python's answer
 * @param {string} event
 * @param {boolean} hasOthers
 * @returns {Chart}
 */
function curveChart(found, event, hasOthers) {
  const { predictor, values, probability, lower, upper } = found;
  const isCategory = Array.isArray(values);
  const places = Array.from(probability, (_, at) => at);
  const shown = isCategory ? places.slice(0, MOST_LEVELS) : places;
  const [least, most] = [Math.min(...probability), Math.max(...probability)];
  const scale = {
    label: shortened(`Probability of ${event}`, 48),
    domain: [0, Math.max(...(upper ?? probability)) || 1],
    nice: true,
    grid: true,
    ticks: 5,
    tickFormat: (/** @type {number} */ p) => `${brief(100 * p)}%`,
  };
  /** @type {Chart["plot"]} */
  const byLevel = ({ width }) => {
    const names = shown.map((at) => shortened(values[at], Math.floor((0.4 * width) / 6.6)));
    return {
      marginLeft: 14 + 6.6 * Math.max(...names.map((name) => name.length)),
      marginRight: 24,
      marginTop: 6,
      x: scale,
      y: { type: "point", label: null, domain: shown, tickSize: 0, tickFormat: (at) => names[at] },
      marks: [
        lower && Plot.ruleY(shown, { x1: lower, x2: upper, stroke: INK, strokeWidth: 2 }),
        Plot.dot(shown, { x: probability, y: shown, r: 4.5, fill: INK }),
      ],
    };
  };
  /** @type {Chart["plot"]} */
  const byNumber = () => ({
    x: { label: shortened(predictor, 48), ticks: 5, tickFormat: (value) => brief(value, 10) },
    y: scale,
    marks: [
      lower && Plot.areaY(shown, { x: values, y1: lower, y2: upper, fill: INK, fillOpacity: 0.18 }),
      Plot.line(shown, { x: values, y: probability, stroke: INK, strokeWidth: 2.5 }),
    ],
  });
  return {
    title: `Probability by ${predictor}`,
    summary: [
      `It runs from ${chance(least)} to ${chance(most)}.`,
      hasOthers ? "The other predictors are held at their median or commonest level." : "",
      lower ? `${isCategory ? "Lines are" : "The band is"} Wald's 95% confidence interval.` : "",
      shown.length < places.length ? `The first ${MOST_LEVELS} levels are drawn; the table has all.` : "",
    ].join(" "),
    key: [found],
    height: isCategory ? Math.max(130, 56 + 24 * shown.length) : undefined,
    table: () => ({
      columns: [predictor, "Probability", "Lower", "Upper"],
      rows: places.map((at) => [
        isCategory ? values[at] : brief(values[at], 6),
        ...[probability, lower, upper].map((each) => fixed(each?.[at])),
      ]),
    }),
    plot: isCategory ? byLevel : byNumber,
  };
}

/** @param {Predictor} predictor Marks and codes make poor curves to open on. */
const isContinuous = ({ range }) =>
  range && !(range[0] >= 0 && range[1] <= 3 && range.every(Number.isInteger));

/** @param {string} event */
function content(event) {
  /** @type {Predictor[] | null} */
  const all = predictors.need();
  if (!all) return predictors.status();
  if (!all.length) return html`<p>The model has no predictors.</p>`;
  const { name } = all.find((each) => each.name === chosen) ?? all.find(isContinuous) ?? all[0];
  const found = curve.need({ args: { predictor: name } });
  /** @param {string} value */
  const choose = (value) => {
    chosen = value;
    update();
  };
  const names = all.map((each) => each.name);
  return html`<div class="fields wide no-print">${field("Against", select(names, name, choose, "Plot against"))}</div>
    ${found ? frame(curveChart(found, event, all.length > 1)) : curve.status()}`;
}

/** @param {string} event */
export const probabilityCurve = (event) =>
  fold("curve", html`Probability curve <span class="muted">against any one predictor</span>`, () =>
    content(event),
  );
