/** The two menus that choose what is on a chart's axes. */

import { html } from "lit";
import { guard } from "lit/directives/guard.js";
import { select } from "../panels/controls.js";
import { change } from "../state/store.js";

/**
 * @param {"axes" | "plane"} setting
 * @param {string} noun
 * @param {string[]} names
 * @param {string[]} shown
 */
export function axisMenus(setting, noun, names, shown) {
  /** @param {number} axis */
  const menu = (axis) => {
    /** @param {string} name */
    const choose = (name) =>
      change({ [setting]: name === shown[1 - axis] ? shown.toReversed() : shown.with(axis, name) });
    return html`<label>${axis ? "↑" : "→"}${select(names, shown[axis], choose, `${noun} ${axis ? "up" : "across"}`)}</label>`;
  };
  // There may be 2,000 names, and the chart is drawn for every frame.
  return guard([...shown, ...names], () => html`<div class="axes">${menu(0)}${menu(1)}</div>`);
}
