/** The Exercise tab: a task, an editor, and what came of running the code. */

import catalogue from "logreg:catalogue";
import { html, nothing } from "lit";
import { frame } from "../charts/frame.js";
import { download } from "../lib/download.js";
import { View } from "../lib/view.js";
import { problem } from "../panels/parts.js";
import { change, store } from "../state/store.js";
import { Attempt } from "./attempt.js";
import { chartOf } from "./charts.js";
import { replaceCode } from "./editor.js";
import { caseChooser, comparison, diagnosis, listing, verdict } from "./result.js";
import { job } from "./runner.js";

/** @type {import("./attempt.js").Task[]} */
const TASKS = catalogue.exercise.tasks;
const ATTEMPTS = TASKS.map((task) => new Attempt(task));
const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

/** @param {string} text with its code between backticks */
const prose = (text) => text.split("`").map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));

/** @param {Attempt} attempt */
const taskPanel = ({ task }) =>
  html`<section class="card stack task" aria-label="Task">
    <div class="tasks" role="group" aria-label="Choose a task">
      ${TASKS.map(
        (each, index) =>
          html`<button aria-pressed=${each === task} @click=${() => change({ task: each.id })}>Task ${index + 1}</button>`,
      )}
    </div>
    <div>
      <h2>${task.title}</h2>
      <p>${task.goal}</p>
    </div>
    <ul>${task.rules.map((rule) => html`<li>${prose(rule)}</li>`)}</ul>
    <div>
      <h3>Worked example</h3>
      <pre>${task.example}</pre>
    </div>
  </section>`;

/** @param {Attempt} attempt */
function headline({ last }) {
  if (job.busy) return `${job.progress?.stage ?? "Starting Python"}…`;
  return last ? verdict(last.report) : "What to aim for";
}

/**
 * Where the result is below the editor, and so out of sight, this says it and leads there.
 * @param {Attempt} attempt
 */
function signpost(attempt) {
  const go = () => {
    const result = /** @type {HTMLElement} */ (document.querySelector(".exercise .result"));
    result.scrollIntoView();
    result.focus({ preventScroll: true });
  };
  const text = job.problem ? "Python did not load" : headline(attempt);
  return html`<button class="quiet signpost" @click=${go}>${text} <span aria-hidden="true">↓</span></button>`;
}

/** @param {Attempt} attempt */
function codePanel(attempt) {
  const { task, code, editor } = attempt;
  const startAgain = () => {
    replaceCode(editor, task.starter);
    editor.focus();
  };
  // One button is both Run and Stop, so that the keyboard's focus stays on it.
  return html`<section class="card workbench" aria-label="Your solution">
    <div class="row">
      <button class="primary run" @click=${() => (job.busy ? job.stop() : attempt.run())}>
        ${job.busy ? "Stop" : "Run"}
      </button>
      <button class="quiet" @click=${() => download("solution.py", code, "text/x-python")}>Download</button>
      <button class="quiet" ?disabled=${code === task.starter} @click=${startAgain}>Start again</button>
    </div>
    ${signpost(attempt)}
    ${editor.dom}
    <p class="muted" id="editor-keys">
      <kbd>${MODIFIER}</kbd>+<kbd>Enter</kbd> runs. <kbd>${MODIFIER}</kbd>+<kbd>Z</kbd> undoes.
      <kbd>Esc</kbd> then <kbd>Tab</kbd> leaves the editor.
      ${attempt.isKept ? nothing : html`<strong>Drafts cannot be stored here: download yours to keep it.</strong>`}
    </p>
  </section>`;
}

/** @param {Attempt} attempt */
function hintsPanel(attempt) {
  const { hints } = attempt.task;
  const shown = hints.slice(0, attempt.hintsShown);
  const left = hints.length - shown.length;
  return html`<section class="card hints" aria-label="Hints">
    ${shown.length ? html`<ol>${shown.map((hint) => html`<li>${prose(hint)}</li>`)}</ol>` : nothing}
    <div class="row">
      <button aria-disabled=${!left} @click=${() => attempt.revealHint()}>Show a hint</button>
      <span class="muted">${left || "None"} left</span>
    </div>
  </section>`;
}

/** @param {Attempt} attempt */
const outputPanel = ({ last }) =>
  last?.report.output
    ? html`<section class="card output"><h3>Printed output</h3>${listing("Printed output", last.report.output)}</section>`
    : nothing;

/** @param {Attempt} attempt */
function resultPanel(attempt) {
  const { last, task, code } = attempt;
  const share = job.progress?.share ?? 0;
  const status = last
    ? last.code !== code && "The code has changed since this run."
    : "Run your code to see it drawn over the right answer, and what is wrong if they differ.";
  return html`<section class="stack result" aria-label="Result" aria-busy=${job.busy} tabindex="-1">
    <div class="card stack">
      <div>
        <h2>${headline(attempt)}</h2>
        ${job.busy && share < 1 ? html`<progress aria-label="Loading Python" .value=${share}></progress>` : nothing}
        ${status && !job.busy ? html`<p class="muted">${status}</p>` : nothing}
      </div>
      ${problem(job.problem, () => attempt.run())}
      ${last ? diagnosis(last.report) : nothing}
      ${last?.shown ? caseChooser(last.report.cases, last.shown, (outcome) => attempt.show(outcome)) : nothing}
    </div>
    ${last?.shown ? comparison(last.shown) : frame(chartOf(task.aim))}
  </section>`;
}

class ExerciseTab extends View {
  render() {
    const attempt = ATTEMPTS.find(({ task }) => task.id === store.settings.task) ?? ATTEMPTS[0];
    return html`<div class="exercise">
      ${taskPanel(attempt)}
      <div class="stack work">${codePanel(attempt)}${hintsPanel(attempt)}${outputPanel(attempt)}</div>
      ${resultPanel(attempt)}
    </div>`;
  }
}

customElements.define("exercise-tab", ExerciseTab);
