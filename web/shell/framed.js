/** Living in a frame of someone else's page. */

export const isFramed = window.parent !== window;

/**
 * Call `start` once the page is on screen, so that frames further down cost nothing.
 * @param {() => void} start
 */
export function whenSeen(start) {
  if (!isFramed) return start();
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    start();
  });
  observer.observe(document.body);
}

/** Canvas acts on this message by itself, and embed-host.js does elsewhere. */
export function tellHostTheHeight() {
  if (!isFramed) return;
  const tell = () => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (height) window.parent.postMessage({ subject: "lti.frameResize", height }, "*");
  };
  new ResizeObserver(tell).observe(document.body);
  addEventListener("message", ({ data }) => data === "logreg:height?" && tell());
}
