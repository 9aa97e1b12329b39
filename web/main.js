/** Starts the page. */

import "./shell/app.js";
import { listenForTables } from "./shell/dropping.js";
import { keepFocus } from "./shell/focus.js";
import { tellHostTheHeight, whenSeen } from "./shell/framed.js";
import { publishState } from "./shell/page-state.js";
import { startPython } from "./state/engine.js";
import { followTheAddress } from "./state/route.js";
import { describeOnChange } from "./state/sources.js";

if (document.getElementById("cannot-run")?.hidden) {
  followTheAddress();
  describeOnChange();
  listenForTables();
  publishState();
  keepFocus();
  tellHostTheHeight();
  whenSeen(startPython);
}
