/** The model that the tab is about: the fit of the page's data, or a saved one that the user opened. */

import { modelKey, store, tableKey, update } from "../state/store.js";

/** @type {{name: string, text: string, threshold: number, id: number, over: string} | null} */
let opened = null;
let openings = 0;

/** The saved model on show. A change of the data or the columns brings back their own fit. */
export function savedModel() {
  if (opened?.over !== tableKey()) opened = null;
  return opened;
}

/**
 * @param {string} name
 * @param {string} text
 * @param {number} threshold the one to score with, which the user may change
 */
export function showSaved(name, text, threshold) {
  opened = { name, text, threshold, id: ++openings, over: tableKey() };
  update();
}

export function closeSaved() {
  opened = null;
  update();
}

/** A text that changes whenever the model does. It is null while there is no model to ask about. */
export function subjectKey() {
  const saved = savedModel();
  return saved ? `saved ${saved.id}` : modelKey("penalty", ...(store.settings.l2 ? ["standardise"] : []));
}
