/** Answers from Python's `Results`. A panel says what it needs as it is drawn, so a folded one costs nothing. */

import { html, nothing } from "lit";
import { download } from "../lib/download.js";
import { problem, stopped } from "../panels/parts.js";
import { Job } from "../state/job.js";
import { pick } from "../state/settings.js";
import { store, update } from "../state/store.js";
import { Refusal } from "../worker/errors.js";
import { savedModel, subjectKey } from "./subject.js";

/**
 * @typedef {object} Question
 * @property {string[]} [settings] those that the answer depends on, beside the model's own
 * @property {Record<string, unknown>} [args]
 * @property {Blob} [data]
 * @property {unknown} [version] anything else whose change calls for a new answer
 * @property {boolean} [exact] whether the answer to the question before must not stand in meanwhile
 */

/** @type {Set<Answer>} */
const answers = new Set();

/** @param {string} action */
const request = (action, args = {}) => ({ action, saved: savedModel()?.text, ...args });

export class Answer {
  /** The last answer, with the subject and the whole question that it is about. */
  #got = /** @type {{value: any, subject: string, key: string} | null} */ (null);
  #asked = "";
  #isNeeded = false;

  /**
   * @param {string} action a method of `Results`
   * @param {string} label what the status line calls the work
   */
  constructor(action, label) {
    this.action = action;
    this.job = new Job(label);
    answers.add(this);
  }

  /** Stop the work that no panel has needed since the last call. */
  static dropUnneeded() {
    for (const answer of answers) {
      if (!answer.#isNeeded && answer.job.busy) {
        answer.job.cancel();
        answer.#asked = "";
      }
      answer.#isNeeded = false;
    }
  }

  /**
   * Ask, unless this has been asked already, and return the latest answer about the present model or null.
   * @param {Question} [question]
   */
  need(question = {}) {
    const subject = subjectKey();
    if (!subject) return null;
    this.#isNeeded = true;
    const { settings = [], args, data, version, exact } = question;
    const key = JSON.stringify([subject, pick(store.settings, ...settings), args, version]);
    if (key !== this.#asked) {
      this.#asked = key;
      const sent = request(this.action, args);
      this.job.run(async (ask) => {
        // After each slice of its work, a slow action answers null or a part that is `pending`.
        for (let value = null; value === null || value.pending; update()) {
          value = await ask("results", sent, data);
          if (value !== null) this.#got = { value, subject, key };
        }
      });
    }
    const mayLag = this.job.busy && !exact;
    return this.#got?.key === key || (mayLag && this.#got?.subject === subject) ? this.#got.value : null;
  }

  /** The last answer, even if about another model. It may stand in, dimmed, while the next is on its way. */
  get last() {
    return this.#got?.value;
  }

  /**
   * What to show in place of an answer: its progress, or why there is none.
   * @param {(refusal: Refusal) => unknown} refusal how to show that Python refused
   */
  status(refusal = problem) {
    const { job } = this;
    const retry = () => {
      this.#asked = "";
      update();
    };
    if (job.problem instanceof Refusal) return refusal(job.problem);
    if (job.problem) return problem(job.problem, retry);
    if (job.stopped) return stopped(job.label, retry);
    if (!job.busy) return nothing;
    const { stage = job.label, share = 0 } = job.progress ?? {};
    return html`<p class="working muted"><progress aria-label=${stage} .value=${share}></progress>${stage}…</p>`;
  }
}

/** A button that downloads what an action returns, and says why if it cannot. */
export class Export {
  /**
   * @param {string} action
   * @param {string} label
   * @param {string} name the file's
   */
  constructor(action, label, name) {
    this.action = action;
    this.label = label;
    this.name = name;
    this.job = new Job(`Writing ${name}`);
  }

  button() {
    const type = this.name.endsWith(".json") ? "application/json" : "text/csv";
    const save = () =>
      this.job.run(async (ask) => download(this.name, await ask("results", request(this.action)), type));
    return html`<button @click=${save}>${this.label}</button>${problem(this.job.problem)}`;
  }
}
