/** What stands between the user and a result: Python that did not load, a file or columns that were refused. */

import { html, nothing } from "lit";
import { startPython } from "../state/engine.js";
import { describe, describing, dismiss, opening, pending, reopen, tryAgain } from "../state/sources.js";
import { store, tableKey, update } from "../state/store.js";
import { note, problem, stopped } from "./parts.js";
import { readingControls } from "./reading.js";

const UNEDITED =
  "These results are for the table itself, without the points that you edited on the Train tab.";

function unopened() {
  if (!pending || !opening.problem) return nothing;
  const { message, remedies } = opening.problem;
  const kept = store.visit ? " The data that you had is still open." : "";
  return html`<section class="card stack" aria-label="The file was not opened">
    ${problem({ message: `“${pending.name}” was not opened. ${message}`, remedies }, () => tryAgain(), tryAgain)}
    ${
      pending.isLoaded
        ? html`<details><summary>Say how to read it</summary>${readingControls(pending.settings, tryAgain)}</details>`
        : nothing
    }
    <div class="row"><button @click=${dismiss}>Dismiss</button><span class="muted">${kept}</span></div>
  </section>`;
}

function refused() {
  if (describing.problem) return problem(describing.problem, describe);
  if (describing.stopped) return stopped("Reading", describe);
  if (store.described !== tableKey() || !store.data.refusal) return nothing;
  const previous = store.sources.findLast((source) => source !== store.source);
  const back =
    previous && html`<div><button @click=${() => reopen(previous)}>Back to ${previous.name}</button></div>`;
  return html`${problem(store.data.refusal)}${back}`;
}

/** @param {string} text */
const notice = (text) =>
  html`<div class="note warning" role="status">
    <p>${text}</p>
    <button @click=${() => update({ notices: store.notices.filter((each) => each !== text) })}>Dismiss</button>
  </div>`;

/** @param {boolean} hasData whether the open tab uses the data */
export function messages(hasData) {
  const { failure } = store.python;
  const { tab, added, removed } = store.settings;
  return html`${failure ? problem({ message: failure }, startPython) : nothing}
    ${store.notices.map(notice)}
    ${unopened()}
    ${pending && opening.stopped ? stopped(`Reading “${pending.name}”`, () => tryAgain()) : nothing}
    ${pending && opening.busy && !store.visit ? html`<p class="card empty">Opening “${pending.name}”…</p>` : nothing}
    ${tab === "results" && (added || removed) ? note({ text: UNEDITED }, "info") : nothing}
    ${hasData && store.visit ? refused() : nothing}`;
}
