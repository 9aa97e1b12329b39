/** The controls that override how a file is read. */

import catalogue from "logreg:catalogue";
import { html, nothing } from "lit";
import { declared } from "../state/settings.js";
import { control, field, select, textBox } from "./controls.js";

/** @import { Settings } from "../state/settings.js" */

/** @type {Record<string, Record<string, string>>} */
const OFFERED = {
  encoding: catalogue.encodings,
  separator: { ",": "Comma", ";": "Semicolon", tab: "Tab", "|": "Bar", space: "Spaces" },
};

/** @param {string} separator as a receipt gives it */
export const separatorName = (separator) =>
  OFFERED.separator[{ "\t": "tab", " ": "space" }[separator] ?? separator] ?? `“${separator}”`;

/**
 * A file to be scored always keeps every row, so its settings have no such switch.
 * @param {Settings} settings
 * @param {(patch: Settings) => void} apply
 */
export function readingControls(settings, apply) {
  /** @param {string} name */
  const choice = (name) => {
    const [{ label, help }, value] = [declared(name), settings[name]];
    const offered = Object.entries({ "": "Automatic", ...(value && { [value]: value }), ...OFFERED[name] });
    return field(
      label,
      select(offered, value, (chosen) => apply({ [name]: chosen || null }), label),
      help,
    );
  };
  const { label, help } = declared("sheet");
  const sheet = textBox(label, settings.sheet ?? "", (name) => apply({ sheet: name || null }), "automatic");
  const isText = /\.(csv|tsv|txt|dat)$/i.test(settings.file ?? "") && !settings.sheet;
  return html`<div class="fields wide">
    ${isText ? nothing : field(label, sheet, help)}${choice("encoding")}${choice("separator")}
    ${["decimal", "header", "skip"].map((name) => control(name, { settings, apply }))}
    ${"all_rows" in settings ? control("all_rows", { settings, apply }) : nothing}
  </div>`;
}
