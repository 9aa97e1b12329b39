/** Getting things out of the page: downloads and the clipboard, with a way round where a frame blocks them. */

import { html, nothing, render } from "lit";
import { announce } from "./announce.js";

const MOST_SHOWN = 2_000_000;

/**
 * @param {string} name the file's name
 * @param {string | Uint8Array | Blob} content
 * @param {string} type its MIME type
 */
export function download(name, content, type) {
  const blob = new Blob([/** @type {BlobPart} */ (content)], { type });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  // A sandboxed frame drops a download without a word, and the page cannot tell.
  if (window.parent !== window) offer(`If ${name} did not download, copy it from here.`, blob);
}

/**
 * @param {string} text
 * @param {Event} click on the button, which then says that it worked
 */
export async function copy(text, click) {
  const button = /** @type {HTMLElement} */ (click.currentTarget);
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return offer("The clipboard is blocked here. Copy the selected text.", new Blob([text]), button);
  }
  announce("Copied");
  button.classList.add("done");
  setTimeout(() => button.classList.remove("done"), 1500);
}

/**
 * Show content where it can be copied by hand.
 * @param {string} message
 * @param {Blob} blob
 * @param {Element | null} opener
 */
export async function offer(message, blob, opener = document.activeElement) {
  document.querySelector(".offer")?.remove();
  const box = Object.assign(document.createElement("div"), { className: "offer" });
  const image = blob.type === "image/png" ? URL.createObjectURL(blob) : "";
  const text = image || blob.size > MOST_SHOWN ? "" : await blob.text();
  const close = () => {
    box.remove();
    URL.revokeObjectURL(image);
    /** @type {HTMLElement | null} */ (opener)?.focus();
  };
  render(
    html`<div role="dialog" aria-label="Copy by hand" @keydown=${(/** @type {KeyboardEvent} */ e) => e.key === "Escape" && close()}>
      <p>${image || text ? message : "If the file did not download, open this page in a new tab and try there."}</p>
      ${image ? html`<img src=${image} alt="The chart, to copy or save" />` : nothing}
      ${text ? html`<textarea readonly rows="5" aria-label="Text to copy" .value=${text}></textarea>` : nothing}
      <button @click=${close}>Close</button>
    </div>`,
    box,
  );
  (opener?.closest("dialog") ?? document.body).append(box);
  box.querySelector("textarea")?.select();
  /** @type {HTMLElement} */ (box.querySelector("textarea, button")).focus();
}
