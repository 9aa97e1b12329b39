/** Choosing the data: an example, or a file of the user's own. */

import catalogue from "logreg:catalogue";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { count, counted } from "../lib/format.js";
import { openExample, openFile, reopen } from "../state/sources.js";
import { store } from "../state/store.js";
import { inputOf } from "./controls.js";
import { isOpen, setOpen } from "./parts.js";

/** @type {{id: string, title: string, about: string, credit: string}[]} */
const EXAMPLES = catalogue.examples;

/** @param {Event} event */
function choose(event) {
  const { value } = inputOf(event);
  const source = store.sources.find(({ id }) => String(id) === value);
  if (source) reopen(source);
  else openExample(value);
}

/** @param {Event} event */
function pickFile(event) {
  const input = inputOf(event);
  const file = input.files?.[0];
  if (file) openFile(file, file.name);
  input.value = ""; // So that the same file, corrected, can be picked again.
}

function chooser() {
  const chosen = String(store.source?.id ?? store.settings.example ?? "");
  /** @type {(value: string, label: string) => unknown} */
  const option = (value, label) =>
    html`<option value=${value} .selected=${live(value === chosen)}>${label}</option>`;
  const files = store.sources.map(({ id, name }, index) => {
    const earlier = store.sources.slice(0, index).filter((each) => each.name === name).length;
    return option(String(id), earlier ? `${name} (${earlier + 1})` : name);
  });
  return html`<select aria-label="Data set" @change=${choose}>
    ${chosen ? nothing : html`<option selected disabled>Choose…</option>`}
    ${files.length ? html`<optgroup label="Your tables">${files}</optgroup>` : nothing}
    <optgroup label="Examples">${EXAMPLES.map(({ id, title }) => option(id, title))}</optgroup>
  </select>`;
}

function size() {
  const { receipt, used } = store.data;
  const notes = receipt.notes.length + (used?.notes.length ?? 0);
  const rows = counted(receipt.rows, "row");
  return html`<div class="row size">
    <span class="muted">${used && used.rows < receipt.rows ? `${count(used.rows)} of ${rows}` : rows}</span>
    <button class="quiet" aria-expanded=${isOpen("table")} @click=${() => setOpen("table", !isOpen("table"))}>
      ${isOpen("table") ? "Hide table" : notes ? `Table and ${counted(notes, "note")}` : "Show table"}
    </button>
  </div>`;
}

export function datasetPanel() {
  const example = EXAMPLES.find(({ id }) => id === store.settings.example);
  return html`<section class="card dataset" aria-label="Data">
    <h2>Data</h2>
    ${chooser()}
    ${example ? html`<p>${example.about} <span class="muted">${example.credit}</span></p>` : nothing}
    ${store.data ? size() : nothing}
    <label class="button">Open your own table…<input class="unseen" type="file" @change=${pickFile} /></label>
    <p class="muted">Or drop or paste it. CSV or Excel.</p>
  </section>`;
}
