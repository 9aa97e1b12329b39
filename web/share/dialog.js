/** Share: the link to what is on screen, and a snippet that embeds it. */

import catalogue from "logreg:catalogue";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { copy } from "../lib/download.js";
import { Plain } from "../lib/view.js";
import { checkbox, field, textBox } from "../panels/controls.js";
import { note } from "../panels/parts.js";
import { writeLink } from "../state/link.js";
import { pack } from "../state/remote.js";
import { declared } from "../state/settings.js";
import { store } from "../state/store.js";

/** Longer links are cut by some mail programs and course sites. */
const MOST_PACKED = 8000;
const MOST_BYTES_TO_PACK = 200_000;
/** Panels that were opened to set a demonstration up, and would crowd its frame. */
const SET_UP = ["table", "receipt", "columns", "settings", "lessons"];
const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/** Whether the page, or the table that it links to, comes from the user's own computer. */
const isLocal = () =>
  ["", store.settings.data ?? ""].some((each) =>
    LOOPBACK.test(URL.canParse(each, location.href) ? new URL(each, location.href).hostname : ""),
  );

/** @param {import("../state/settings.js").Settings} settings */
const address = (settings) => `${location.origin}${location.pathname}#${writeLink(settings)}`;

/**
 * @param {string} link
 * @param {string} title
 */
function snippet(link, title) {
  // A detached element loads nothing, and the browser does the escaping.
  const frame = document.createElement("iframe");
  const attributes = {
    src: link,
    title,
    width: "100%",
    height: "600",
    style: "border: 0",
    loading: "lazy",
    allow: "clipboard-write",
  };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

/**
 * @param {string} label
 * @param {string} text
 * @param {number} rows
 */
const copyable = (label, text, rows) =>
  html`<div class="copyable">
    <textarea readonly rows=${rows} aria-label=${label} .value=${text}></textarea>
    <button @click=${(/** @type {Event} */ click) => copy(text, click)}>Copy ${label.toLowerCase()}</button>
  </div>`;

class ShareDialog extends Plain {
  #settings = { ...store.settings };
  /** The user's table, packed for a link; "" when it is too large, and null when there is none to offer. */
  #packed = /** @type {string | null} */ (null);
  #previewed = false;
  #title = (() => {
    const { lesson, example } = store.settings;
    const named = lesson ? catalogue.lessons : catalogue.examples;
    const subject = named.find((/** @type {{id: string}} */ { id }) => id === (lesson ?? example))?.title;
    return subject ? `Logistic regression: ${subject}` : "Logistic regression";
  })();

  async firstUpdated() {
    this.querySelector("dialog")?.showModal();
    const { source, settings } = store;
    if (!source || settings.data) return;
    const packed = source.blob.size > MOST_BYTES_TO_PACK ? "" : await pack(source.blob);
    this.#packed = packed.length > MOST_PACKED ? "" : packed;
    this.requestUpdate();
  }

  /** @param {import("../state/settings.js").Settings} patch */
  #set(patch) {
    Object.assign(this.#settings, patch);
    this.requestUpdate();
  }

  #ownData() {
    if (this.#packed === null) return nothing;
    const { rows, data } = this.#settings;
    const { file } = store.settings;
    const text = rows
      ? "The whole table is in the link, unused columns too. Anyone who has the link can read it."
      : data
        ? `The link fetches “${file}” from the site's folder. Anyone who can open the site can read it.`
        : "Your data is not included. The link has the file's name and your settings, and asks for the file.";
    const include = checkbox("Put the table itself in the link", Boolean(rows), (on) =>
      this.#set({ rows: on ? this.#packed : null, data: null, file }),
    );
    const beside = checkbox(
      "I have put this file in the site's folder, beside index.html",
      Boolean(data),
      (on) => this.#set({ rows: null, data: on ? encodeURIComponent(file) : null, file: on ? null : file }),
    );
    return html`${note({ text }, rows || data ? "warning" : "info")}
      <div class="row">
        ${this.#packed ? include : html`<span class="muted">This table is too large to go in a link.</span>`}
        ${file ? beside : nothing}
      </div>`;
  }

  /**
   * Tick boxes for a list setting. `listed` says whether a tick puts its choice in the list or keeps it out.
   * @param {"hide" | "controls"} name
   * @param {string} legend
   * @param {boolean} listed
   */
  #choices(name, legend, listed) {
    const { choices } = declared(name);
    const has = (/** @type {string} */ choice) => Boolean(this.#settings[name]?.includes(choice));
    const boxes = choices.map(([choice, label]) =>
      checkbox(listed ? declared(choice).label : label, has(choice) === listed, (on) => {
        const list = choices
          .map(([each]) => each)
          .filter((each) => (each === choice ? on === listed : has(each)));
        this.#set({ [name]: list.length ? list : null });
      }),
    );
    return html`<fieldset><legend class="label">${legend}</legend><div class="choices">${boxes}</div></fieldset>`;
  }

  render() {
    const show = this.#settings.show?.filter((/** @type {string} */ fold) => !SET_UP.includes(fold));
    const embedded = address({ ...this.#settings, embed: true, show: show?.length ? show : null });
    const { hide, controls } = store.settings;
    /** @param {string} title */
    const retitle = (title) => {
      this.#title = title || this.#title;
      this.requestUpdate();
    };
    const preview = () => {
      this.#previewed = !this.#previewed;
      this.requestUpdate();
    };
    const local =
      "This page or its table is served from your own computer, so the link works for nobody else. Host it first.";
    return html`<dialog class="share" aria-labelledby="share-title" @close=${() => this.remove()}>
      <div class="stack">
        <header class="row">
          <h2 id="share-title">Share</h2>
          <button @click=${() => this.querySelector("dialog")?.close()}>Close</button>
        </header>
        ${isLocal() ? note({ text: local }) : nothing}
        ${this.#ownData()}
        <section>
          <h3>Link</h3>
          ${copyable("Link", address({ ...this.#settings, hide, controls }), 2)}
        </section>
        <section>
          <h3>Embed in a course page</h3>
          ${this.#choices("hide", "Show", false)}
          ${this.#choices("controls", "Also put beside Play", true)}
          ${field("Title, for screen readers", textBox("Title, for screen readers", this.#title, retitle))}
          ${copyable("Snippet", snippet(embedded, this.#title), 3)}
          <div><button aria-expanded=${this.#previewed} @click=${preview}>Preview</button></div>
          ${this.#previewed ? keyed(embedded, html`<iframe title="Preview of the embed" src=${embedded}></iframe>`) : nothing}
        </section>
      </div>
    </dialog>`;
  }
}

customElements.define("share-dialog", ShareDialog);

export const showShare = () => document.body.append(new ShareDialog());
