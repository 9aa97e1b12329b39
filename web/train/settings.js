/** The controls for the training settings. */

import { html, nothing } from "lit";
import { control } from "../panels/controls.js";
import { store } from "../state/store.js";

export function settingsPanel() {
  const { method, holdout } = store.settings;
  return html`<div class="fields">
      ${["method", "steps"].map((name) => control(name))}
      ${method === "mini-batch" ? control("batch") : nothing}
      ${method === "momentum" ? control("momentum") : nothing}
      ${["loss", "l2", "holdout"].map((name) => control(name))}
      ${method === "mini-batch" || holdout ? control("seed") : nothing}
    </div>
    <div>${control("standardise")}${control("bias")}</div>`;
}
