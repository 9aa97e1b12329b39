/** Runs that are kept on the loss chart for comparison. */

import { html, nothing } from "lit";
import { PIN_STYLES } from "../charts/loss.js";
import { brief } from "../lib/format.js";
import { declared, namesIn, same } from "../state/settings.js";
import { store, update } from "../state/store.js";
import { RUN_SETTINGS } from "./training.js";

/** @import { Settings } from "../state/settings.js" */
/** @import { Training } from "./training.js" */

let [pins, visit] = [/** @type {{settings: Settings, history: any}[]} */ ([]), 0];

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
  if (name === "added" || name === "removed") return value ? words : `no ${words}`;
  if (value === null) return `default ${words}`;
  const items = typeof value === "object" ? Object.values(value) : [value];
  const written = items.slice(0, 3).map((item) => (typeof item === "number" ? brief(item) : item));
  return `${words} ${written.join(", ")}${items.length > 3 ? ", …" : ""}`;
}

/**
 * Label the present run and the pinned ones by the settings in which they differ.
 * @param {Training} training
 */
export function labelled(training) {
  if (visit !== store.visit) [pins, visit] = [[], store.visit];
  const runs = [runOf(training), ...pins];
  const differing = namesIn("columns", ...RUN_SETTINGS).filter((name) =>
    pins.some(({ settings }) => !same(settings[name], /** @type {Settings} */ (runs[0].settings)[name])),
  );
  const [label, ...others] = runs.map((/** @type {{settings: Settings}} */ { settings }) =>
    differing.map((name) => phrase(name, settings[name])).join(", "),
  );
  return {
    label: label || "training",
    pins: pins.map(({ history }, i) => ({ history, label: others[i] || "pinned" })),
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
    keep([...pins.filter(({ history }) => history !== training.snapshot.history), runOf(training)]);
  return html`<button title="Keep this curve, to compare the next run with" @click=${pin}>Pin run</button>
    ${pins.length ? html`<button class="quiet" @click=${() => keep([])}>Unpin all</button>` : nothing}`;
}
