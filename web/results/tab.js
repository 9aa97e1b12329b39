/** The Results tab: the exact fit. The table and the notes lead, and the rest is folded away. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { View } from "../lib/view.js";
import { isOpen, note } from "../panels/parts.js";
import { running } from "../state/job.js";
import { store } from "../state/store.js";
import { Answer } from "./answer.js";
import { coefficientTable, options } from "./coefficients.js";
import { probabilityCurve } from "./curve.js";
import { meaning } from "./meaning.js";
import { overview, savedBanner, toolbar } from "./overview.js";
import { quality } from "./quality.js";
import { reproduce } from "./reproduce.js";
import { scoreFile } from "./scoring.js";
import { modelFigures, statistics } from "./statistics.js";
import { savedModel, subjectKey } from "./subject.js";
import { whatIf } from "./what-if.js";

const fit = new Answer("table", "Fitting");
const profiles = new Answer("profiles", "Profiling the likelihood");
const unadjusted = new Answer("unadjusted", "Fitting each predictor alone");

/** @param {{id: string, text: string}[]} notes */
function thingsToCheck(notes) {
  // The table's own notes are on the screen already while it is open, but it is not printed.
  const { receipt, used } = store.data;
  const above = isOpen("table") && !savedModel() ? [...receipt.notes, ...(used?.notes ?? [])] : [];
  const isAbove = (/** @type {{text: string}} */ { text }) => above.some((each) => each.text === text);
  /** @type {(some: typeof notes, more: string) => unknown} */
  const section = (some, more) =>
    some.length
      ? html`<section class="notes ${more}" aria-label=${more ? "Notes on the data" : "Things to check"}>
          ${some.map((each) => note(each, ["separation", "redundant"].includes(each.id) ? "info" : "warning"))}
        </section>`
      : nothing;
  return [
    section(notes.filter(isAbove), "print-only"),
    section(
      notes.filter((each) => !isAbove(each)),
      "",
    ),
  ];
}

/**
 * Return the answer to "table" with the intervals that have been profiled since.
 * @param {any} shown
 */
function withProfiles(shown) {
  const found = shown?.profiling && profiles.need({ settings: ["intervals", "per"], exact: true });
  return found
    ? { ...shown, profiling: found.pending, report: { ...shown.report, terms: found.terms } }
    : shown;
}

/**
 * @param {any} shown the answer to "table"
 * @param {boolean} hasData
 */
function coefficients({ report, method, profiling }, hasData) {
  const wantsAlone = hasData && store.settings.unadjusted;
  const alone = wantsAlone ? unadjusted.need({ settings: ["intervals", "per"], exact: true }) : null;
  return html`<section class="card stack">
    ${guard([report.terms, alone], () => coefficientTable(report, alone))}
    <p class="muted">${method}</p>
    ${profiling ? profiles.status() : nothing}${wantsAlone && !alone ? unadjusted.status() : nothing}
  </section>`;
}

/** @param {any} shown the answer to "table" */
function folds({ report, event }) {
  const hasData = !savedModel();
  return html`${isOpen("statistics") ? nothing : html`<section class="card stack print-only"><h3>Model statistics</h3>${modelFigures(report)}</section>`}
    ${statistics(report, hasData)}${hasData ? quality(report) : nothing}${probabilityCurve(event)}${whatIf(event)}
    ${scoreFile()}${hasData ? reproduce() : nothing}`;
}

class ResultsTab extends View {
  disconnectedCallback() {
    super.disconnectedCallback();
    Answer.dropUnneeded();
  }

  shouldUpdate() {
    const isShown = this.isConnected && store.settings.tab === "results";
    if (!isShown) Answer.dropUnneeded();
    return isShown;
  }

  updated() {
    Answer.dropUnneeded();
  }

  render() {
    const fresh = withProfiles(fit.need({ settings: ["intervals", "per", "threshold"] }));
    const isComing = subjectKey() ? fit.job.busy : running.size > 0;
    const shown = fresh ?? (isComing ? fit.last : null);
    const hasData = !savedModel();
    // The options keep their place whatever else is shown, so a refused penalty can be changed back.
    return html`<div class="results stack ${shown && !fresh ? "stale" : ""}" aria-busy=${!fresh && isComing}>
      ${savedBanner()}
      ${
        shown
          ? html`${overview(shown, hasData)}
            ${thingsToCheck(shown.report.notes)}
            ${coefficients(shown, hasData)}`
          : html`${subjectKey() ? fit.status() : nothing}${isComing ? nothing : toolbar(false)}`
      }
      ${hasData && (shown || (subjectKey() && !fit.job.busy)) ? options(shown) : nothing}
      ${shown ? html`${meaning(shown)}${folds(shown)}` : nothing}
    </div>`;
  }
}

customElements.define("results-tab", ResultsTab);
