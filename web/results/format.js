/** Statistics as a paper prints them. */

import { count, fixed } from "../lib/format.js";

/** @import { Maybe } from "../lib/format.js" */
/** @typedef {{per: number, ratio: Maybe, lower: Maybe, upper: Maybe}} Odds */
/**
 * A row of the coefficient table: Python's `TermRow`.
 * @typedef {object} Term
 * @property {string} name
 * @property {string | null} column
 * @property {Maybe} coef
 * @property {Maybe} se
 * @property {Maybe} z
 * @property {Maybe} p
 * @property {string | null} interval
 * @property {boolean} separates
 * @property {Odds | null} odds
 * @property {Maybe} cases
 * @property {Maybe} events
 * @property {string} sentence
 */

/** @param {Maybe} value null when it is too large for a float */
export function ratio(value) {
  if (value == null) return "∞";
  if (value >= 1e6 || value < 1e-4) return value.toExponential(1);
  return value >= 100 ? count(value) : value >= 0.095 ? fixed(value, 2) : value.toPrecision(2);
}

/** @param {Term} term */
export const interval = ({ interval: method, odds }) =>
  method && odds ? `${ratio(odds.lower)} to ${ratio(odds.upper)}` : "–";

/** @param {Maybe} p */
export const pValue = (p) => (p != null && p < 0.001 ? "< 0.001" : fixed(p, 3));

/** @param {Term} term */
export const perUnits = ({ odds }) =>
  odds && odds.per !== 1 ? `per ${odds.per.toLocaleString("en", { maximumSignificantDigits: 12 })}` : "";

/**
 * A probability as a percentage that never reads as certain.
 * @param {Maybe} p
 */
export function chance(p) {
  if (p == null || Number.isNaN(p)) return "–";
  if (p < 1e-5) return "< 0.001%";
  return p > 0.999 ? "> 99.9%" : `${p < 0.01 ? (100 * p).toPrecision(2) : (100 * p).toFixed(1)}%`;
}

/**
 * @param {string} text
 * @param {number} most
 */
export const shortened = (text, most) =>
  text.length > most ? `${text.slice(0, most >> 1)}…${text.slice(1 + (most >> 1) - most)}` : text;
