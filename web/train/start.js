/** The loss surface's controls: which weights it shows, and where the run starts. */

import { html, nothing } from "lit";
import { surfaceChart } from "../charts/surface.js";
import { field, textBox, typedNumber } from "../panels/controls.js";
import { isOpen, setOpen } from "../panels/parts.js";
import { change, store } from "../state/store.js";
import { axisMenus } from "./axes.js";

/**
 * @param {import("./training.js").Training} training
 * @returns {import("../charts/frame.js").Chart}
 */
export function steerableSurface(training) {
  const { snapshot, frame, settings } = training;
  /** @type {{terms: string[], plane: number[], history: any}} */
  const { terms, plane, history } = snapshot;
  /** @param {[term: number, weight: number][]} moved */
  const startFrom = (moved) => {
    const start = Array.from(
      store.settings.start?.length === terms.length ? store.settings.start : history.start,
    );
    for (const [term, weight] of moved) start[term] = weight;
    change({ start });
  };
  const boxes = plane.map((term) => {
    /** @param {string} text */
    const accept = (text) =>
      Number.isFinite(typedNumber(text)) ? startFrom([[term, typedNumber(text)]]) : "Type a number.";
    return field(
      terms[term],
      textBox(`Starting weight of ${terms[term]}`, String(history.start[term]), accept),
    );
  });
  const isTyping = isOpen("start");
  const shown = plane.map((term) => terms[term]);
  return {
    ...surfaceChart(snapshot, frame, settings),
    drags: true,
    pick: (x, y) =>
      training.whenDrawn(() =>
        startFrom([x, y].map((weight, axis) => [plane[axis], Number(weight.toPrecision(3))])),
      ),
    controls: html`${terms.length > 3 || (terms.length > 2 && isTyping) ? axisMenus("plane", "Weight", terms, shown) : nothing}
      <button aria-expanded=${isTyping} @click=${() => setOpen("start", !isTyping)}>Set the start</button>
      ${store.settings.start ? html`<button class="quiet" @click=${() => change({ start: null })}>Start from zero</button>` : nothing}
      ${isTyping ? html`<p class="muted">Click the chart, or type the starting weights.</p><div class="typed">${boxes}</div>` : nothing}`,
  };
}
