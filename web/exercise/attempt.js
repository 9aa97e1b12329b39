/** A learner's work on one task. It outlives the tab's element, and the code outlives the page. */

import { announce } from "../lib/announce.js";
import { recall, remember } from "../lib/storage.js";
import { update } from "../state/store.js";
import { createEditor } from "./editor.js";
import { verdict } from "./result.js";
import { check, job, prepare } from "./runner.js";

/** @import { Outcome, Report } from "./result.js" */
/**
 * @typedef {object} Task see `logreg.teach.exercise.tasks`
 * @property {string} id
 * @property {string} title
 * @property {string[]} functions
 * @property {string} goal
 * @property {string[]} rules
 * @property {string} starter
 * @property {string[]} hints
 * @property {string} example
 * @property {Outcome} aim
 */

export class Attempt {
  hintsShown = 0;
  /** False once the browser has refused to store the draft. */
  isKept = true;
  /** The last run: the code as it was then, its report, and the case on view. */
  last = /** @type {{code: string, report: Report, shown?: Outcome} | null} */ (null);

  /** @param {Task} task */
  constructor(task) {
    const key = `exercise:${task.id}`;
    this.task = task;
    this.code = recall(key) ?? task.starter;
    this.editor = createEditor(this.code, {
      edited: (code) => {
        this.code = code;
        this.isKept = remember(key, code);
        update();
      },
      focused: prepare,
      run: () => this.run(),
    });
  }

  run() {
    if (job.busy) return;
    const { code } = this;
    check(code, this.task.id, (report) => {
      this.last = { code, report, shown: report.cases.find((each) => !each.passed) ?? report.cases[0] };
      announce([`${verdict(report)}.`, ...report.mistakes.map((each) => each.message)].join(" "));
      update();
    });
  }

  /** @param {Outcome} outcome */
  show(outcome) {
    if (this.last) this.last.shown = outcome;
    update();
  }

  revealHint() {
    const hint = this.task.hints[this.hintsShown];
    if (!hint) return;
    this.hintsShown += 1;
    announce(`Hint ${this.hintsShown}: ${hint.replaceAll("`", "")}`);
    update();
  }
}
