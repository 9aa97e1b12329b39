/** Legends, and the two classes' shapes: the positive class is a triangle and the other a circle. */

import { html } from "lit";

/** @typedef {keyof typeof SWATCHES} Shape */
/** @typedef {{label: string, colour: string, shape: Shape}} LegendItem `colour` names a variable, such as "positive" */

/** Each shape as a path in a 20 × 12 box, and how it is drawn. */
export const SWATCHES = {
  circle: { d: "M5.5 6a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0", filled: true, dash: "none" },
  triangle: { d: "M10 1l5.5 10h-11z", filled: true, dash: "none" },
  hollow: { d: "M10 2l5 9H5z", filled: false, dash: "none" },
  square: { d: "M5 1h10v10H5z", filled: true, dash: "none" },
  ring: { d: "M5 6a5 5 0 1 0 10 0a5 5 0 1 0-10 0", filled: false, dash: "none" },
  cross: { d: "M6 2l8 8M14 2l-8 8", filled: false, dash: "none" },
  arrow: { d: "M1 6h17M13 2l5 4-5 4", filled: false, dash: "none" },
  line: { d: "M1 6h18", filled: false, dash: "none" },
  dashed: { d: "M1 6h18", filled: false, dash: "6 4" },
  dotted: { d: "M1 6h18", filled: false, dash: "2 3" },
  "dash-dot": { d: "M1 6h18", filled: false, dash: "8 3 2 3" },
};

/** @param {LegendItem} item */
export function swatchAttributes({ colour, shape }) {
  const { d, filled, dash } = SWATCHES[shape];
  const paint = `var(--${colour})`;
  return { d, fill: filled ? paint : "none", stroke: filled ? "none" : paint, "stroke-dasharray": dash };
}

/** @param {LegendItem[]} items */
export const legend = (items) =>
  html`<div class="legend">
    ${items.map((item) => {
      const a = swatchAttributes(item);
      return html`<span><svg viewBox="0 0 20 12" aria-hidden="true">
        <path d=${a.d} fill=${a.fill} stroke=${a.stroke} stroke-dasharray=${a["stroke-dasharray"]} stroke-width="2" />
      </svg>${item.label}</span>`;
    })}
  </div>`;

/**
 * @param {{positive: string, negative: string}} classes
 * @returns {LegendItem[]}
 */
export const classLegend = ({ positive, negative }) => [
  { label: positive, colour: "positive", shape: "triangle" },
  { label: negative, colour: "negative", shape: "circle" },
];
