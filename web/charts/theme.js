/** The style sheet's colours, for a canvas, which cannot read `var(--name)` itself. */

/** @type {Map<string, string>} */
const known = new Map();
const themes = [matchMedia("(prefers-color-scheme: dark)"), matchMedia("print")];
for (const theme of themes) theme.addEventListener("change", () => known.clear());

/**
 * @param {string} name such as "positive"
 * @returns {string} `#rrggbb`
 */
export function colour(name) {
  if (!known.has(name)) {
    known.set(name, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim());
  }
  return /** @type {string} */ (known.get(name));
}

/**
 * @param {() => void} listener
 * @returns {() => void} the way to stop listening
 */
export function onThemeChange(listener) {
  const controller = new AbortController();
  for (const theme of themes) theme.addEventListener("change", listener, { signal: controller.signal });
  return () => controller.abort();
}
