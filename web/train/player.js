/** Play, pause and step: decides which step of the run is shown. */

import { announce } from "../lib/announce.js";
import { count, precise } from "../lib/format.js";
import { change, store } from "../state/store.js";

/** At automatic speed a run takes this long, unless it has so few steps that each gets `SLOWEST_STEP_S`. */
const WHOLE_RUN_S = 7;
const SLOWEST_STEP_S = 0.15;
/** Most happens in the first steps, so the step number grows as this power of the time. */
const EASING = 3.5;

export class Player {
  playing = false;
  #training;
  #position = 0;
  #lastTick = 0;
  #animation = 0;
  #visit = 0;
  #linked = /** @type {number | null} */ (null);

  /** @param {import("./training.js").Training} training */
  constructor(training) {
    this.#training = training;
  }

  /** Play newly opened data, and otherwise follow the setting "step". */
  sync() {
    const { step } = store.settings;
    if (this.#visit !== store.visit) {
      this.#visit = store.visit;
      this.halt();
      this.#linked = step;
      this.#training.show(step);
      if (step === null && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.#start(0);
    } else if (step !== this.#linked) {
      this.#linked = step;
      if (!this.playing) this.#training.show(step);
    }
    if (this.playing && !this.#animation) this.#start(this.#training.step ?? 0);
  }

  /** The step that is shown, or is about to be. */
  get step() {
    const { step, frame, snapshot } = this.#training;
    return this.playing || step === null ? frame.step : Math.min(step, snapshot.history.length);
  }

  toggle() {
    const { frame, snapshot, job } = this.#training;
    if (this.playing) {
      this.#training.halted = true;
      this.seek(frame.step);
      return announce(`Paused at step ${count(frame.step)}. The loss is ${precise(frame.loss)}.`);
    }
    const { done, steps } = snapshot.history;
    this.#start(done && frame.step >= steps.at(-1) ? 0 : frame.step);
    this.#training.halted = false;
    if (!done && !job.busy) this.#training.compute();
    change({ step: null });
  }

  /**
   * Pause on a step.
   * @param {number} step
   */
  seek(step) {
    const { done, steps } = this.#training.snapshot.history;
    const last = steps.at(-1);
    this.halt();
    // Where the run has not been computed yet, it goes on by one step at a time.
    const reachable = done ? last : Math.max(last, this.#training.frame.step) + 1;
    this.#linked = done && step >= last ? null : Math.max(0, Math.min(step, reachable));
    this.#training.show(this.#linked);
    change({ step: this.#linked });
  }

  /**
   * Follow the scrubber while it is dragged.
   * @param {number} step
   */
  scrub(step) {
    this.halt();
    this.#training.show(step, false);
  }

  halt() {
    this.playing = false;
    this.suspend();
  }

  /** Stop the clock while the tab is closed. The next `sync` starts it again. */
  suspend() {
    cancelAnimationFrame(this.#animation);
    this.#animation = 0;
  }

  /** @param {number} step */
  #start(step) {
    [this.playing, this.#position, this.#lastTick] = [true, step, 0];
    this.#training.show(step, false);
    this.#animation = requestAnimationFrame((now) => this.#tick(now));
  }

  /** @param {number} now */
  #tick(now) {
    const training = this.#training;
    const seconds = this.#lastTick && (now - this.#lastTick) / 1000;
    this.#lastTick = now;
    if (training.job.problem || training.job.stopped) {
      this.halt();
      training.step = null;
      return change({ step: null });
    }
    this.#animation = requestAnimationFrame((next) => this.#tick(next));
    if (!training.isCurrent) return;
    const { steps, length, done } = training.snapshot.history;
    this.#position = later(this.#position, seconds, length);
    if (done && this.#position >= steps.at(-1)) return this.seek(length);
    if (Math.floor(this.#position) !== training.step) training.show(Math.floor(this.#position), false);
  }
}

/**
 * Return where playing has got to after some time.
 * @param {number} position
 * @param {number} seconds
 * @param {number} length
 */
function later(position, seconds, length) {
  const { speed } = store.settings;
  if (speed !== "auto") return position + Number(speed) * seconds;
  const duration = Math.min(WHOLE_RUN_S, length * SLOWEST_STEP_S);
  const eased = length * ((position / length) ** (1 / EASING) + seconds / duration) ** EASING;
  return Math.max(eased, position + seconds / SLOWEST_STEP_S);
}
