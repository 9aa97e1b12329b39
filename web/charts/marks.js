/** Drawing on a chart's canvas. Coordinates are pixels. */

import { colour } from "./theme.js";

/** @import { Scales } from "./frame.js" */
/** @typedef {CanvasRenderingContext2D} Context */

/** A canvas gives up on a path that goes much further than this. */
const FAR = 1e6;
/** @type {(point: [number, number]) => [number, number]} */
const near = ([x, y]) => {
  const shrink = Math.min(FAR / Math.hypot(x, y), 1);
  return [x * shrink, y * shrink];
};

/**
 * Keep what follows within the plotting area and a few pixels round it.
 * @param {Context} context
 * @param {Scales} scales
 */
export function clip(context, { left, right, top, bottom }, slack = 0) {
  context.beginPath();
  context.rect(left - slack, top - slack, right - left + 2 * slack, bottom - top + 2 * slack);
  context.clip();
}

/**
 * @param {Context} context
 * @param {[number, number][]} points
 * @param {string} tone the name of a colour
 */
export function line(context, points, tone, width = 2.5, dash = /** @type {number[]} */ ([])) {
  context.beginPath();
  for (const point of points) context.lineTo(...near(point));
  Object.assign(context, { strokeStyle: colour(tone), lineWidth: width, lineJoin: "round" });
  context.setLineDash(dash);
  context.stroke();
  context.setLineDash([]);
}

/**
 * Add a circle to the current path.
 * @type {(context: Context, x: number, y: number, radius: number) => void}
 */
export function circle(context, x, y, radius) {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * Add a triangle that looks as large as that circle.
 * @type {typeof circle}
 */
export function triangle(context, x, y, radius) {
  context.moveTo(x, y - 1.35 * radius);
  context.lineTo(x + 1.2 * radius, y + 0.75 * radius);
  context.lineTo(x - 1.2 * radius, y + 0.75 * radius);
  context.closePath();
}

/**
 * A dot that marks the present step.
 * @type {(context: Context, point: [number, number], tone: string) => void}
 */
export function dot(context, point, tone) {
  context.beginPath();
  circle(context, ...near(point), 5.5);
  Object.assign(context, { fillStyle: colour(tone), strokeStyle: colour("card"), lineWidth: 2 });
  context.fill();
  context.stroke();
}

/** @type {(context: Context, from: [number, number], angle: number, length: number, tone: string) => void} */
export function arrow(context, from, angle, length, tone) {
  /** @type {(start: [number, number], turn: number, by: number) => [number, number]} */
  const go = ([x, y], turn, by) => [x + by * Math.cos(angle + turn), y + by * Math.sin(angle + turn)];
  const tip = go(from, 0, length);
  line(context, [from, tip], tone, 2);
  line(context, [go(tip, 2.65, 8), tip, go(tip, -2.65, 8)], tone, 2);
}

/**
 * Shorten a name so that it fits along an axis.
 * @param {string} name
 * @param {number} pixels
 */
export function fitted(name, pixels) {
  const most = Math.max(Math.floor(pixels / 7), 4);
  return name.length > most ? `${name.slice(0, most - 1)}…` : name;
}
