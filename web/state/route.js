/** Keeps the address and the page in step. It replaces the address, so a host page's history stays clean. */

import catalogue from "logreg:catalogue";
import { readLink, writeLink } from "./link.js";
import { download, unpack } from "./remote.js";
import { DEFAULTS, namesIn, preset } from "./settings.js";
import { open, openTable, saveForFile } from "./sources.js";
import { store, subscribe, update } from "./store.js";

/** Safari refuses more than 100 changes of address in 30 seconds. */
const WRITE_EVERY_MS = 350;

/** The settings that the address stands for. */
let written = store.settings;

function follow() {
  const { given, ignored } = readLink(location.hash);
  const notices = ignored.map((sentence) => `Part of this link was ignored. ${sentence}`);
  const known = given.file ? store.sources.findLast(({ name }) => name === given.file) : store.source;
  if (given.example || given.lesson) {
    open(null, { ...preset(given), ...given, file: null, data: null, rows: null });
  } else if (given.data || given.rows) {
    if (!store.visit) update({ settings: { ...DEFAULTS, ...given } });
    const name = given.data?.split(/[?#]/)[0].split("/").pop() || given.file || "Table from the link";
    const load = given.data ? download : unpack;
    openTable(name, { ...DEFAULTS, ...given }, (signal) => load(given.data ?? given.rows, signal));
  } else if (known) {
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
  written = store.settings;
  update({ notices });
}

export function followTheAddress() {
  follow();
  addEventListener("hashchange", follow);
  let timer = 0;
  const write = () => {
    if (timer || written === store.settings) return;
    written = store.settings;
    history.replaceState(null, "", `#${writeLink(written)}`);
    timer = window.setTimeout(() => {
      timer = 0;
      write();
    }, WRITE_EVERY_MS);
  };
  subscribe(write);
}
