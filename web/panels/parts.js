/** Small pieces that every panel uses: explanations, notes, folds and tables. */

import { html, nothing } from "lit";
import { change, store } from "../state/store.js";

/** @import { Problem, Remedy } from "../state/store.js" */
/** @typedef {{columns: unknown[], rows: unknown[][]}} TableData */

let explanations = 0;

/**
 * A small "?" that opens a sentence on a term of art.
 * @param {string} term
 * @param {string} sentence
 */
export function explain(term, sentence) {
  /** @param {Event} click */
  const open = (click) => {
    const button = /** @type {HTMLElement} */ (click.currentTarget);
    const tip = /** @type {HTMLElement} */ (button.nextElementSibling);
    tip.id ||= `explanation-${++explanations}`;
    button.setAttribute("popovertarget", tip.id);
    const { left, top, bottom } = button.getBoundingClientRect();
    const isLow = bottom > innerHeight - 140;
    tip.style.left = `${Math.max(8, Math.min(left - 120, innerWidth - 296))}px`;
    tip.style.top = isLow ? "auto" : `${bottom + 4}px`;
    tip.style.bottom = isLow ? `${innerHeight - top + 4}px` : "auto";
  };
  return html`<button type="button" class="explain" aria-label="What is ${term}?" @click=${open}></button
    ><span class="explanation" popover>${sentence}</span>`;
}

/**
 * @param {Remedy[]} remedies
 * @param {(patch: Remedy["change"]) => void} apply
 */
const remedyButtons = (remedies = [], apply = change) =>
  remedies.map((remedy) => html`<button @click=${() => apply(remedy.change)}>${remedy.label}</button>`);

/**
 * A note from Python, with its remedies as buttons.
 * @param {{text: unknown, remedies?: Remedy[]}} note
 * @param {"info" | "good" | "warning"} tone
 * @param {(patch: Remedy["change"]) => void} [apply] takes a remedy's change
 */
export const note = ({ text, remedies }, tone = "warning", apply = change) =>
  html`<div class="note ${tone}"><p>${text}</p>${remedyButtons(remedies, apply)}</div>`;

/**
 * A refusal or a failure. One without a remedy offers `retry`.
 * @param {Problem | null | undefined} what
 * @param {() => void} [retry]
 * @param {(patch: Remedy["change"]) => void} [apply] takes a remedy's change
 */
export function problem(what, retry, apply) {
  if (!what) return nothing;
  const again = retry && !what.remedies?.length ? html`<button @click=${retry}>Try again</button>` : nothing;
  return html`<div class="note error problem" role="alert">
    <p>${what.message}</p>${remedyButtons(what.remedies, apply)}${again}
  </div>`;
}

/** @param {string} id */
export const isOpen = (id) => Boolean(store.settings.show?.includes(id));

/**
 * @param {string} id
 * @param {boolean} open
 */
export function setOpen(id, open) {
  if (open === isOpen(id)) return;
  const others = (store.settings.show ?? []).filter((/** @type {string} */ each) => each !== id);
  const show = open ? [...others, id] : others;
  change({ show: show.length ? show : null });
}

/**
 * A folded panel. It is drawn only while open, and a link remembers that it is.
 * @param {string} id
 * @param {unknown} title
 * @param {() => unknown} content
 */
export function fold(id, title, content) {
  /** @param {Event} event */
  const toggle = (event) => setOpen(id, /** @type {HTMLDetailsElement} */ (event.currentTarget).open);
  return html`<details class="fold" data-fold=${id} .open=${isOpen(id)} @toggle=${toggle}>
    <summary>${title}</summary>${isOpen(id) ? html`<div class="folded">${content()}</div>` : nothing}
  </details>`;
}

/**
 * A table whose first column heads its rows. It scrolls, by keyboard too, when it does not fit.
 * @param {string} caption
 * @param {TableData} data
 */
export const table = (caption, { columns, rows }, { captionShown = false } = {}) =>
  html`<div class="scroll" role="group" aria-label=${caption} tabindex="0">
    <table>
      <caption class=${captionShown ? "" : "unseen"}>${caption}</caption>
      <thead><tr>${columns.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
      <tbody>
        ${rows.map(
          ([head, ...cells]) =>
            html`<tr><th scope="row">${head}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`,
        )}
      </tbody>
    </table>
  </div>`;

/**
 * Says that the user stopped some work, and offers to take it up again.
 * @param {string} what
 * @param {() => void} resume
 */
export const stopped = (what, resume) =>
  html`<div class="note info"><p>${what} was stopped.</p><button @click=${resume}>Go on</button></div>`;
