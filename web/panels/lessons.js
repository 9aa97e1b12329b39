/** The list of lessons, and the open one's text. */

import catalogue from "logreg:catalogue";
import { html, nothing } from "lit";
import { pick, preset, same } from "../state/settings.js";
import { leaveLesson, openLesson } from "../state/sources.js";
import { change, isShown, store } from "../state/store.js";
import { fold } from "./parts.js";

/** @type {{id: string, title: string, text: string, task: string, tries: import("../state/store.js").Remedy[]}[]} */
const LESSONS = catalogue.lessons;

/** @param {string} id */
function begin(id) {
  openLesson(id);
  // The button that was pressed is about to go, so the focus moves to the lesson.
  setTimeout(() => /** @type {HTMLElement | null} */ (document.querySelector(".lesson h2"))?.focus());
}

/** @param {boolean} isFolded where room is short */
export function lessonList(isFolded) {
  const list = () =>
    html`<ol class="lessons">${LESSONS.map(({ id, title }) => html`<li><button class="quiet" @click=${() => begin(id)}>${title}</button></li>`)}</ol>`;
  return isFolded
    ? fold("lessons", "Lessons", list)
    : html`<nav class="card" aria-label="Lessons"><h2>Lessons <span class="muted">New to this? Start here.</span></h2>${list()}</nav>`;
}

/** @param {number} index */
function neighbours(index) {
  const [previous, next] = [LESSONS[index - 1], LESSONS[index + 1]];
  return html`<div class="row neighbours">
    ${previous ? html`<button class="quiet" @click=${() => begin(previous.id)}>Previous</button>` : nothing}
    ${next ? html`<button class="quiet" @click=${() => begin(next.id)}>Next lesson</button>` : nothing}
    <button class="quiet" @click=${leaveLesson}>Leave</button>
  </div>`;
}

export function lessonCard() {
  const index = LESSONS.findIndex(({ id }) => id === store.settings.lesson);
  const { title, text, task, tries } = LESSONS[index];
  // A button brings back the whole of the lesson's run, whatever has been changed since.
  const base = pick(preset({ lesson: store.settings.lesson }), "columns", "penalty", "training");
  const buttons = tries.map(({ label, change: own }) => {
    const patch = { ...base, ...own };
    const isTried = same(pick(store.settings, ...Object.keys(patch)), patch);
    return html`<button aria-pressed=${isTried} @click=${() => change(patch)}>${label}</button>`;
  });
  return html`<section class="card lesson" aria-label="Lesson">
    <h2 tabindex="-1"><span class="muted">Lesson ${index + 1} of ${LESSONS.length}</span> ${title}</h2>
    <p>${text}</p>
    <p><strong>Try it.</strong> ${task}</p>
    ${buttons.length ? html`<div class="row tries">${buttons}</div>` : nothing}
    ${isShown("lessons") ? neighbours(index) : nothing}
  </section>`;
}
