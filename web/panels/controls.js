/** Form controls. The one for a declared setting is made from its declaration. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { declared, objection } from "../state/settings.js";
import { change, store } from "../state/store.js";
import { explain } from "./parts.js";

/** @import { Settings } from "../state/settings.js" */

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/**
 * A `<select>`, to be put in a label or given one in `label`.
 * @param {(string | [value: string, label: string])[]} choices
 * @param {string | null} value
 * @param {(value: string) => void} choose
 * @param {string} [label]
 */
export function select(choices, value, choose, label) {
  const pairs = choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
  return html`<select aria-label=${label ?? nothing} @change=${(/** @type {Event} */ e) => choose(inputOf(e).value)}>
    ${pairs.map(
      ([each, text]) =>
        html`<option value=${each} .selected=${live(each === (value ?? ""))}>${text}</option>`,
    )}
  </select>`;
}

/**
 * @param {unknown} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} toggle
 */
export const checkbox = (label, checked, toggle) =>
  html`<label class="check">
    <input type="checkbox" .checked=${live(checked)} @change=${(/** @type {Event} */ e) => toggle(inputOf(e).checked)} />
    <span>${label}</span>
  </label>`;

/**
 * A box for typed text. `accept` returns what is wrong with the text, or nothing once it has taken it.
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => string | undefined | void} accept
 */
export function textBox(label, value, accept, placeholder = "") {
  /** @param {Event} event */
  const commit = (event) => {
    const input = inputOf(event);
    input.setCustomValidity(accept(input.value.trim()) ?? "");
    input.reportValidity();
  };
  /** @param {Event} event */
  const showValueInForce = (event) => {
    if (inputOf(event).validity.valid) inputOf(event).value = value;
  };
  // Text that was refused stays, marked, for correcting, until other data is opened.
  return keyed(
    store.visit,
    html`<input type="text" aria-label=${label} autocomplete="off" spellcheck="false" .value=${value}
      placeholder=${placeholder || nothing} @change=${commit} @blur=${showValueInForce}
      @input=${(/** @type {Event} */ e) => inputOf(e).setCustomValidity("")} />`,
  );
}

/**
 * Read a typed number. "10,000" and "0,5" both mean what they seem to.
 * @param {string} text
 */
export function typedNumber(text) {
  const isGrouped = /^[1-9]\d{0,2}(,\d{3})+$/.test(text);
  return text ? Number(text.replaceAll(",", isGrouped ? "" : ".").replace("−", "-")) : Number.NaN;
}

/**
 * A control under its label.
 * @param {string} label
 * @param {unknown} control
 * @param {string} [help]
 */
export const field = (label, control, help) =>
  html`<div class="field"><span class="label">${label}${help ? explain(label, help) : nothing}</span>${control}</div>`;

/**
 * The box for a number setting. Emptying it brings back the default.
 * @param {string} name
 * @param {{settings?: Settings, apply?: (patch: Settings) => void, placeholder?: string}} options
 */
export function numberBox(
  name,
  { settings = store.settings, apply = change, placeholder = "automatic" } = {},
) {
  const setting = declared(name);
  /** @param {string} text */
  const accept = (text) => {
    const wanted = text && objection(setting, typedNumber(text));
    if (wanted) return `${setting.label} must be ${wanted}.`;
    return apply({ [name]: text ? typedNumber(text) : setting.default });
  };
  return textBox(setting.label, String(settings[name] ?? ""), accept, placeholder);
}

/**
 * The labelled control for a switch, choice or number setting.
 * @param {string} name
 * @param {{settings?: Settings, apply?: (patch: Settings) => void, placeholder?: string}} options
 */
export function control(name, options = {}) {
  const { settings = store.settings, apply = change, placeholder = "Automatic" } = options;
  const { kind, label, help, choices, default: fallback } = declared(name);
  if (kind === "switch") {
    const box = checkbox(label, settings[name], (on) => apply({ [name]: on }));
    return html`<div class="field switch">${box}${explain(label, help)}</div>`;
  }
  if (kind !== "choice") return field(label, numberBox(name, options), help);
  /** @type {[string, string][]} */
  const offered = fallback === null ? [["", placeholder], ...choices] : choices;
  return field(
    label,
    select(offered, settings[name], (value) => apply({ [name]: value || null }), label),
    help,
  );
}
