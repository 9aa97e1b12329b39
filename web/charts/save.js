/** A chart as a file that stands alone, with its title, legend and colours. */

import { download } from "../lib/download.js";
import { swatchAttributes } from "./legend.js";
import { colour } from "./theme.js";

/** @import { Chart } from "./frame.js" */

const FONT = "system-ui, sans-serif";
const PAD = 14;

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function element(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.append(...children);
  return node;
}

/**
 * Lay the legend out in rows, and return its nodes and the height at which it ends.
 * @param {Chart} chart
 * @param {number} width
 */
function legendNodes({ legend = [] }, width) {
  const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  ruler.font = `12px ${FONT}`;
  let [x, y] = [0, 24];
  const nodes = legend.map((item) => {
    const length = 40 + ruler.measureText(item.label).width;
    if (x && x + length > width) [x, y] = [0, y + 18];
    const swatch = element("path", { ...swatchAttributes(item), "stroke-width": 2 });
    const label = element("text", { x: 24, y: 10 }, item.label);
    const node = element("g", { transform: `translate(${x} ${y})` }, swatch, label);
    x += length;
    return node;
  });
  return { nodes, end: legend.length ? y + 18 : y };
}

/**
 * @param {Chart} chart
 * @param {SVGSVGElement} plot
 * @param {HTMLCanvasElement} canvas
 */
function compose(chart, plot, canvas) {
  const [width, height] = [plot.width.baseVal.value, plot.height.baseVal.value];
  const { nodes, end } = legendNodes(chart, width);
  const drawing = /** @type {SVGSVGElement} */ (plot.cloneNode(true));
  drawing.setAttribute("font-size", "12");
  const layers = chart.paint
    ? [drawing, element("image", { href: canvas.toDataURL(), width, height })]
    : [drawing];
  const size = { width: width + 2 * PAD, height: height + end + 2 * PAD };
  const ink = "var(--ink)";
  const picture = element(
    "svg",
    { ...size, "font-family": FONT, "font-size": 12, color: ink, fill: ink },
    element("desc", {}, chart.summary),
    element("rect", { ...size, fill: "var(--card)" }),
    element(
      "g",
      { transform: `translate(${PAD} ${PAD})` },
      element("text", { y: 14, "font-size": 15, "font-weight": 600 }, chart.title),
      ...nodes,
      element("g", { transform: `translate(0 ${end})` }, ...layers),
    ),
  );
  for (const node of [picture, ...picture.querySelectorAll("*")]) {
    for (const attribute of node.attributes) {
      attribute.value = attribute.value.replace(/^var\(--([\w-]+)\)$/, (_, name) => colour(name));
    }
  }
  return { text: new XMLSerializer().serializeToString(picture), ...size };
}

/**
 * @param {Chart} chart
 * @param {SVGSVGElement} plot
 * @param {HTMLCanvasElement} canvas
 * @param {"svg" | "png"} format
 */
export async function saveChart(chart, plot, canvas, format) {
  const name = `${chart.title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.${format}`;
  const { text, width, height } = compose(chart, plot, canvas);
  if (format === "svg") return download(name, text, "image/svg+xml");
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  const sheet = new OffscreenCanvas(3 * width, 3 * height);
  sheet.getContext("2d")?.drawImage(image, 0, 0, sheet.width, sheet.height);
  download(name, await sheet.convertToBlob(), "image/png");
}
