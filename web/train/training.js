/** The run that the Train tab shows: has Python compute it in slices, and fetches the step that is wanted. */

import catalogue from "logreg:catalogue";
import { announce } from "../lib/announce.js";
import { call } from "../state/engine.js";
import { Job } from "../state/job.js";
import { pick, preset, same } from "../state/settings.js";
import { modelKey, store, update } from "../state/store.js";

/** The first slice is short, so that a changed setting shows at once. */
const FIRST_SLICE_S = 0.04;
const SLICE_S = 0.1;
export const RUN_SETTINGS = ["penalty", "training", "added", "removed"];
const DRAWN_SETTINGS = [...RUN_SETTINGS, "axes", "plane"];

export class Training {
  job = new Job("Training");
  /** `Snapshot` in logreg/teach/snapshot.py. It stays while the next one is computed. */
  snapshot = /** @type {any} */ (null);
  /** The `Frame` that every view shows. */
  frame = /** @type {any} */ (null);
  /** The settings and the description of the data that `snapshot` is for. */
  settings = store.settings;
  data = store.data;
  /** The step to show, or null for the latest. */
  step = /** @type {number | null} */ (null);
  /** The page of rows to fetch with each frame, or null for none. */
  page = /** @type {number | null} */ (null);
  /** Whether the user has paused before the run was computed to its end. */
  halted = false;

  #key = /** @type {string | null} */ (null);
  #isCurrent = false;
  #fetching = false;
  /** @type {{exact: boolean} | null} */
  #wanted = null;
  #whenDrawn = /** @type {(() => void) | null} */ (null);
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** Whether a change is waiting for the last one to be drawn. */
  get isBehind() {
    return this.#whenDrawn !== null && this.job.busy;
  }

  /** Whether `snapshot` is for the present settings. */
  get isCurrent() {
    return this.#isCurrent;
  }

  /** Start afresh if the settings have changed. */
  sync() {
    const key = modelKey(...DRAWN_SETTINGS);
    if (key === this.#key) return;
    this.leave();
    this.#key = key;
    if (key === null) return;
    if (!this.snapshot) this.#showOpening();
    this.compute();
  }

  /** Stop working, because the settings have changed or the tab has closed. */
  leave() {
    this.#key = null;
    this.#isCurrent = false;
    this.job.cancel();
  }

  /** The opening example was computed when the site was built, so it is there before Python is. */
  #showOpening() {
    const { example, snapshot } = catalogue.opening;
    const groups = ["example", "columns", ...DRAWN_SETTINGS];
    if (same(pick(store.settings, ...groups), pick(preset({ example }), ...groups))) {
      Object.assign(this, { snapshot, frame: snapshot.frame, settings: store.settings, data: store.data });
    }
  }

  /** Compute the run, or the rest of it. */
  compute() {
    const { settings, data } = store;
    this.halted = false;
    this.job.run(async (ask) => {
      /** @type {(seconds: number, judged?: boolean) => Promise<void>} */
      const advance = async (seconds, judged = false) => {
        const { step, page } = this;
        this.#wanted = null;
        const snapshot = await ask("train", { action: "advance", seconds, judged, step, page });
        Object.assign(this, { snapshot, frame: snapshot.frame, settings, data });
        this.#isCurrent = true;
        // Drawing waits until the next slice has been asked for, so that Python is never idle.
        setTimeout(() => this.#sliced());
      };
      await advance(FIRST_SLICE_S);
      while (!this.snapshot.history.done && !this.halted) await advance(SLICE_S);
      if (!this.snapshot.history.done) return;
      if (!this.snapshot.verdict) {
        this.job.report("Finding the exact optimum", 0);
        await advance(0, true);
      }
      announce(`${this.snapshot.verdict.title}. ${this.snapshot.verdict.text}`);
    });
  }

  #sliced() {
    const { steps, length, done } = this.snapshot.history;
    if (this.job.busy && !done) this.job.report("Training", steps.at(-1) / length);
    this.#redraw();
    const waiting = this.#whenDrawn;
    this.#whenDrawn = null;
    waiting?.();
    this.#fetch();
  }

  /**
   * Make a change now or, while the last one is still to be drawn, right after. Of several, the last is made.
   * A dragged control would otherwise start runs faster than any could finish.
   * @param {() => void} makeChange
   */
  whenDrawn(makeChange) {
    const { visit } = store;
    if (this.job.busy && !this.#isCurrent && store.python.ready)
      this.#whenDrawn = () => store.visit === visit && makeChange();
    else makeChange();
  }

  /**
   * Show a step. Unless it must be `exact`, one close to it will do where that is much quicker.
   * @param {number | null} step
   */
  show(step, exact = true) {
    this.step = step;
    // While Python is training, each slice brings a frame with it.
    if (exact || !this.job.busy) this.#wanted = { exact };
    this.#fetch();
  }

  async #fetch() {
    if (this.#fetching || !this.#wanted || !this.#isCurrent) return;
    const [key, { length, done }] = [this.#key, this.snapshot.history];
    const exact = this.step === null ? done : this.#wanted.exact;
    const args = { action: "frame", step: this.step ?? length, exact, page: this.page };
    [this.#fetching, this.#wanted] = [true, null];
    try {
      const { source, settings } = store;
      const frame = await call("train", args, { source, settings, signal: new AbortController().signal });
      // A worker that has been replaced has lost the run.
      const isLost = frame.reached < this.snapshot.history.steps.at(-1);
      if (key === this.#key && isLost) this.compute();
      else if (key === this.#key) this.frame = frame;
    } catch (error) {
      if (key === this.#key) this.job.problem = /** @type {Error} */ (error);
      update();
    }
    this.#fetching = false;
    this.#fetch();
    this.#redraw();
  }
}
