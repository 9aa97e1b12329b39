/** Contours of the loss over two weights, with the path that descent takes across them. */

import * as Plot from "@observablehq/plot";
import { brief, count, precise } from "../lib/format.js";
import { thinned } from "./frame.js";
import { arrow, clip, dot, fitted, line } from "./marks.js";

/** @import { Chart, Size } from "./frame.js" */
/** @typedef {[number, number]} Pair */

const MARGINS = { marginLeft: 48, marginRight: 16, marginTop: 26, marginBottom: 40 };
/** The view follows a path out to this many times the distance from its start to the centre. */
const FURTHEST = 4;

/**
 * @param {ArrayLike<number>} flat
 * @returns {Pair[]}
 */
const pairs = (flat) => Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i], flat[2 * i + 1]]);

/**
 * Return the two axes' ranges. They share one scale, so that a ravine looks like one.
 * @param {Pair} centre
 * @param {Pair[]} path
 * @param {Size} size
 */
function ranges(centre, path, { width, height }) {
  const away = (/** @type {Pair} */ [x, y]) => Math.hypot(x - centre[0], y - centre[1]);
  const reach = away([0, 0]) || 1;
  const limit = FURTHEST * Math.max(reach, away(path[0]));
  const seen = [[0, 0], centre, ...path.filter((point) => away(point) <= limit)];
  const pixels = [
    width - MARGINS.marginLeft - MARGINS.marginRight,
    height - MARGINS.marginTop - MARGINS.marginBottom,
  ];
  /** @type {(points: number[][], pad: number) => number[][]} */
  const around = (points, pad) => {
    const ends = [0, 1].map((axis) =>
      [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis]))),
    );
    const unit = Math.max(...ends.map(([low, high], axis) => (high - low + 2 * pad) / pixels[axis]));
    return ends.map(([low, high], axis) =>
      [-1, 1].map((side) => (low + high + side * unit * pixels[axis]) / 2),
    );
  };
  // The view moves only for a path that leaves it, so that it holds still while the start is dragged.
  const usual = around([[0, 0], centre], 0.55 * reach);
  const fits = seen.every((point) =>
    point.every((value, axis) => value >= usual[axis][0] && value <= usual[axis][1]),
  );
  return fits ? usual : around(seen, 0.25 * reach);
}

/**
 * @param {any} snapshot with its `best.surface`
 * @param {any} frame
 * @param {{standardise?: boolean, bias?: boolean}} settings
 * @returns {Chart}
 */
export function surfaceChart({ best: { surface }, history, terms, plane }, frame, { standardise, bias }) {
  const centre = /** @type {Pair} */ (plane.map((/** @type {number} */ term) => surface.centre[term]));
  const path = pairs(history.path);
  const names = plane.map(
    (/** @type {number} */ term) =>
      `${standardise ? "standardised " : ""}${term ? `weight of ${terms[term]}` : "bias"}`,
  );
  const goal = !bias && plane.includes(0) ? "optimum with a bias" : "optimum";
  const slice = surface.at_optimum
    ? "A slice: the other weights are held at the optimum."
    : "A slice: the other weights are held fixed.";

  /** @type {Chart["plot"]} */
  const plot = (size) => {
    const [across, up] = ranges(centre, path, size);
    const outlines = pairs(surface.outlines);
    const rays = outlines.length / surface.levels.length;
    /** @type {(name: string, domain: number[], pixels: number) => Plot.ScaleOptions} */
    const scale = (name, domain, pixels) => ({
      label: fitted(name, size.width - 20),
      domain,
      ticks: pixels / 80,
      tickFormat: (value) => brief(value, 4),
    });
    return {
      ...MARGINS,
      x: scale(names[0], across, size.width),
      y: scale(names[1], up, size.height),
      marks: [
        Plot.line(outlines, {
          z: (_, index) => Math.floor(index / rays),
          curve: "catmull-rom-closed",
          fill: "var(--second)",
          fillOpacity: 0.04,
          stroke: "var(--second)",
          strokeOpacity: 0.5,
          strokeWidth: 1,
          clip: true,
        }),
        Plot.frame({ stroke: "var(--line)" }),
        Plot.dot(surface.at_optimum ? [centre] : [], {
          symbol: "times",
          stroke: "var(--ink)",
          strokeWidth: 2,
          r: 7,
        }),
      ],
    };
  };

  return {
    title: "Loss surface",
    help: `Each ring joins weights that give the same loss, like a contour on a map. The arrow is minus the gradient: straight downhill. Click to start from somewhere else.${standardise ? " These weights are for the standardised columns." : ""}`,
    summary: [
      `Now at ${brief(frame.position[0])} and ${brief(frame.position[1])}.`,
      terms.length > 2 && slice,
      !surface.at_optimum && "It has no bottom.",
      surface.sample && `Drawn from ${count(surface.sample)} sampled rows.`,
    ]
      .filter(Boolean)
      .join(" "),
    legend: [
      { label: "path", colour: "accent", shape: "line" },
      { label: "downhill", colour: "ink", shape: "arrow" },
      ...(surface.at_optimum ? [/** @type {const} */ ({ label: goal, colour: "ink", shape: "cross" })] : []),
    ],
    key: (size) => [...ranges(centre, path, size).flat(), ...names, ...centre, ...surface.levels],
    plot,
    paint(context, scales) {
      /** @type {(point: ArrayLike<number>) => Pair} */
      const place = (point) => [scales.x(point[0]), scales.y(point[1])];
      const here = place(frame.position);
      clip(context, scales);
      context.globalAlpha = 0.3;
      line(context, path.map(place), "accent", 1.5);
      context.globalAlpha = 1;
      line(
        context,
        [...path.filter((_, index) => history.steps[index] < frame.step).map(place), here],
        "accent",
        2,
      );
      const [across, up] = frame.gradient;
      const length = 56 * Math.min((Math.hypot(across, up) / history.slope) ** 0.3, 1.2);
      if (length > 12) arrow(context, here, Math.atan2(up, -across), length, "ink");
      dot(context, here, "accent");
    },
    table() {
      const rows = path.map((point, i) => [
        count(history.steps[i]),
        ...[...point, history.losses[i]].map((n) => precise(n)),
      ]);
      return {
        columns: ["Step", ...names, "Loss"],
        rows: [
          ...thinned(rows),
          ...(surface.at_optimum ? [[goal, ...centre.map((n) => precise(n)), ""]] : []),
        ],
      };
    },
  };
}
