/** Numbers as the page writes them. A value that does not exist is a dash. */

/** @typedef {number | null | undefined} Maybe */

/**
 * @param {Maybe} value
 * @param {(value: number) => string} write
 */
const shown = (value, write) =>
  value == null || !Number.isFinite(value) ? "–" : write(value).replace(/^-(?=[0.]*$)/, "");

/**
 * With a fixed number of decimals, and an exponent when it is huge.
 * @param {Maybe} value
 */
export const fixed = (value, decimals = 4) =>
  shown(value, (v) => (Math.abs(v) >= 1e9 ? v.toExponential(3) : v.toFixed(decimals)));

/**
 * Like `fixed`, but a tiny value keeps its digits instead of reading 0.0000.
 * @param {Maybe} value
 */
export const precise = (value, decimals = 4) =>
  value && Math.abs(value) < 10 ** -decimals ? value.toExponential(2) : fixed(value, decimals);

/**
 * To a few significant digits, without trailing zeros.
 * @param {Maybe} value
 */
export const brief = (value, digits = 3) =>
  shown(value, (v) => {
    const size = Math.abs(v);
    if (size && (size < 1e-4 || size >= 1e12)) return v.toExponential(digits - 1).replace(/\.?0+e/, "e");
    return size >= 10 ** digits ? count(v) : String(Number(v.toPrecision(digits)));
  });

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** @param {Maybe} value */
export const count = (value) => shown(value, WHOLE.format);

/**
 * @param {number} value
 * @param {string} noun
 */
export const counted = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

/** @param {Maybe} share */
export const percent = (share, decimals = 0) => shown(share, (v) => `${(100 * v).toFixed(decimals)}%`);
