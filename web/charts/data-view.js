/** The points, with the S-curve over one predictor or the probability field and boundary over two. */

import * as Plot from "@observablehq/plot";
import { contours } from "d3-contour";
import { brief, count, percent, precise } from "../lib/format.js";
import { classLegend } from "./legend.js";
import { circle, clip, fitted, line, triangle } from "./marks.js";
import { colour } from "./theme.js";

/** @import { Chart, Scales } from "./frame.js" */
/** @import { LegendItem } from "./legend.js" */
/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {{name: string, levels: string[] | null, low: number, high: number, positions: number[]}} Axis */

const FIELD_OPACITY = 0.42;
const MOST_HELD_NAMED = 3;
const field = document.createElement("canvas");

/** @param {any} picture */
const isFlat = (picture) => !picture.grid_scores.some(Boolean);

/**
 * @param {Axis} axis
 * @param {number} pixels
 * @param {boolean} isAcross
 * @returns {Plot.ScaleOptions}
 */
function scale({ name, levels, low, high }, pixels, isAcross) {
  const label = fitted(name, pixels);
  if (!levels)
    return { label, domain: [low, high], ticks: pixels / 70, tickFormat: (value) => brief(value, 6) };
  const every = Math.ceil(levels.length / (pixels / (isAcross ? 50 : 18)));
  const room = isAcross ? (pixels * every) / levels.length : 70;
  const ticks = levels.map((_, index) => index).filter((index) => index % every === 0);
  return { label, domain: [low, high], ticks, tickFormat: (index) => fitted(levels[index], room) };
}

/**
 * @param {Context} context
 * @param {Scales} scales
 * @param {any} picture
 * @param {number} nodes
 */
function paintField(context, { left, right, top, bottom }, { grid_probabilities, grid_scores }, nodes) {
  const [positive, negative] = ["positive", "negative"].map((tone) =>
    [1, 3, 5].map((at) => Number.parseInt(colour(tone).slice(at, at + 2), 16)),
  );
  const image = new ImageData(nodes, nodes);
  grid_probabilities.forEach((/** @type {number} */ p, /** @type {number} */ node) => {
    image.data.set(p > 0.5 ? positive : negative, 4 * node);
    image.data[4 * node + 3] = 255 * FIELD_OPACITY * Math.abs(2 * p - 1);
  });
  if (field.width !== nodes) field.width = field.height = nodes;
  field.getContext("2d")?.putImageData(image, 0, 0);

  // In the grid's own units, node i is at i + ½.
  const [across, up] = [(right - left) / (nodes - 1), (bottom - top) / (nodes - 1)];
  context.save();
  context.transform(across, 0, 0, -up, left - across / 2, bottom + up / 2);
  context.drawImage(field, 0, 0);
  context.restore();
  for (const ring of contours().size([nodes, nodes]).contour(grid_scores, 0).coordinates.flat()) {
    line(
      context,
      ring.map(([i, j]) => [
        left + across * (beyond(i, nodes) - 0.5),
        bottom - up * (beyond(j, nodes) - 0.5),
      ]),
      "ink",
      2,
    );
  }
}

/**
 * A contour closes itself along the grid's rim. Moving that part a little further out hides it.
 * @param {number} place
 * @param {number} nodes
 */
const beyond = (place, nodes) => (place === 0 ? -0.5 : place === nodes ? nodes + 0.5 : place);

/**
 * @param {Context} context
 * @param {Scales} scales
 * @param {any} picture
 */
function paintCurve(context, { left, right, y }, { grid_probabilities: curve }) {
  const gap = (right - left) / (curve.length - 1);
  line(
    context,
    Array.from(curve, (p, node) => [left + gap * node, y(p)]),
    "ink",
  );
}

/**
 * Return where each point is drawn, in pixels.
 * @param {any} scene
 * @param {Scales} scales
 * @returns {[number, number][]}
 */
export const placed = ({ axes: [across, up], labels }, { x, y }) =>
  Array.from(labels, (label, index) => [x(across.positions[index]), y(up ? up.positions[index] : label)]);

/**
 * @param {Context} context
 * @param {Scales} scales
 * @param {any} scene
 * @param {any} frame
 */
