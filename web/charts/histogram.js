/** How the model's probabilities are spread, for each true class: positives above the line, negatives below. */

import * as Plot from "@observablehq/plot";
import { count, percent } from "../lib/format.js";
import { colour } from "./theme.js";

/** @import { Chart } from "./frame.js" */

/**
 * @param {any} frame
 * @param {{positive: string, negative: string}} classes
 * @returns {Chart}
 */
export function histogramChart({ histogram, mean_probabilities: means }, classes) {
  const bins = histogram.length / 2;
  const [negatives, positives] = [histogram.slice(0, bins), histogram.slice(bins)];
  // The axis moves in jumps, so that it is still for most of a run.
  const most = 1.5 ** Math.ceil(Math.log(Math.max(...histogram, 2)) / Math.log(1.5));
  return {
    title: "Probabilities by class",
    help: "A good model gives the rows above the line high probabilities, and those below it low ones.",
    summary: `The mean probability is ${percent(means[1])} for ${classes.positive} and ${percent(means[0])} for ${classes.negative}.`,
    legend: [
      { label: `${classes.positive} (above)`, colour: "positive", shape: "triangle" },
      { label: `${classes.negative} (below)`, colour: "negative", shape: "circle" },
    ],
    height: 240,
    key: [most, classes.positive],
    plot: () => ({
      marginLeft: 54,
      x: { label: `probability of ${classes.positive}`, domain: [0, 1], ticks: 5 },
      y: {
        label: "rows",
        domain: [-most, most],
        ticks: 4,
        tickFormat: (n) => count(Math.abs(n)),
        grid: true,
        labelArrow: false,
      },
      marks: [Plot.ruleY([0]), Plot.ruleX([0.5], { stroke: "var(--edge)", strokeDasharray: "3 4" })],
    }),
    paint(context, { x, y }) {
      const width = x(1 / bins) - x(0) - 1.5;
      for (let bin = 0; bin < bins; bin++) {
        context.fillStyle = colour("positive");
        context.fillRect(x(bin / bins) + 0.75, y(0) - 0.5, width, y(positives[bin]) - y(0));
        context.fillStyle = colour("negative");
        context.fillRect(x(bin / bins) + 0.75, y(0) + 1, width, y(-negatives[bin]) - y(0));
      }
    },
    table: () => ({
      columns: ["Probability", classes.positive, classes.negative],
      rows: Array.from(positives, (rows, bin) => [
        `${(bin / bins).toFixed(2)} to ${((bin + 1) / bins).toFixed(2)}`,
        count(rows),
        count(negatives[bin]),
      ]),
    }),
  };
}
