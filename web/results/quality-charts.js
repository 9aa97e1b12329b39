/** ROC, precision-recall and calibration, each with one line for in-sample and one for cross-validated scores. */

import * as Plot from "@observablehq/plot";
import { brief, count, fixed } from "../lib/format.js";

/** @import { Chart } from "../charts/frame.js" */
/**
 * @typedef {object} Series
 * @property {string} label
 * @property {string} colour
 * @property {boolean} dashed
 * @property {any} quality Python's answer
 * @property {number} stop the threshold's place in `quality.confusion`
 */

/** @param {string} label */
const axis = (label) => ({
  label,
  domain: [0, 1],
  ticks: 5,
  grid: true,
  tickFormat: (/** @type {number} */ v) => brief(v),
});

/** @param {Series} series */
const paint = ({ colour }) => `var(--${colour})`;

/** @param {Series} series */
const stroke = (series) => ({
  stroke: paint(series),
  strokeWidth: 2,
  strokeDasharray: series.dashed ? "6 4" : undefined,
});

/** @param {Series[]} all */
const legendOf = (all) =>
  all.map(({ label, colour, dashed }) => ({
    label,
    colour,
    shape: /** @type {"dashed" | "line"} */ (dashed ? "dashed" : "line"),
  }));

/**
 * @param {Series[]} all
 * @param {string} key
 */
const compared = (all, key) =>
  all.map((each) => `${fixed(each.quality[key], 3)} ${each.label.toLowerCase()}`).join(", ");

/** @param {number} to */
const diagonal = (to) => Plot.link([to], { x1: 0, y1: 0, x2: to, y2: to, stroke: "var(--edge)" });

/**
 * A curve traced by the threshold, with a dot at the present one.
 * @param {Series[]} all
 * @param {[string, string]} labels of x and y
 * @param {(counts: any, at: number) => [number, number]} point
 * @param {Plot.Markish} chance the line of a model that knows nothing
 * @param {Plot.Curve} [curve]
 */
function traced(all, labels, point, chance, curve) {
  /** @param {Series} series */
  const points = ({ quality }) => Array.from(quality.curve.threshold, (_, at) => point(quality.curve, at));
  return {
    key: all.flatMap((each) => [each.quality, each.stop]),
    legend: [
      ...legendOf(all),
      { label: "Threshold", colour: "muted", shape: /** @type {const} */ ("circle") },
    ],
    table: () => ({
      columns: ["Scores", "Threshold", ...labels],
      rows: all.flatMap((each) =>
        points(each).map((xy, at) => [
          each.label,
          ...[each.quality.curve.threshold[at], ...xy].map((v) => fixed(v)),
        ]),
      ),
    }),
    plot: () => ({
      x: axis(labels[0]),
      y: axis(labels[1]),
      marks: [
        chance,
        all.map((each) => Plot.line(points(each), { ...stroke(each), curve })),
        all.map((each) =>
          Plot.dot([point(each.quality.confusion, each.stop)], {
            r: 5,
            fill: paint(each),
            stroke: "var(--card)",
          }),
        ),
      ],
    }),
  };
}

/**
 * @param {Series[]} all
 * @returns {Chart}
 */
export const rocChart = (all) => ({
  title: "ROC curve",
  help: "The events found against the false alarms raised, as the threshold falls. The diagonal is guessing.",
  summary: `AUC ${compared(all, "auc")}.`,
  ...traced(
    all,
    ["1 − specificity", "Sensitivity"],
    (c, at) => [1 - c.specificity[at], c.sensitivity[at]],
    diagonal(1),
  ),
});

/**
 * @param {Series[]} all
 * @param {number} share of the cases that are events
 * @returns {Chart}
 */
export const precisionChart = (all, share) => ({
  title: "Precision and recall",
  help: "How many of the cases called positive are events, as more of the events are found. The flat line is guessing.",
  summary: `Average precision ${compared(all, "average_precision")}.`,
  ...traced(
    all,
    ["Recall (sensitivity)", "Precision"],
    (c, at) => [c.sensitivity[at], c.precision[at]],
    Plot.ruleY([share], { stroke: "var(--edge)" }),
    "step-before",
  ),
});

/**
 * @param {Series[]} all
 * @returns {Chart}
 */
export function calibrationChart(all) {
  const last = all[all.length - 1];
  const reach = Math.max(...all.flatMap(({ quality: { calibration: c } }) => [...c.upper, ...c.predicted]));
  const top = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5].find((each) => each >= reach) ?? 1;
  const { predicted, lower, upper } = last.quality.calibration;
  return {
    title: "Calibration",
    help: "Cases are grouped by their predicted probability. On the diagonal, events are as common as predicted.",
    summary: `Groups of about equal size. Bars are 95% intervals for the ${last.label.toLowerCase()} shares.`,
    key: all.map((each) => each.quality),
    legend: legendOf(all),
    table: () => ({
      columns: ["Scores", "Cases", "Predicted", "Observed"],
      rows: all.flatMap(({ label, quality: { calibration: c } }) =>
        Array.from(c.cases, (cases, at) => [
          label,
          count(cases),
          fixed(c.predicted[at]),
          fixed(c.observed[at]),
        ]),
      ),
    }),
    plot: () => ({
      x: { ...axis("Predicted probability"), domain: [0, top] },
      y: { ...axis("Observed share"), domain: [0, top] },
      marks: [
        diagonal(top),
        Plot.ruleX(predicted, { y1: lower, y2: upper, stroke: paint(last), strokeOpacity: 0.6 }),
        all.map((each) => {
          const { predicted: x, observed: y } = each.quality.calibration;
          return [Plot.line(x, { x, y, ...stroke(each) }), Plot.dot(x, { x, y, r: 3, fill: paint(each) })];
        }),
      ],
    }),
  };
}