function paintPoints(context, scales, scene, { picture }) {
  const { labels, counts, trained } = scene;
  const size = labels.length > 400 ? 2.4 : labels.length > 30 ? 3.6 : 5.5;
  const most = counts && Math.max(...counts);
  const points = placed(scene, scales);
  /** @type {(shape: typeof circle, isWanted: (index: number) => boolean, extra?: number) => void} */
  const trace = (shape, isWanted, extra = 0) => {
    context.beginPath();
    points.forEach(([x, y], index) => {
      if (isWanted(index))
        shape(context, x, y, extra + (counts ? 2 + 7 * Math.sqrt(counts[index] / most) : size));
    });
  };
  for (const [label, tone] of ["negative", "positive"].entries()) {
    const shape = label ? triangle : circle;
    Object.assign(context, { fillStyle: colour(tone), strokeStyle: colour(tone), lineWidth: 1.4 });
    trace(shape, (index) => labels[index] === label && index < trained);
    context.fill();
    trace(shape, (index) => labels[index] === label && index >= trained);
    context.stroke();
  }
  // With zero weights every point is on the boundary, and rings would only be noise.
  if (isFlat(picture)) return;
  trace(circle, (index) => picture.wrong[index], 0.5 + 0.7 * size);
  Object.assign(context, { strokeStyle: colour("ink"), lineWidth: labels.length > 400 ? 0.6 : 1.1 });
  context.stroke();
}

/**
 * @param {any} scene
 * @param {any} frame
 */
function summary({ axes, typical, labels, total }, { accuracy, picture }) {
  const held = typical.filter(
    (/** @type {Axis} */ { name }) => !axes.some((/** @type {Axis} */ a) => a.name === name),
  );
  const named = held.slice(0, MOST_HELD_NAMED).map((/** @type {any} */ each) => {
    return `${each.name} = ${each.level ?? brief(each.value)}`;
  });
  const rest =
    held.length > named.length
      ? `, and ${held.length - named.length} more at their mean or commonest level`
      : "";
  return [
    isFlat(picture)
      ? "Every probability is 0.5."
      : `${percent(accuracy)} of the training rows are classed correctly.`,
    held.length && `Shaded for ${named.join(", ")}${rest}.`,
    labels.length < total && `A sample of ${count(labels.length)} of ${count(total)} rows is drawn.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {any} scene
 * @param {any} frame
 * @param {{positive: string, negative: string}} classes
 * @returns {Chart}
 */
export function dataView(scene, frame, classes) {
  /** @type {Axis[]} */
  const [across, up] = scene.axes;
  /** @type {LegendItem[]} */
  const legend = [...classLegend(classes), { label: "wrong", colour: "ink", shape: "ring" }];
  legend.push({ label: up ? "p = 0.5" : "model", colour: "ink", shape: "line" });
  if (scene.trained < scene.labels.length)
    legend.push({ label: "hollow: held out", colour: "positive", shape: "hollow" });
  const probability = `probability of ${classes.positive}`;
  return {
    title: "Data and model",
    help: up
      ? `The shading is the model's ${probability}: the deeper, the surer. On the line it is 0.5. Ringed points are classed wrongly, judged on all their predictors.`
      : `The curve is the model's ${probability}. Each point sits at 0 or 1 by its true class. Ringed points are classed wrongly.`,
    summary: summary(scene, frame),
    legend,
    key: [JSON.stringify(scene.axes, (name, value) => (name === "positions" ? null : value)), probability],
    plot: ({ width, height }) => ({
      marginLeft: up?.levels ? 80 : 48,
      x: scale(across, width - 64, true),
      y: up
        ? scale(up, height - 66, false)
        : { label: fitted(probability, width), domain: [-0.07, 1.07], ticks: 4 },
      marks: [
        Plot.frame({ stroke: "var(--line)" }),
        up ? null : Plot.ruleY([0.5], { stroke: "var(--edge)", strokeDasharray: "3 4" }),
      ],
    }),
    paint(context, scales) {
      clip(context, scales);
      if (!up) paintCurve(context, scales, frame.picture);
      else if (!isFlat(frame.picture)) paintField(context, scales, frame.picture, scene.nodes);
      paintPoints(context, scales, scene, frame);
    },
    table: () => ({
      columns: [
        "Point",
        ...scene.axes.map((/** @type {Axis} */ axis) => axis.name),
        "Class",
        "Probability",
        "Classed",
      ],
      rows: Array.from(scene.labels, (label, index) => [
        index + 1,
        ...scene.axes.map((/** @type {Axis} */ { levels, positions }) =>
          levels ? levels[Math.round(positions[index])] : brief(positions[index], 6),
        ),
        label ? classes.positive : classes.negative,
        precise(frame.picture.probabilities[index]),
        frame.picture.wrong[index] ? "wrongly" : "correctly",
      ]),
    }),
  };
}
