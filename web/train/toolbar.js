/** The transport and the learning rate. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { brief, count } from "../lib/format.js";
import { control, inputOf, numberBox, select } from "../panels/controls.js";
import { explain } from "../panels/parts.js";
import { declared } from "../state/settings.js";
import { change, isShown, store } from "../state/store.js";

/** @import { Player } from "./player.js" */
/** @import { Training } from "./training.js" */

const ICONS = {
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  reset: "M2 2h2v12H2zM14 2v12L5 8z",
  back: "M10.5 2L12 3.5 7.5 8l4.5 4.5-1.5 1.5-6-6z",
  forward: "M5.5 2L4 3.5 8.5 8 4 12.5 5.5 14l6-6z",
};

/** @param {keyof typeof ICONS} name */
const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

/**
 * @param {Training} training
 * @param {Player} player
 */
function transport({ snapshot, frame }, player) {
  const { length } = snapshot.history;
  /** @type {(name: keyof typeof ICONS, label: string, step: () => number) => unknown} */
  const jump = (name, label, step) =>
    html`<button class="square" aria-label=${label} title=${label} @click=${() => player.seek(step())}>${icon(name)}</button>`;
  const playing = player.playing && store.python.ready;
  return html`<div class="transport" role="group" aria-label="Transport">
    <button class="primary play" ?disabled=${!store.python.ready} @click=${() => player.toggle()}>
      ${icon(playing ? "pause" : "play")}${playing ? "Pause" : "Play"}
    </button>
    ${jump("reset", "Reset", () => 0)}
    ${jump("back", "Step back", () => player.step - 1)}
    ${jump("forward", "Step forward", () => player.step + 1)}
    <label class="scrubber">
      <span class="label" aria-hidden="true">Step ${count(frame.step)} of ${count(length)}</span>
      <input type="range" aria-label="Step" min="0" max=${length} .value=${live(String(player.step))}
        @input=${(/** @type {Event} */ e) => player.scrub(inputOf(e).valueAsNumber)}
        @change=${(/** @type {Event} */ e) => player.seek(inputOf(e).valueAsNumber)} />
    </label>
    ${select(declared("speed").choices, store.settings.speed, (speed) => change({ speed }), "Speed")}
  </div>`;
}

/** The rate that the slider was last dragged to. */
let dragged = 0;

/** @param {Training} training */
function rateControl(training) {
  const { snapshot, settings } = training;
  const rate = training.isBehind && dragged ? dragged : (store.settings.rate ?? snapshot.rate);
  // Adam and Newton scale their own steps, so the guarantee is not about them.
  const isMarked = !["adam", "newton"].includes(settings.method);
  const mark = isMarked ? Math.log10(snapshot.safe_rate) : 0;
  const [low, high] = [Math.floor(mark - 3), Math.ceil(mark + 1)];
  /** @param {Event} event */
  const slide = (event) => {
    const chosen = Number((10 ** inputOf(event).valueAsNumber).toPrecision(2));
    dragged = Math.min(chosen, declared("rate").high ?? chosen);
    training.whenDrawn(() => {
      change({ rate: dragged });
      dragged = 0;
    });
  };
  const safe = `Below ${brief(snapshot.safe_rate)}, the mark, every full-batch step is sure to lower the loss.`;
  return html`<div class="rate">
    <div class="field">
      <span class="label">
        Learning rate${explain("the learning rate", `${declared("rate").help} ${isMarked ? safe : ""}`)}
        ${isMarked ? html`<span class="safe">safe below ${brief(snapshot.safe_rate, 2)}</span>` : nothing}
      </span>
      <div class="slider ${isMarked ? "marked" : ""}" style="--mark: ${(mark - low) / (high - low)}">
        <input type="range" aria-label="Learning rate, on a log scale" aria-valuetext=${brief(rate)}
          min=${low} max=${high} step="0.05" .value=${live(String(Math.log10(rate)))} @input=${slide} />
      </div>
    </div>
    ${numberBox("rate", { placeholder: `${brief(snapshot.rate)} auto` })}
  </div>`;
}

/**
 * @param {Training} training
 * @param {Player} player
 */
export function toolbar(training, player) {
  const parts = [
    isShown("transport") && transport(training, player),
    isShown("rate") && rateControl(training),
    ...(store.settings.controls ?? []).map((/** @type {string} */ name) => control(name)),
  ].filter(Boolean);
  return parts.length ? html`<div class="card toolbar">${parts}</div>` : nothing;
}
