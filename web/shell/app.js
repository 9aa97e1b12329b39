/** The page's layout: the header, the sidebar, messages about the data, and the open tab. */

import { html, nothing } from "lit";
import { View } from "../lib/view.js";
import { columnsPanel } from "../panels/columns.js";
import { datasetPanel } from "../panels/dataset.js";
import { lessonCard, lessonList } from "../panels/lessons.js";
import { messages } from "../panels/messages.js";
import { fold, isOpen, problem } from "../panels/parts.js";
import { previewPanel } from "../panels/preview.js";
import { Job } from "../state/job.js";
import { isShown, store, update } from "../state/store.js";
import { settingsPanel } from "../train/settings.js";
import "../train/tab.js";
import { header } from "./header.js";

/** @type {Record<string, {load(): Promise<unknown>, view: unknown}>} */
const TABS = {
  train: { load: async () => {}, view: html`<train-tab></train-tab>` },
  results: { load: () => import("../results/tab.js"), view: html`<results-tab></results-tab>` },
  exercise: { load: () => import("../exercise/tab.js"), view: html`<exercise-tab></exercise-tab>` },
};

/** Up to this width the style sheet puts the sidebar above the charts. */
const narrow = matchMedia("(max-width: 959px)");
narrow.addEventListener("change", () => update());

function sidebarParts() {
  const { tab, lesson, embed } = store.settings;
  if (tab === "exercise") return [];
  const isTrain = tab === "train";
  // A lesson narrows the Train tab only.
  const shown = (/** @type {string} */ part) => isShown(part) || (lesson && !isTrain && !embed);
  return [
    shown("data") && datasetPanel(),
    shown("columns") && store.data && fold("columns", "Outcome and predictors", columnsPanel),
    isTrain && isShown("settings") && fold("settings", "Training settings", settingsPanel),
    isTrain && isShown("lessons") && !lesson && lessonList(embed || narrow.matches),
  ].filter(Boolean);
}

class App extends View {
  #tab = "";
  #loading = new Job("Loading");

  willUpdate() {
    const { tab, embed } = store.settings;
    document.documentElement.classList.toggle("embed", embed);
    if (tab === this.#tab) return;
    this.#tab = tab;
    this.#loading.run(async () => {
      await TABS[tab].load().catch(() => {
        throw new Error("This part of the page could not be downloaded. Check your connection and reload.");
      });
    });
  }

  render() {
    const { tab, embed, lesson } = store.settings;
    const [parts, hasData, isTabbed] = [sidebarParts(), tab !== "exercise", isShown("tabs")];
    const card = tab === "train" && lesson ? lessonCard() : nothing;
    const hasSidebar = !embed && (parts.length > 0 || card !== nothing);
    return html`${header()}
      <main>
        <div id="panel" class="layout ${hasSidebar ? "with-sidebar" : ""} ${card === nothing ? "" : "in-lesson"}"
          role=${isTabbed ? "tabpanel" : nothing} aria-labelledby=${isTabbed ? `tab-${tab}` : nothing}>
          ${hasSidebar ? html`<div class="sidebar stack">${card}${parts}</div>` : card}
          <div class="content stack">
            ${messages(hasData)}
            ${hasData && store.data && isOpen("table") ? previewPanel() : nothing}
            ${problem(this.#loading.problem)}
            ${hasData && !store.data ? nothing : TABS[tab].view}
            ${embed && parts.length ? fold("data", "Data and settings", () => parts) : nothing}
          </div>
        </div>
      </main>
      <footer>
        Python runs in this tab, and your data never leaves it. <a href="licences.txt" target="_blank">Licences</a>
      </footer>`;
  }
}

customElements.define("logreg-app", App);
