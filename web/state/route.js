/** Keeps the address and the page in step. In a frame it adds nothing to the host page's history. */

import catalogue from "logreg:catalogue";
import { readLink, writeLink } from "./link.js";
import { download, unpack } from "./remote.js";
import { DEFAULTS, namesIn, pick, preset } from "./settings.js";
import { open, openTable, saveForFile } from "./sources.js";
import { store, subscribe, update } from "./store.js";

/** Safari refuses more than 100 changes of address in 30 seconds. */
const WRITE_EVERY_MS = 350;

/** The settings that the address stands for. */
let written = store.settings;
/** The visit that it stands for. */
let writtenVisit = 0;

function follow() {
  const { given, ignored } = readLink(location.hash);
  const notices = ignored.map((sentence) => `Part of this link was ignored. ${sentence}`);
  const known = given.file ? store.sources.findLast(({ name }) => name === given.file) : store.source;
  if (given.example || given.lesson) {
    const hasTable = given.data || given.rows;
    if (hasTable) notices.push("Lessons and examples use their own data, so this link's table was left out.");
    const columns = hasTable ? pick(preset(given), "reading", "columns") : {};
    open(null, { ...preset(given), ...given, ...columns, file: null, data: null, rows: null });
  } else if (given.data || given.rows) {
    if (!store.visit) update({ settings: { ...DEFAULTS, ...given } });
    const name =
      given.data?.split(/[?#]/)[0].split("/").pop().replaceAll("%20", " ") ||
      given.file ||
      "Table from the link";
    const load = given.data ? download : unpack;
    openTable(name, { ...DEFAULTS, ...given }, (signal) => load(given.data ?? given.rows, signal));
  } else if (known && Object.keys(given).length) {
    const { file, data, rows } = known.settings;
    open(known, { ...DEFAULTS, ...given, file, data, rows });
  } else {
    // The link may be meant for a file that is yet to be opened.
    const own = namesIn("reading", "columns", "file").some((name) => name in given);
    const forFile = namesIn("reading", "columns", "file", "start", "added", "removed");
    const applied = Object.entries(given).filter(([name]) => !own || !forFile.includes(name));
    open(null, { ...preset({ example: catalogue.opening.example }), ...Object.fromEntries(applied) });
    saveForFile(given);
    if (own) {
      const which = given.file ? `“${given.file}”` : "the file that it was made with";
      notices.push(
        `This link holds settings but no data. Open ${which} to apply them. Until then, here is an example.`,
      );
    }
  }
  [written, writtenVisit] = [store.settings, store.visit + Number(store.opening.busy)];
  update({ notices });
}

export function followTheAddress() {
  follow();
  addEventListener("hashchange", follow);
  let timer = 0;
  const write = () => {
    if (timer || written === store.settings) return;
    // Back returns to the last data set or lesson, not to every setting on the way.
    const isNewPlace = store.visit > writtenVisit && window.parent === window;
    [written, writtenVisit] = [store.settings, Math.max(store.visit, writtenVisit)];
    history[isNewPlace ? "pushState" : "replaceState"](null, "", `#${writeLink(written)}`);
    timer = window.setTimeout(() => {
      timer = 0;
      write();
    }, WRITE_EVERY_MS);
  };
  subscribe(write);
}
