/** The loss at each step, over the optimum as a floor, beside any pinned runs. */

import * as Plot from "@observablehq/plot";
import { brief, count, precise } from "../lib/format.js";
import { thinned } from "./frame.js";
import { SWATCHES } from "./legend.js";
import { clip, dot, line } from "./marks.js";

/** @import { Chart } from "./frame.js" */
/** @import { LegendItem } from "./legend.js" */
/** @typedef {LegendItem & {steps: number[], values: number[]}} Series */

/** Below this share of the first loss, a gap is rounding error. */
const SMALLEST_GAP = 1e-15;

/** @type {Pick<LegendItem, "colour" | "shape">[]} */
export const PIN_STYLES = [
  { colour: "ink", shape: "line" },
  { colour: "warning", shape: "dash-dot" },
  { colour: "error", shape: "dotted" },
];

/**
 * @param {any} snapshot
 * @param {any} frame
 * @param {{gap: boolean, summed: boolean, label: string, pins: {label: string, history: any, place: number}[]}} options
 * @returns {Chart}
 */
export function lossChart({ history, best }, frame, { gap, summed, label, pins }) {
  const isGap = gap && history.gaps !== null;
  const least = SMALLEST_GAP * history.losses[0];
  /** @param {any} run */
  const valuesOf = (run) => (isGap ? (run.gaps ?? []) : run.losses);
  /** @type {Series[]} */
  const live = [{ label, colour: "accent", shape: "line", steps: history.steps, values: valuesOf(history) }];
  if (history.held_out_losses.length && !isGap) {
    live.push({
      label: "held out",
      colour: "second",
      shape: "dashed",
      steps: history.steps,
      values: history.held_out_losses,
    });
  }
  /** @type {Series[]} */
  const pinned = pins.map((pin) => ({
    ...PIN_STYLES[pin.place],
    label: pin.label,
    steps: pin.history.steps,
    values: valuesOf(pin.history),
  }));
  /** @param {number} value */
  const drawn = (value) => (isGap ? Math.max(value, least) : value);
  const floor = best && !isGap ? [best.loss] : [];
  /** @type {LegendItem[]} */
  const floorLegend = floor.map(() => ({
    label: best.weights ? "optimum" : "never reached",
    colour: "edge",
    shape: "dotted",
  }));

  /** @type {Chart["plot"]} */
  const plot = ({ width, height }) => {
    const all = [
      ...floor,
      ...[...live, ...pinned].flatMap((series) => Array.from(series.values, drawn)),
    ].filter(Number.isFinite);
    const [low, high] = [Math.min(...all), Math.max(...all)];
    const margin = 0.06 * (high - low || high || 1);
    const length = Math.max(history.length, ...pins.map((pin) => pin.history.length));
    /** @type {(series: Series, strokeOpacity: number) => Plot.Markish} */
    const curve = ({ steps, values, colour, shape }, strokeOpacity) =>
      Plot.line(values, {
        x: (_, index) => steps[index],
        y: drawn,
        stroke: `var(--${colour})`,
        strokeDasharray: SWATCHES[shape].dash,
        strokeOpacity,
      });
    return {
      marginLeft: high < 1e4 ? 52 : 66,
      marginRight: 22,
      x: { label: "step", domain: [0, length], ticks: Math.min(width / 90, length), tickFormat: count },
      y: {
        label: isGap ? "loss above the optimum" : `${summed ? "summed" : "mean"} loss`,
        type: isGap ? "log" : "linear",
        domain: isGap ? [low / 2, high * 2] : [Math.max(low - margin, 0), high + margin],
        grid: true,
        ticks: height / 60,
        tickFormat: isGap ? "~e" : (value) => (value >= 1e5 ? value.toExponential(1) : brief(value, 5)),
      },
      marks: [
        Plot.ruleY(floor, { stroke: "var(--edge)", strokeDasharray: "2 3", strokeWidth: 2 }),
        ...pinned.map((series) => curve(series, 1)),
        ...live.map((series) => curve(series, 0.3)),
      ],
    };
  };

  const now = [isGap ? frame.gap : frame.loss, frame.held_out_loss];
  const heldOut =
    frame.held_out_loss === null ? "" : `, and ${precise(frame.held_out_loss)} on held-out rows`;
  return {
    title: "Loss",
    help: "The cross-entropy: how surprised the model is by the true classes. Training lowers it, and the optimum is the least it can be.",
    summary: `${precise(frame.loss)} at step ${count(frame.step)}${heldOut}. It began at ${precise(history.losses[0])}. ${
      best
        ? best.weights
          ? `The optimum is ${precise(best.loss)}.`
          : `It can only approach ${brief(best.loss, 4)}.`
        : ""
    }`,
    legend: [...live, ...pinned, ...floorLegend],
    key: [history, isGap, ...pins.map((pin) => pin.history)],
    plot,
    paint(context, scales) {
      clip(context, scales, 8);
      live.forEach(({ steps, values, colour, shape }, which) => {
        /** @type {[number, number][]} */
        const points = [];
        for (let i = 0; steps[i] < frame.step; i++)
          points.push([scales.x(steps[i]), scales.y(drawn(values[i]))]);
        points.push([scales.x(frame.step), scales.y(drawn(now[which]))]);
        line(context, points, colour, 2.5, shape === "dashed" ? [6, 4] : []);
        dot(context, points[points.length - 1], colour);
      });
    },
    table() {
      const rows = Array.from(history.steps, (step, index) => [
        count(step),
        ...live.map(({ values }) => precise(values[index])),
        ...pinned.map(({ steps, values }) => precise(values[steps.indexOf(step)])),
      ]);
      return {
        columns: ["Step", ...[...live, ...pinned].map((series) => series.label)],
        rows: thinned(rows),
      };
    },
  };
}
