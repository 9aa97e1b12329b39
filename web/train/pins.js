/** Runs that are kept on the loss chart for comparison. */

import { html, nothing } from "lit";
import { PIN_STYLES } from "../charts/loss.js";
import { brief } from "../lib/format.js";
import { declared, namesIn, same } from "../state/settings.js";
import { store, update } from "../state/store.js";
import { RUN_SETTINGS } from "./training.js";

/** @import { Settings } from "../state/settings.js" */
/** @import { Training } from "./training.js" */
/** @typedef {{settings: Settings, history: any}} Pin */

let [pins, visit] = [/** @type {Pin[]} */ ([]), 0];

/** @param {Training} training */
const runOf = ({ settings, snapshot }) => ({
  settings: { ...settings, rate: snapshot.rate },
  history: snapshot.history,
});

/**
 * @param {string} name
 * @param {any} value
 */
function phrase(name, value) {
  const { kind, label, choices } = declared(name);
  const words = name === "l2" ? "L2" : name === "rate" ? "rate" : label.toLowerCase();
  if (kind === "choice") return choices.find(([choice]) => choice === value)?.[1].toLowerCase();
  if (kind === "switch") return `${name} ${value ? "on" : "off"}`;
  if (value === null) return null;
  if (["added", "removed", "start"].includes(name)) return name === "start" ? "moved start" : words;
  const items = typeof value === "object" ? Object.values(value) : [value];
  const written = items.slice(0, 3).map((item) => (typeof item === "number" ? brief(item) : item));
  return `${words} ${written.join(", ")}${items.length > 3 ? ", …" : ""}`;
}

/** @type {(a: Pin, b: Pin) => string[]} */
const differences = (a, b) =>
  namesIn("columns", ...RUN_SETTINGS).filter((name) => !same(a.settings[name], b.settings[name]));

/**
 * Label the present run and the pinned ones by the settings in which they differ.
 * @param {Training} training
 */
export function labelled(training) {
  if (visit !== store.visit) [pins, visit] = [[], store.visit];
  const present = runOf(training);
  const others = pins.filter((pin) => differences(pin, present).length);
  const differing = [...new Set(others.flatMap((pin) => differences(pin, present)))];
  /** @param {Pin} run */
  const label = ({ settings }) => differing.flatMap((name) => phrase(name, settings[name]) ?? []).join(", ");
  return {
    label: `${label(present) || "training"}${others.length < pins.length ? " (pinned)" : ""}`,
    pins: others.map((pin) => ({
      history: pin.history,
      label: label(pin) || "pinned",
      place: pins.indexOf(pin),
    })),
  };
}

/** @param {Training} training */
export function pinButtons(training) {
  /** @param {typeof pins} kept */
  const keep = (kept) => {
    pins = kept.slice(-PIN_STYLES.length);
    update();
  };
  const pin = () =>
    keep([...pins.filter((each) => differences(each, runOf(training)).length), runOf(training)]);
  return html`<button title="Keep this curve, to compare the next run with" @click=${pin}>Pin run</button>
    ${pins.length ? html`<button class="quiet" @click=${() => keep([])}>Unpin all</button>` : nothing}`;
}
