import { LitElement } from "lit";
import { subscribe } from "../state/store.js";

/** An element in the page's own DOM, where the style sheet and labels reach it. */
export class Plain extends LitElement {
  createRenderRoot() {
    return this;
  }
}

/** An element that is drawn again whenever the store changes. */
export class View extends Plain {
  #unsubscribe = () => {};

  connectedCallback() {
    super.connectedCallback();
    this.#unsubscribe = subscribe(() => this.requestUpdate());
    this.requestUpdate();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#unsubscribe();
  }
}
