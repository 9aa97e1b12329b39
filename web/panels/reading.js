/** The controls that override how a file is read. */

import { html } from "lit";
import { declared } from "../state/settings.js";
import { control, field, select } from "./controls.js";

/** @import { Settings } from "../state/settings.js" */

/** @type {Record<string, Record<string, string>>} */
const OFFERED = {
  encoding: {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "windows-1252": "Western European",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "mac-roman": "Mac Roman",
    shift_jis: "Japanese",
    gb18030: "Simplified Chinese",
    big5: "Traditional Chinese",
    "euc-kr": "Korean",
  },
  separator: { ",": "Comma", ";": "Semicolon", tab: "Tab", "|": "Bar", space: "Spaces" },
};

/** @param {string} separator as a receipt gives it */
export const separatorName = (separator) =>
  OFFERED.separator[{ "\t": "tab", " ": "space" }[separator] ?? separator] ?? `“${separator}”`;

/**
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
  return html`<div class="fields wide">
    ${choice("encoding")}${choice("separator")}
    ${["decimal", "header", "skip"].map((name) => control(name, { settings, apply }))}
  </div>`;
}
