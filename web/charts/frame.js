/** The frame around every chart: its title, legend, text summary, data table and downloads. */

import * as Plot from "@observablehq/plot";
import { html, nothing } from "lit";
import { Plain } from "../lib/view.js";
import { explain, table } from "../panels/parts.js";
import { legend } from "./legend.js";
import { onThemeChange } from "./theme.js";

/** @import { TableData } from "../panels/parts.js" */
/** @import { LegendItem } from "./legend.js" */
/** @typedef {{width: number, height: number}} Size */
/**
 * Plot's scales, from data to pixels, and the edges of the plotting area.
 * @typedef {object} Scales
 * @property {(value: any) => number} x
 * @property {(value: any) => number} y
 * @property {number} left
 * @property {number} right
 * @property {number} top
 * @property {number} bottom
 */
/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {string} summary what it shows, in a sentence or two
 * @property {() => TableData} table the numbers behind it
 * @property {(size: Size) => Plot.PlotOptions} plot the axes and the marks that seldom change
 * @property {unknown[] | ((size: Size) => unknown[])} [key] what `plot` depends on; without it, the plot is drawn again for each new chart
 * @property {(context: CanvasRenderingContext2D, scales: Scales) => void} [paint] dense or moving marks
 * @property {LegendItem[]} [legend]
 * @property {string} [help] one sentence behind a "?"
 * @property {number} [height] in pixels; otherwise the style sheet's `--chart-height`
 * @property {unknown} [controls] a template, shown under the chart
 * @property {(x: number, y: number, event: PointerEvent, scales: Scales) => void} [pick] a click, in data units
 * @property {boolean} [drags] whether `pick` also follows a drag
 */

class ChartFrame extends Plain {
  static properties = { chart: { attribute: false } };

  /** @type {Size} */
  #size = { width: 0, height: 0 };
  /** @type {unknown[]} */
  #drawn = [];
  /** @type {(SVGSVGElement & Plot.Plot) | undefined} */
  #svg;
  /** @type {Scales | undefined} */
  #scales;
  #tableShown = false;
  #stopWatchingTheme = () => {};
  #observer = new ResizeObserver(([{ contentRect }]) => {
    this.#size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
    this.#draw();
  });

  constructor() {
    super();
    this.chart = /** @type {Chart} */ ({});
  }

  connectedCallback() {
    super.connectedCallback();
    this.#stopWatchingTheme = onThemeChange(() => this.#draw());
    this.updateComplete.then(() => this.isConnected && this.#observer.observe(this.#area));
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#stopWatchingTheme();
    this.#observer.disconnect();
  }

  get #area() {
    return /** @type {HTMLElement} */ (this.querySelector(".plot"));
  }

  get #canvas() {
    return /** @type {HTMLCanvasElement} */ (this.querySelector("canvas"));
  }

  render() {
    const { title, summary, help, controls, pick, drags } = this.chart;
    const toggleTable = () => {
      this.#tableShown = !this.#tableShown;
      this.requestUpdate();
    };
    return html`<figure class="chart">
      <figcaption>
        <h3>${title}</h3>${help ? explain(`“${title}”`, help) : nothing}
        <span class="tools">
          <button aria-label="Table of ${title}" aria-expanded=${this.#tableShown} @click=${toggleTable}>Table</button>
          <button aria-label="Download ${title} as SVG" @click=${() => this.#save("svg")}>SVG</button>
          <button aria-label="Download ${title} as PNG" @click=${() => this.#save("png")}>PNG</button>
        </span>
      </figcaption>
      ${legend(this.chart.legend ?? [])}
      <div class="plot ${pick ? "picks" : ""} ${drags ? "drags" : ""}" role="img" aria-label="${title}. ${summary}"
        @click=${this.#point} @pointerdown=${this.#point} @pointermove=${this.#point}>
        <canvas></canvas>
      </div>
      <p class="summary">${summary}</p>
      ${controls ? html`<div class="chart-controls">${controls}</div>` : nothing}
      ${this.#tableShown ? table(`Data of ${title}`, this.chart.table()) : nothing}
    </figure>`;
  }

  updated() {
    this.#area.style.height = this.chart.height ? `${this.chart.height}px` : "";
    this.#draw();
  }

  #draw() {
    const { width, height } = this.#size;
    if (!width || !height) return;
    const { plot, paint, key = [this.chart] } = this.chart;
    const wanted = [width, height, ...(Array.isArray(key) ? key : key(this.#size))];
    if (wanted.length !== this.#drawn.length || wanted.some((part, i) => !Object.is(part, this.#drawn[i]))) {
      this.#drawn = wanted;
      this.#plot(plot(this.#size));
    }
    if (paint) this.#paint(paint);
    else this.#canvas.width = 0;
  }

  /** @param {Plot.PlotOptions} options */
  #plot(options) {
    const margins = { marginTop: 26, marginRight: 16, marginBottom: 40, marginLeft: 46 };
    const svg = /** @type {SVGSVGElement & Plot.Plot} */ (
      Plot.plot({ ...margins, ...options, ...this.#size, className: "drawing", figure: false })
    );
    svg.ariaHidden = "true";
    svg.querySelector("style")?.remove();
    this.#svg?.remove();
    this.#svg = svg;
    this.#area.prepend(svg);
    const [x, y] = [svg.scale("x"), svg.scale("y")];
    if (!x || !y) return;
    const [[left, right], [bottom, top]] = [x, y].map((scale) => [...(scale.range ?? [])]);
    this.#scales = { x: x.apply, y: y.apply, left, right, top, bottom };
  }

  /** @param {NonNullable<Chart["paint"]>} paint */
  #paint(paint) {
    const canvas = this.#canvas;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const [width, height] = [this.#size.width, this.#size.height].map((n) =>
      Math.round(n * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.clearRect(0, 0, width, height);
    context.save();
    context.scale(devicePixelRatio, devicePixelRatio);
    paint(context, /** @type {Scales} */ (this.#scales));
    context.restore();
  }

  /** @param {PointerEvent} event */
  #point(event) {
    const { pick, drags } = this.chart;
    const isWanted = drags ? event.type !== "click" && event.buttons === 1 : event.type === "click";
    if (!pick || !isWanted || !this.#scales) return;
    const box = this.#area.getBoundingClientRect();
    const [across, down] = [event.clientX - box.left, event.clientY - box.top];
    const { left, right, top, bottom } = this.#scales;
    if (across < left || across > right || down < top || down > bottom) return;
    const [x, y] = [this.#svg?.scale("x")?.invert?.(across), this.#svg?.scale("y")?.invert?.(down)];
    pick(x, y, event, this.#scales);
  }

  /** @param {"svg" | "png"} format */
  async #save(format) {
    const { saveChart } = await import("./save.js");
    if (this.#svg) await saveChart(this.chart, this.#svg, this.#canvas, format);
  }
}

customElements.define("chart-frame", ChartFrame);

/** @param {Chart} chart */
export const frame = (chart) => html`<chart-frame .chart=${chart}></chart-frame>`;

/**
 * Return about a hundred evenly spaced rows of a chart's table, with the first and the last.
 * @template T
 * @param {T[]} rows
 */
export const thinned = (rows) =>
  rows.filter((_, index) => index % Math.ceil(rows.length / 100) === 0 || index === rows.length - 1);
