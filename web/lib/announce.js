let timer = 0;

/**
 * Tell a screen reader. Of several messages in quick succession only the last is spoken.
 * @param {string} text
 */
export function announce(text) {
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    /** @type {HTMLElement} */ (document.getElementById("announcer")).textContent = text;
  }, 600);
}
