/** When a button does its job and goes, the keyboard's focus stays in the same part of the page. */

import { subscribe } from "../state/store.js";

export function keepFocus() {
  /** The focused element, and then its ancestors. @type {HTMLElement[]} */
  let trail = [];
  addEventListener("focusin", (event) => {
    trail = event.composedPath().filter((node) => node instanceof HTMLElement);
  });
  const restore = () => {
    if (document.activeElement !== document.body || !document.hasFocus() || trail[0]?.isConnected) return;
    const nearest = trail.find((element) => element.isConnected);
    nearest?.setAttribute("tabindex", "-1");
    nearest?.focus({ preventScroll: true });
  };
  subscribe(() => setTimeout(restore));
}
