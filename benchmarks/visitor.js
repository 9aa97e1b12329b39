/** Stopwatches that run inside the page. Conditions are XPath, since the page's policy forbids eval. */

const nextFrame = () => new Promise(requestAnimationFrame);

/** @param {string} path */
const holds = (path) => document.evaluate(path, document, null, XPathResult.BOOLEAN_TYPE).booleanValue;

/**
 * The time from the user's next action to the first frame in which `condition` holds.
 * @param {string} condition
 */
async function timeUntil(condition) {
  /** @type {Event} */
  const action = await new Promise((resolve) => {
    for (const type of ["click", "change", "hashchange"])
      addEventListener(type, resolve, { capture: true, once: true });
  });
  do await nextFrame();
  while (!holds(`(${condition}) or /html[@data-state='error']`));
  await new Promise((drawn) => setTimeout(drawn));
  return performance.now() - action.timeStamp;
}

/**
 * How many frames a second show a new step, while the run plays or while the scrubber is moved.
 * @param {{seconds: number, scrub: boolean}} how
 */
async function frameRate({ seconds, scrub }) {
  const scrubber = /** @type {HTMLInputElement} */ (document.querySelector(".scrubber input"));
  const shown = () => document.querySelector(".scrubber .label")?.textContent;
  const start = await nextFrame();
  let [last, changes, now] = [shown(), 0, start];
  while (now - start < 1000 * seconds) {
    if (scrub) {
      scrubber.valueAsNumber = (scrubber.valueAsNumber + 7) % Number(scrubber.max);
      scrubber.dispatchEvent(new Event("input"));
    }
    now = await nextFrame();
    if (shown() !== last) changes += 1;
    last = shown();
  }
  return (1000 * changes) / (now - start);
}

/** The durations of the main thread's tasks. The browser reports those over 50 ms. */
const longTasks = /** @type {number[]} */ ([]);
new PerformanceObserver((list) => {
  longTasks.push(...list.getEntries().map((task) => task.duration));
}).observe({ type: "longtask" });

Object.assign(window, { timeUntil, frameRate, longTasks });
