/** Answers from Python's `Results`. A panel says what it needs as it is drawn, so a folded one costs nothing. */

import { html, nothing } from "lit";
import { download } from "../lib/download.js";
import { problem } from "../panels/parts.js";
import { Job } from "../state/job.js";
import { pick } from "../state/settings.js";
import { store, update } from "../state/store.js";
import { savedModel, subjectKey } from "./subject.js";

/** @import { Ask } from "../state/job.js" */
/**
 * @typedef {object} Question
 * @property {string[]} [settings] those that the answer depends on, beside the model's own
 * @property {Record<string, unknown>} [args]
 * @property {Blob} [data]
 * @property {unknown} [version] anything else whose change calls for a new answer
 */

/** @type {Set<Answer>} */
const answers = new Set();

/**
 * Ask until the answer is whole: a slow action answers null after each slice of its work.
 * @param {Ask} ask
 * @param {string} action
 * @param {Question} question
 */
async function whole(ask, action, { args, data } = {}) {
  const saved = savedModel()?.text;
  for (;;) {
    const value = await ask("results", { action, saved, ...args }, data);
    if (value !== null) return value;
  }
}

export class Answer {
  /** Counts the answers that have come. */
  arrivals = 0;
  /** @type {any} */
  #value = null;
  /** The subject that the value is about. */
  #about = "";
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
    const { settings = [], args, version } = question;
    const key = JSON.stringify([subject, pick(store.settings, ...settings), args, version]);
    if (key !== this.#asked) {
      this.#asked = key;
      this.job.run(async (ask) => {
        this.#value = await whole(ask, this.action, question);
        this.#about = subject;
        this.arrivals++;
      });
    }
    if (this.job.problem || this.job.stopped) this.#value = null;
    return this.#about === subject ? this.#value : null;
  }

  /** The last answer, even if about another model. It may stand in, dimmed, while the next is on its way. */
  get last() {
    return this.#value;
  }

  /** What to show in place of an answer: its progress, or why there is none. */
  status({ remedies = true } = {}) {
    const { job } = this;
    const retry = () => {
      this.#asked = "";
      update();
    };
    if (job.problem) return problem(remedies ? job.problem : { message: job.problem.message }, retry);
    if (job.stopped) {
      return html`<div class="note info"><p>${job.label} was stopped.</p><button @click=${retry}>Resume</button></div>`;
    }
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
    const save = () => this.job.run(async (ask) => download(this.name, await whole(ask, this.action), type));
    return html`<button @click=${save}>${this.label}</button>${problem(this.job.problem)}`;
  }
}
