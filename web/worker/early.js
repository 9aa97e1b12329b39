/** The first script to run. It waits for neither the document nor the style sheet. */

import { launchEarly } from "./launch.js";

launchEarly();
