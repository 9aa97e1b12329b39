/** The ways in which a call to Python can end without a value. */

/** @typedef {{label: string, change: Record<string, unknown>}} Remedy */

/** Python refused the input. The message is for the user, and each remedy is a change of settings. */
export class Refusal extends Error {
  name = "Refusal";

  /**
   * @param {string} message
   * @param {Remedy[]} remedies
   */
  constructor(message, remedies = []) {
    super(message);
    this.remedies = remedies;
  }
}

/** The runtime was stopped before it answered. */
export class Stopped extends Error {
  name = "Stopped";

  constructor() {
    super("Stopped.");
  }
}

/** Something failed that is no fault of the input: a download, memory, the worker or our own code. */
export class Crash extends Error {
  name = "Crash";

  /**
   * @param {string} message A sentence or two for the user.
   * @param {{lost?: boolean, detail?: string}} facts `lost` says that the worker is gone, with all that it
   *   held. `detail` is for a bug report, such as Python's traceback.
   */
  constructor(message, { lost = false, detail = "" } = {}) {
    super(message);
    this.lost = lost;
    this.detail = detail;
  }
}

export const DAMAGED = "arrived damaged";

/** @param {number} status */
export const statusProblem = (status) => `is missing from the site (error ${status})`;

/**
 * Say that one of the site's own files did not arrive whole.
 * @param {string} name
 * @param {string} problem
 * @param {unknown} [cause]
 */
export function downloadCrash(name, problem, cause = "") {
  const remedy = "Check your connection and try again. If the site was updated just now, reload the page.";
  return new Crash(`Part of Python (${name}) ${problem}. ${remedy}`, { lost: true, detail: String(cause) });
}
