/** The settings that Python declares, and what the page needs to know about their values. */

import catalogue from "logreg:catalogue";

/**
 * @typedef {object} Setting
 * @property {string} name
 * @property {string} kind
 * @property {string} label
 * @property {string} help
 * @property {any} default null when the value is worked out from the data
 * @property {number | null} low
 * @property {number | null} high
 * @property {[value: string, label: string][]} choices
 */
/** @typedef {Record<string, any>} Settings */

/** @type {Record<string, Setting[]>} */
const GROUPS = catalogue.settings;

export const SETTINGS = new Map(Object.values(GROUPS).flatMap((group) => group.map((s) => [s.name, s])));

/** @type {Settings} */
export const DEFAULTS = Object.fromEntries([...SETTINGS.values()].map((s) => [s.name, s.default]));

/** @param {string} name */
export const declared = (name) => /** @type {Setting} */ (SETTINGS.get(name));

/**
 * The names of the settings in some groups. A name that is not a group's stands for itself.
 * @param {string[]} groups
 */
export const namesIn = (...groups) => groups.flatMap((group) => GROUPS[group]?.map((s) => s.name) ?? group);

/**
 * @param {Settings} settings
 * @param {string[]} groups
 * @returns {Settings}
 */
export const pick = (settings, ...groups) =>
  Object.fromEntries(namesIn(...groups).map((name) => [name, settings[name]]));

/**
 * @param {unknown} a
 * @param {unknown} b
 */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * The settings that an example or a lesson starts from.
 * @param {{example?: string | null, lesson?: string | null}} choice
 * @returns {Settings}
 */
export function preset({ example = null, lesson = null }) {
  const taught = catalogue.lessons.find((/** @type {any} */ each) => each.id === lesson);
  const id = example ?? taught?.settings.example ?? null;
  const shown = catalogue.examples.find((/** @type {any} */ each) => each.id === id);
  return { ...DEFAULTS, ...shown?.settings, ...taught?.settings, example: id, lesson };
}

/**
 * Return `settings` with `patch` applied. Settings that are mappings by column are merged.
 * @param {Settings} settings
 * @param {Settings} patch
 */
export function patched(settings, patch) {
  const next = { ...settings };
  for (const [name, value] of Object.entries(patch)) {
    next[name] = value;
    if (value && declared(name).kind.startsWith("mapping")) {
      const kept = Object.entries({ ...settings[name], ...value }).filter(([, each]) => each !== null);
      next[name] = kept.length ? Object.fromEntries(kept) : null;
    }
  }
  return next;
}

/** @param {unknown} value */
const isText = (value) => typeof value === "string";

/**
 * @param {unknown} value
 * @param {(item: unknown) => boolean} test
 */
const isList = (value, test) => Array.isArray(value) && value.every(test);

/**
 * Say what a setting's value must be, or return null if `value` will do.
 * @param {Setting} setting
 * @param {any} value
 */
export function objection({ kind, low, high, choices }, value) {
  const allowed = choices.map(([choice]) => choice);
  if (kind === "integer" || kind === "number") {
    const isNumber = kind === "integer" ? Number.isInteger(value) : Number.isFinite(value);
    if (isNumber && value >= (low ?? -Infinity) && value <= (high ?? Infinity)) return null;
    const [from, to] = [low, high].map((end) => (end && end < 1e-9 ? "above 0" : end?.toLocaleString("en")));
    return `${kind === "integer" ? "a whole number" : "a number"} from ${from} to ${to}`;
  }
  if (kind === "choice") return allowed.includes(value) ? null : `one of ${allowed.join(", ")}`;
  if (kind === "switch") return typeof value === "boolean" ? null : "1 or 0";
  if (kind === "numbers") return isList(value, Number.isFinite) ? null : "a list of numbers";
  if (kind === "texts" && allowed.length) {
    const isKnown = isList(value, (item) => allowed.includes(String(item)));
    return isKnown ? null : `a list from ${allowed.join(", ")}`;
  }
  if (kind === "texts") return isList(value, isText) ? null : "a list of names";
  if (kind === "text") return null;
  const test = kind === "mapping" ? isText : (/** @type {unknown} */ item) => isList(item, isText);
  const isMapping = value?.constructor === Object && Object.values(value).every(test);
  return isMapping ? null : "a JSON object with an entry for each column";
}
