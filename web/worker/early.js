/** The first script to run. A frame may be off screen, so there the page decides when to start. */

import { launchEarly } from "./launch.js";

if (window.top === window && "DecompressionStream" in window) launchEarly();
