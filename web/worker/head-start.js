/**
 * Runs main.js. Python's files pass through this thread, and the first drawing would hold them up,
 * so where they arrive quickly it is worth a short wait to send them on first.
 */

import { launchEarly } from "./launch.js";

const LATEST_MS = 300;

const late = new Promise((resolve) => setTimeout(resolve, LATEST_MS - performance.now()));
Promise.race([launchEarly(), late])
  .then(() => import("../main.js"))
  .catch((cause) => reportError(new Error("The page could not start.", { cause }))); // for cannot-run.js
