/**
 * Settings to and from the URL fragment. A link holds only what differs from its example or lesson.
 * Lists are written `a,b` (as JSON when a name would be ambiguous), and a key alone means "automatic".
 */

import catalogue from "logreg:catalogue";
import { objection, preset, SETTINGS, same } from "./settings.js";

/** @import { Setting, Settings } from "./settings.js" */

/** @type {Record<string, boolean>} */
const SWITCHES = { 1: true, true: true, on: true, 0: false, false: false, off: false };

/** @param {string} text */
const toNumber = (text) => (text.trim() ? Number(text) : Number.NaN);

/**
 * @param {Setting} setting
 * @param {string} text
 */
function parse({ kind }, text) {
  if (kind === "switch") return SWITCHES[text];
  if (kind === "integer" || kind === "number") return toNumber(text);
  if (kind === "text" || kind === "choice") return text;
  const items = text ? text.split(",") : [];
  if (kind === "numbers") return items.map(toNumber);
  if (kind === "texts" && !text.startsWith('["')) return items;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** @param {any} value */
function spell(value) {
  if (typeof value === "boolean") return value ? "1" : "0";
  if (typeof value !== "object") return String(value);
  const isPlain = Array.isArray(value) && value.every((item) => /^[^,"]+$/.test(item));
  return isPlain ? value.join(",") : JSON.stringify(value);
}

/**
 * Return the settings that a fragment gives, and a sentence for each value that had to be ignored.
 * @param {string} fragment
 */
export function readLink(fragment) {
  /** @type {Settings} */
  const given = {};
  const ignored = [];
  for (const part of fragment.replace(/^#/, "").split("&")) {
    for (const [name, text] of new URLSearchParams(part)) {
      const setting = SETTINGS.get(name);
      if (!setting) {
        ignored.push(`There is no setting “${name}”.`);
      } else if (!part.includes("=")) {
        given[name] = setting.kind === "switch" ? true : setting.default;
      } else {
        const value = parse(setting, text);
        const wanted = objection(setting, value) ?? unknownId(name, text);
        if (wanted) ignored.push(`“${name}” must be ${wanted}, not “${text.slice(0, 60)}”.`);
        else given[name] = value;
      }
    }
  }
  return { given, ignored };
}

/**
 * @param {string} name
 * @param {string} id
 */
function unknownId(name, id) {
  const known = name === "example" ? catalogue.examples : name === "lesson" ? catalogue.lessons : null;
  const ids = known?.map((/** @type {{id: string}} */ each) => each.id);
  return !ids || ids.includes(id) ? null : `one of ${ids.join(", ")}`;
}

/**
 * Return the fragment, without its `#`, that opens on these settings.
 * @param {Settings} settings
 */
export function writeLink(settings) {
  const implied = { ...preset(settings), lesson: null, example: preset({ lesson: settings.lesson }).example };
  const first = ["lesson", "example", "data", "file"];
  return [...new Set([...first, ...SETTINGS.keys()])]
    .filter((name) => !same(settings[name], /** @type {Settings} */ (implied)[name]))
    .map((name) => (settings[name] === null ? name : `${name}=${escapeValue(spell(settings[name]))}`))
    .join("&");
}

/**
 * Commas, colons and slashes are legal in a fragment, and links read better with them.
 * @param {string} text
 */
const escapeValue = (text) => encodeURIComponent(text).replace(/%2C|%3A|%2F/g, decodeURIComponent);
