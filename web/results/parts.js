/** Small pieces that several of the tab's panels use. */

import { html, nothing } from "lit";
import { inputOf } from "../panels/controls.js";
import { explain } from "../panels/parts.js";

/**
 * A term of art with its explanation.
 * @param {string} term
 * @param {string} [help]
 */
export const explained = (term, help) => html`${term}${help ? explain(term, help) : nothing}`;

/**
 * Named figures, side by side.
 * @param {{label: string, value: unknown, detail?: unknown, help?: string}[]} items
 */
export const figures = (items) =>
  html`<dl class="figures">
    ${items.map(
      ({ label, value, detail, help }) =>
        html`<div><dt>${explained(label, help)}</dt><dd><b>${value}</b> <span class="muted">${detail}</span></dd></div>`,
    )}
  </dl>`;

/**
 * A button that opens the file chooser.
 * @param {string} label
 * @param {(file: File) => void} take
 * @param {string} [accept]
 */
export function fileButton(label, take, accept) {
  /** @param {Event} event */
  const chosen = (event) => {
    const input = inputOf(event);
    const file = input.files?.[0];
    input.value = ""; // Choosing the same file again must read it again.
    if (file) take(file);
  };
  return html`<label class="button">
    ${label}<input type="file" class="unseen" accept=${accept ?? nothing} @change=${chosen} />
  </label>`;
}
