/** The top of the page: its name, the tabs, what Python is doing, and Share. */

import { html, nothing } from "lit";
import { offer } from "../lib/download.js";
import { running } from "../state/job.js";
import { writeLink } from "../state/link.js";
import { declared } from "../state/settings.js";
import { change, isShown, store } from "../state/store.js";
import { isFramed } from "./framed.js";

const TABS = declared("tab").choices;

/** @param {KeyboardEvent} event */
function moveBetweenTabs(event) {
  const here = TABS.findIndex(([tab]) => tab === store.settings.tab);
  const next = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  const [tab] = TABS[(next + TABS.length) % TABS.length];
  change({ tab });
  document.getElementById(`tab-${tab}`)?.focus();
}

const tabs = () =>
  html`<div class="tabs" role="tablist" aria-label="Parts of logreg" @keydown=${moveBetweenTabs}>
    ${TABS.map(([tab, label]) => {
      const isOpen = tab === store.settings.tab;
      return html`<button role="tab" id="tab-${tab}" aria-selected=${isOpen} aria-controls="panel"
        tabindex=${isOpen ? 0 : -1} @click=${() => change({ tab })}>${label}</button>`;
    })}
  </div>`;

function status() {
  const { ready, failure, stage, share } = store.python;
  if (!ready && !failure && stage) {
    return html`<div class="status">
      <span>${stage}…</span><progress aria-label="Loading Python" .value=${share}></progress>
    </div>`;
  }
  const [job] = running;
  if (!job || !ready) return nothing;
  const stop = () => {
    for (const each of [...running]) each.stop();
  };
  return html`<div class="status working">
    <span>${job.progress?.stage ?? job.label}…</span>
    <progress aria-label=${job.label} value=${job.progress?.share ?? nothing}></progress>
    <button @click=${stop}>Stop</button>
  </div>`;
}

/** @param {Event} click on a link. A sandboxed frame would ignore it without a word. */
function openAlone(click) {
  const { href } = /** @type {HTMLAnchorElement} */ (click.currentTarget);
  click.preventDefault();
  if (!window.open(href)) offer("New tabs are blocked here. Copy this address into one.", new Blob([href]));
}

async function share() {
  const { showShare } = await import("../share/dialog.js");
  showShare();
}

export function header() {
  const { settings } = store;
  const alone = `${location.pathname}${location.search}#${writeLink({ ...settings, embed: false })}`;
  return html`<header class="top">
    <h1>
      <svg viewBox="0 0 32 32" aria-hidden="true"><rect width="32" height="32" rx="7" /><path d="M5 24C19 24 13 8 27 8" /></svg>
      <span>logreg <small>logistic regression by gradient descent</small></span>
    </h1>
    ${isShown("tabs") ? tabs() : nothing}
    <div class="status-place">${status()}</div>
    ${isFramed || settings.embed ? html`<a class="button quiet" href=${alone} target="_blank" @click=${openAlone}>Open in a new tab</a>` : nothing}
    ${settings.embed ? nothing : html`<button @click=${share}>Share</button>`}
  </header>`;
}
