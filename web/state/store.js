/** The page's state. Views read it, and are drawn again whenever it changes. */

import { DEFAULTS, namesIn, patched, pick, same } from "./settings.js";

/** @import { Settings } from "./settings.js" */
/** @typedef {{label: string, change: Settings}} Remedy */
/** @typedef {{message: string, remedies?: Remedy[]}} Problem */
/** @typedef {{id: number, name: string, blob: Blob, settings: Settings}} Source a table that the user opened */

export const store = {
  settings: DEFAULTS,
  /** The open file, or null while a built-in example is shown. */
  source: /** @type {Source | null} */ (null),
  /** The latest files opened on this visit, so that going back to one loses nothing. */
  sources: /** @type {Source[]} */ ([]),
  /** What Python made of the table and the choice of columns: `Description` in logreg/description.py. */
  data: /** @type {any} */ (null),
  /** The `tableKey` that `data` is for. */
  described: "",
  /** The job that reads a new table. Python holds one table, so all other work waits for it. */
  opening: { busy: false },
  /** Python's start-up. */
  python: { ready: false, stage: "", share: 0, failure: /** @type {string | null} */ (null) },
  /** Things to tell the user that belong to no one panel. */
  notices: /** @type {string[]} */ ([]),
  /** Counts the data sets and lessons opened, so that a view can start afresh with each. */
  visit: 0,
};

/** @type {Set<() => void>} */
const listeners = new Set();

/**
 * @param {() => void} listener
 * @returns {() => void} the way to stop listening
 */
export function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** @param {Partial<typeof store>} [patch] */
export function update(patch = {}) {
  Object.assign(store, patch);
  for (const listener of [...listeners]) listener();
}

/**
 * When any setting on the left changes, those on the right no longer mean what they did.
 * @type {[string[], string[]][]}
 */
const DEPENDENTS = [
  [["target"], ["positive"]],
  [["method"], ["rate"]],
  [namesIn("reading", "columns", "standardise"), ["start"]],
  [namesIn("reading", "columns"), ["plane"]],
  [
    namesIn("reading", "target", "positive", "trials", "features", "categorical"),
    ["added", "removed", "axes"],
  ],
];

/**
 * Change some settings: from a control, or from a remedy.
 * @param {Settings} patch
 */
export function change(patch) {
  const settings = patched(store.settings, patch);
  // To name the outcome that was guessed is no change of outcome.
  const [before, after] = [store.settings, settings].map((each) => ({
    ...each,
    target: each.target ?? store.data?.choice.target,
  }));
  for (const [causes, dependents] of DEPENDENTS) {
    if (same(pick(before, ...causes), pick(after, ...causes))) continue;
    for (const name of dependents) if (!(name in patch)) settings[name] = DEFAULTS[name];
  }
  update(same(settings, store.settings) ? {} : { settings });
}

/** @param {string} part one of the choices of the setting "hide" */
export const isShown = (part) => !store.settings.hide?.includes(part);

/** Identifies the table and the choice of columns. */
export const tableKey = (
  { source, settings } = /** @type {Pick<typeof store, "source" | "settings">} */ (store),
) => JSON.stringify([source?.id, pick(settings, "example", "reading", "columns")]);

/**
 * A text that changes whenever the data, the columns or the named groups or settings do. It is null while
 * the columns are being checked or have been refused, so a tab should compute only when it is new and not null.
 * @param {string[]} groups
 */
export function modelKey(...groups) {
  if (store.opening.busy || store.described !== tableKey() || store.data.refusal) return null;
  return store.described + JSON.stringify(pick(store.settings, ...groups));
}
