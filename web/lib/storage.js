/** Local storage, which a frame may be refused. */

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`logreg:${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {boolean} whether it was kept
 */
export function remember(key, text) {
  try {
    localStorage.setItem(`logreg:${key}`, text);
    return true;
  } catch {
    return false;
  }
}
