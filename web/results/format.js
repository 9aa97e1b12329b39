/** Statistics as a paper prints them. */

import { fixed } from "../lib/format.js";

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
 * @property {[ratio: string, interval: string]} printed
 * @property {Maybe} cases
 * @property {Maybe} events
 * @property {string} sentence
 */

/** @param {Term} term */
export const ratio = ({ printed }) => printed[0];

/** @param {Term} term */
export const interval = ({ printed }) => printed[1] || "–";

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
