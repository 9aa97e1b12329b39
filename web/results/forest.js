/** The forest plot: each term's odds ratio and interval, on a log scale. */

import * as Plot from "@observablehq/plot";
import { brief } from "../lib/format.js";
import { interval, perUnits, ratio, shortened } from "./format.js";

/** @import { Chart } from "../charts/frame.js" */
/** @import { Term } from "./format.js" */

/** An interval that reaches past this ratio, or its inverse, ends in an arrow. */
const FARTHEST = 1000;
/** The ticks above 1, from the finest choice to the coarsest. */
const LADDERS = [
  [1.25, 2],
  [2, 5, 10, 20, 50],
  [2, 4],
  [5, 25],
  [10, 100, 1000],
  [100, 10_000],
];
const INK = "var(--accent)";

/** @param {number | null | undefined} value null for infinity */
const within = (value) => Math.min(Math.max(value ?? Infinity, 1 / FARTHEST), FARTHEST);

/** @param {Term} term */
const label = (term) => [term.name, perUnits(term)].filter(Boolean).join(", ");

/**
 * @param {number} low
 * @param {number} high
 * @param {number} most
 */
function ticks(low, high, most) {
  const ladders = LADDERS.filter((ladder) => Math.max(high, 1 / low) <= 2 * Math.max(...ladder)).map(
    (ladder) =>
      [1, ...ladder, ...ladder.map((tick) => 1 / tick)].filter((tick) => tick >= low && tick <= high),
  );
  return ladders.find((ladder) => ladder.length <= most) ?? [1];
}

/**
 * @param {Term[]} terms those to draw, each with an odds ratio
 * @param {string} event
 * @param {unknown[]} key
 * @returns {Chart}
 */
export function forestChart(terms, event, key) {
  const hasIntervals = terms.some((term) => term.interval);
  const rows = terms.map(({ odds, interval: method, separates }, y) => ({
    y,
    x: within(odds?.ratio),
    // Without its interval, a term that separates would look like the most precise of all.
    fill: separates && !method ? "var(--card)" : INK,
    x1: within(method ? odds?.lower : odds?.ratio),
    x2: within(method ? odds?.upper : odds?.ratio),
  }));
  const low = Math.min(0.8, ...rows.map((row) => row.x1));
  const high = Math.max(1.25, ...rows.map((row) => row.x2));
  const cut = rows.flatMap(({ y, x1, x2 }) => [
    ...(x1 === 1 / FARTHEST ? [{ y, x: x1, turn: -90 }] : []),
    ...(x2 === FARTHEST ? [{ y, x: x2, turn: 90 }] : []),
  ]);
  return {
    title: "Odds ratios",
    summary: `Right of 1, the odds of ${event} are higher; left of it, lower.${hasIntervals ? " Lines are 95% intervals." : ""}${cut.length ? " An arrow goes off the scale." : ""}${rows.some(({ fill }) => fill !== INK) ? " A hollow square is very uncertain, and has no interval yet." : ""}`,
    key,
    height: Math.max(130, 56 + Math.min(36 * terms.length, Math.max(360, 17 * terms.length))),
    table: () => ({
      columns: ["Term", "Odds ratio", "95% interval"],
      rows: terms.map((term) => [label(term), ratio(term), interval(term)]),
    }),
    plot: ({ width }) => {
      const names = terms.map((term) => shortened(label(term), Math.floor((0.5 * width) / 6.6)));
      const marginLeft = 14 + 6.6 * Math.max(...names.map((name) => name.length));
      return {
        marginTop: 6,
        marginLeft,
        x: {
          type: "log",
          label: "Odds ratio",
          labelAnchor: "center",
          labelArrow: false,
          domain: [low, high],
          inset: 10,
          grid: true,
          ticks: ticks(low, high, (width - marginLeft) / 38),
          tickFormat: (tick) => brief(tick),
        },
        y: {
          type: "point",
          label: null,
          domain: rows.map(({ y }) => y),
          tickSize: 0,
          tickFormat: (y) => names[y],
        },
        marks: [
          Plot.ruleX([1], { stroke: "var(--edge)" }),
          Plot.ruleY(rows, { y: "y", x1: "x1", x2: "x2", stroke: INK, strokeWidth: 2 }),
          Plot.dot(cut, { x: "x", y: "y", symbol: "triangle", rotate: "turn", r: 4, fill: INK }),
          Plot.dot(
            rows.filter(({ x }) => x > 1 / FARTHEST && x < FARTHEST),
            { x: "x", y: "y", symbol: "square", r: 4.5, fill: "fill", stroke: INK },
          ),
        ],
      };
    },
  };
}
