/** The data view's controls: which predictors it shows, and adding and removing points by hand. */

import { html, nothing } from "lit";
import { dataView, placed } from "../charts/data-view.js";
import { announce } from "../lib/announce.js";
import { field, select, textBox, typedNumber } from "../panels/controls.js";
import { isOpen, setOpen } from "../panels/parts.js";
import { change, store, update } from "../state/store.js";
import { axisMenus } from "./axes.js";

/** @import { Chart, Scales } from "../charts/frame.js" */
/** @import { Training } from "./training.js" */

const REACH_PX = 24;
/** What a click does: adds a point with label "1" or "0", or "remove"s one. */
let tool = "1";
/** The values typed for each predictor, by its name. */
const typed = /** @type {Map<string, number>} */ (new Map());

/**
 * @param {any} scene
 * @param {number[]} at a value for each axis
 */
function add({ axes, typical }, at) {
  const values = typical.map((/** @type {{name: string, value: number}} */ { name, value }) => {
    const index = axes.findIndex((/** @type {any} */ axis) => axis.name === name);
    if (index < 0) return value;
    const { levels, low, high } = axes[index];
    const decimals = Math.min(Math.max(3 - Math.floor(Math.log10(high - low)), 0), 100);
    return levels
      ? Math.min(Math.abs(Math.round(at[index])), levels.length - 1)
      : Number(at[index].toFixed(decimals));
  });
  change({ added: [...(store.settings.added ?? []), ...values, Number(tool)] });
  announce("Point added.");
}

/**
 * @param {any} scene
 * @param {number[]} distances to each point
 * @param {number} reach
 */
function removeNearest({ origins, typical }, distances, reach) {
  const least = Math.min(...distances);
  if (least > reach) return;
  const [origin, width] = [origins[distances.indexOf(least)], typical.length + 1];
  if (origin >= 0) change({ removed: [...(store.settings.removed ?? []), origin] });
  else {
    const added = store.settings.added.toSpliced((-1 - origin) * width, width);
    change({ added: added.length ? added : null });
  }
  announce("Point removed.");
}

/**
 * The keyboard's way to do what a click does.
 * @param {any} scene
 */
function typedPoint(scene) {
  /** @type {any[]} */
  const axes = scene.axes;
  /** @param {any} axis */
  const valueOn = ({ name, levels, low, high }) =>
    typed.get(name) ?? (levels ? 0 : Number(((low + high) / 2).toPrecision(3)));
  const boxes = axes.map((axis) => {
    /** @param {string} text */
    const accept = (text) => {
      if (!Number.isFinite(typedNumber(text))) return "Type a number.";
      typed.set(axis.name, typedNumber(text));
      return update();
    };
    const [label, value] = [`Point's ${axis.name}`, String(valueOn(axis))];
    const levels = axis.levels?.map((/** @type {string} */ level, /** @type {number} */ i) => [
      String(i),
      level,
    ]);
    return field(axis.name, levels ? select(levels, value, accept, label) : textBox(label, value, accept));
  });
  const act = () => {
    if (tool !== "remove") return add(scene, axes.map(valueOn));
    const distances = Array.from(scene.labels, (_, i) =>
      Math.hypot(...axes.map((axis) => (axis.positions[i] - valueOn(axis)) / (axis.high - axis.low))),
    );
    removeNearest(scene, distances, Number.POSITIVE_INFINITY);
  };
  return html`<div class="typed">${boxes}<button @click=${act}>${tool === "remove" ? "Remove nearest" : "Add"}</button></div>`;
}

/**
 * @param {any} scene
 * @param {{positive: string, negative: string}} classes
 */
function editor(scene, { positive, negative }) {
  /** @param {string} chosen */
  const choose = (chosen) => {
    tool = chosen;
    update();
  };
  const tools = [
    ["1", `Add ${positive}`],
    ["0", `Add ${negative}`],
    ["remove", "Remove"],
  ];
  return html`<div class="row" role="group" aria-label="What a click does">
      ${tools.map(([each, label]) => html`<button aria-pressed=${each === tool} @click=${() => choose(each)}>${label}</button>`)}
    </div>
    <p class="muted">Click the chart, or type a place. Edits count on this tab only.</p>
    ${typedPoint(scene)}`;
}

/**
 * @param {Training} training
 * @param {{positive: string, negative: string}} classes
 * @returns {Chart}
 */
export function editableView(training, classes) {
  const { scene } = training.snapshot;
  const isEditing = isOpen("points");
  const [names, shown] = [scene.typical, scene.axes].map((list) =>
    list.map((/** @type {any} */ each) => each.name),
  );
  /** @type {(x: number, y: number, event: PointerEvent, scales: Scales) => void} */
  const pick = (x, y, _, scales) => {
    if (!training.isCurrent) return;
    if (tool !== "remove") return add(scene, [x, y]);
    const distances = placed(scene, scales).map(([px, py]) => Math.hypot(px - scales.x(x), py - scales.y(y)));
    removeNearest(scene, distances, REACH_PX);
  };
  const isEdited = store.settings.added || store.settings.removed;
  return {
    ...dataView(scene, training.frame, classes),
    pick: isEditing ? pick : undefined,
    controls: html`${names.length > 2 ? axisMenus("axes", "Predictor", names, shown) : nothing}
      <button aria-expanded=${isEditing} @click=${() => setOpen("points", !isEditing)}>${isEditing ? "Stop editing" : "Edit points"}</button>
      ${isEdited ? html`<button class="quiet" @click=${() => change({ added: null, removed: null })}>Undo edits</button>` : nothing}
      ${isEditing ? editor(scene, classes) : nothing}`,
  };
}
