/** Keeps `<html data-state>` at loading, busy, ready or error, for scripts that drive the page. */

import { running } from "../state/job.js";
import { store, subscribe } from "../state/store.js";

function current() {
  if (store.python.failure) return "error";
  if (!store.python.ready) return "loading";
  if (running.size) return "busy";
  return document.querySelector(".problem") ? "error" : "ready";
}

export function publishState() {
  const { dataset } = document.documentElement;
  let timer = 0;
  subscribe(() => {
    // A change may be the end of an error, so a script that waits must not find the old one.
    if (current() === "busy" || dataset.state === "error") dataset.state = "busy";
    // By the next task the views are drawn, and any work that follows from a change has begun.
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      dataset.state = current();
    });
  });
}
