/** A learner's losses or probabilities, drawn over the right ones. */

import * as Plot from "@observablehq/plot";
import { brief, counted, fixed } from "../lib/format.js";

/** @import { Chart } from "../charts/frame.js" */
/** @import { Shape } from "../charts/legend.js" */
/** @import { Outcome, Pair } from "./result.js" */

const [RIGHT, YOURS] = ["second", "accent"];
const [RIGHT_PAINT, YOUR_PAINT] = [RIGHT, YOURS].map((name) => `var(--${name})`);

/**
 * @param {Pair} pair
 * @param {Shape} right
 * @param {Shape} yours
 */
const legendOf = (pair, right, yours) => [
  { label: "Right", colour: RIGHT, shape: right },
  ...(pair.yours ? [{ label: "Yours", colour: YOURS, shape: yours }] : []),
];

/**
 * @param {Pair} pair
 * @param {string} heading of the first column
 * @param {(index: number) => unknown} label
 */
export const tableOf = ({ yours, right }, heading, label) => ({
  columns: [heading, ...(yours ? ["Yours"] : []), "Right"],
  rows: Array.from({ length: Math.max(right.length, yours?.length ?? 0) }, (_, index) => [
    label(index),
    ...(yours ? [cell(yours[index])] : []),
    fixed(right[index]),
  ]),
});

/** @param {number | undefined} value A learner needs to see that a number is NaN, so it is no dash here. */
const cell = (value) => (value === undefined || Number.isFinite(value) ? fixed(value) : String(value));

/**
 * @param {Pair} losses
 * @param {string} name
 * @returns {Chart}
 */
function lossChart(losses, name) {
  const { yours, right } = losses;
  /** @param {ArrayLike<number>} values */
  const course = (values) => `from ${cell(values[0])} to ${cell(values[values.length - 1])}`;
  return {
    title: "Loss at each step",
    summary: `${name}: the right loss falls ${course(right)}.${yours?.length ? ` Yours goes ${course(yours)}.` : ""}`,
    key: [losses],
    legend: legendOf(losses, "line", "dashed"),
    table: () => tableOf(losses, "Step", (step) => step),
    plot: () => ({
      x: { label: "Step", ticks: Math.min(right.length - 1, 5), tickFormat: "d" },
      y: { label: "Summed loss", grid: true, nice: true, ticks: 5, tickFormat: (loss) => brief(loss) },
      marks: [
        Plot.lineY(right, { stroke: RIGHT_PAINT, strokeWidth: 3 }),
        Plot.lineY(yours ?? [], {
          stroke: YOUR_PAINT,
          strokeWidth: 5,
          strokeDasharray: "7 7",
          strokeLinecap: "butt",
        }),
      ],
    }),
  };
}

/**
 * @param {Pair} probabilities
 * @param {ArrayLike<number>} scores
 * @param {string} name
 * @returns {Chart}
 */
function probabilityChart(probabilities, scores, name) {
  const { yours, right } = probabilities;
  const gap = yours && Math.max(...Array.from(right, (p, row) => Math.abs(p - yours[row])));
  const gapText = Number.isFinite(gap) ? `differ by at most ${fixed(gap)}` : "are not all finite";
  const x = Array.from(scores);
  const reach = Math.max(2, ...x.map(Math.abs));
  const wide = reach > 100 && { type: /** @type {const} */ ("symlog"), ticks: [-1e4, -100, 0, 100, 1e4] };
  return {
    title: "Probability of each row",
    summary: `${name}: the right probabilities for ${counted(x.length, "row")}.${yours ? ` Yours ${gapText}.` : ""}`,
    key: [probabilities],
    legend: legendOf(probabilities, "ring", "cross"),
    table: () => tableOf(probabilities, "Row", (row) => row),
    plot: () => ({
      inset: 10,
      x: {
        label: "Right score",
        domain: [-reach, reach],
        ticks: 5,
        tickFormat: (score) => brief(score),
        ...wide,
      },
      y: { label: "Probability of label 1", grid: true, ticks: 5, tickFormat: (p) => brief(p) },
      marks: [
        Plot.ruleY([0, 1], { stroke: "var(--line)" }),
        Plot.dotY(right, { x, r: 8, stroke: RIGHT_PAINT, strokeWidth: 2.5 }),
        yours && Plot.dotY(yours, { x, r: 4.5, symbol: "times", stroke: YOUR_PAINT, strokeWidth: 2.5 }),
      ],
    }),
  };
}

/** @param {Outcome} outcome */
export const chartOf = ({ losses, probabilities, scores, name }) =>
  losses
    ? lossChart(losses, name)
    : probabilityChart(/** @type {Pair} */ (probabilities), scores ?? [], name);
