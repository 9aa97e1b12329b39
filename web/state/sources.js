/** Opening examples, lessons and files, and having Python describe whichever is open. */

import catalogue from "logreg:catalogue";
import { announce } from "../lib/announce.js";
import { counted } from "../lib/format.js";
import { Job } from "./job.js";
import { tooLarge } from "./remote.js";
import { DEFAULTS, patched, pick, preset, same } from "./settings.js";
import { store, subscribe, tableKey, update } from "./store.js";

/** @import { Settings } from "./settings.js" */
/** @import { Source } from "./store.js" */
/** @typedef {(signal: AbortSignal) => Promise<Blob>} Load */

/** Reads a new table. Until it succeeds, the open one stays. */
export const opening = new Job("Reading");
store.opening = opening;
/** Describes the open table under changed settings. */
export const describing = new Job("Reading");

/** The table that `opening` is for, kept so that it can be tried again with other settings. */
export let pending = /** @type {{name: string, settings: Settings, load: Load, isLoaded: boolean} | null} */ (
  null
);

const MOST_KEPT = 5;

let lastId = 0;
/** The `tableKey` that was last asked about. */
let asked = "";
/** @type {Settings} */
let saved = {};

/**
 * Keep a link's settings for the first file that is opened.
 * @param {Settings} given
 */
export function saveForFile(given) {
  saved = given;
}

/**
 * Show a file that has been read before or, with no source, an example.
 * @param {Source | null} source
 * @param {Settings} settings
 * @param {any} [data] its description, if that is known
 */
export function open(source, settings, data) {
  dismiss();
  saved = {};
  if (store.source) store.source.settings = store.settings;
  const key = tableKey({ source, settings });
  const isOpening =
    key === tableKey({ source: null, settings: preset({ example: catalogue.opening.example }) });
  const known = data ?? (isOpening ? catalogue.opening.data : null);
  update({
    source,
    settings,
    visit: store.visit + 1,
    notices: [],
    ...(known && { data: known, described: key }),
  });
}

/** The settings that are about the page, not the data, and so outlast a change of data. */
function layout() {
  const { tab, embed, lesson, hide, controls } = store.settings;
  return { tab: tab === "exercise" ? "train" : tab, embed, ...(!lesson && { hide, controls }) };
}

/** @param {string} example */
export const openExample = (example) => open(null, { ...preset({ example }), ...layout() });

/** What was open before the lessons, or null if a link led straight to one. */
let beforeLessons = /** @type {{source: Source | null, settings: Settings} | null} */ (null);

/** @param {string} lesson */
export function openLesson(lesson) {
  const { source, settings } = store;
  if (!settings.lesson) beforeLessons = { source, settings };
  open(null, { ...preset({ lesson }), embed: settings.embed });
}

export function leaveLesson() {
  if (beforeLessons) open(beforeLessons.source, beforeLessons.settings);
  else openExample(store.settings.example);
}

/** @param {Source} source */
export const reopen = (source) => open(source, { ...source.settings, ...layout() });

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function openFile(blob, name) {
  const settings = { ...DEFAULTS, ...saved, ...layout(), file: name, show: ["table", "columns"] };
  openTable(name, settings, async () => {
    if (blob.size > catalogue.maxBytes) throw tooLarge("It");
    // A copy, because a browser refuses to read a file again once it has changed on disk.
    return new Blob([await blob.arrayBuffer()]);
  });
}

/**
 * @param {string} name
 * @param {Settings} settings
 * @param {Load} load
 */
export function openTable(name, settings, load) {
  const attempt = { name, settings, load, isLoaded: false };
  const source = { id: ++lastId, name, blob: new Blob(), settings };
  const { tab } = store.settings;
  pending = attempt;
  opening.run(
    async (ask, signal) => {
      source.blob = await load(signal);
      attempt.isLoaded = true;
      const data = await ask("describe");
      // The user may have moved to another tab while waiting.
      if (tab !== store.settings.tab) source.settings = { ...settings, tab: store.settings.tab };
      adopt(source, data);
      announce(`Opened ${name}: ${counted(data.receipt.rows, "row")}.`);
    },
    { source, settings },
  );
}

/**
 * Show a table that has just been read.
 * @param {Source} source
 * @param {any} data
 */
function adopt(source, data) {
  /** @param {any} description */
  const names = (description) => description.receipt.columns.map((/** @type {any} */ column) => column.name);
  // The same file with the same columns has been corrected, so the choices that were made for it stay.
  const { file, rows } = source.settings;
  const isCorrected = file && !rows && file === store.settings.file && same(names(data), names(store.data));
  const others = store.sources.filter((each) => !isCorrected || each !== store.source);
  store.sources = [...others, source].slice(-MOST_KEPT);
  const kept = isCorrected
    ? pick(store.settings, "reading", "columns", "penalty", "training", "results")
    : {};
  const changed = Object.entries(kept).filter(([name, value]) => !same(value, DEFAULTS[name]));
  const settings = { ...source.settings, ...Object.fromEntries(changed) };
  open(
    source,
    settings,
    tableKey({ source, settings }) === tableKey({ source, settings: source.settings }) ? data : null,
  );
}

/** @param {Settings} patch how to read the pending table this time */
export function tryAgain(patch = {}) {
  if (pending) openTable(pending.name, patched(pending.settings, patch), pending.load);
}

/** Give up on the pending table. */
export function dismiss() {
  pending = opening.problem = null;
  opening.cancel();
  queueMicrotask(update);
}

export function describe() {
  const key = tableKey();
  asked = key;
  describing.run(async (ask) => update({ data: await ask("describe"), described: key }));
}

export function describeOnChange() {
  const check = () => {
    const key = tableKey();
    if (key === asked || !store.visit) return;
    if (key !== store.described) return describe();
    asked = key;
    describing.problem = null;
    describing.stopped = false;
    describing.cancel();
  };
  subscribe(check);
  check();
}
