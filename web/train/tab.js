/** The Train tab: lays out the views of one step of a run. */

import { html, nothing } from "lit";
import { frame } from "../charts/frame.js";
import { histogramChart } from "../charts/histogram.js";
import { lossChart } from "../charts/loss.js";
import { count } from "../lib/format.js";
import { View } from "../lib/view.js";
import { checkbox } from "../panels/controls.js";
import { fold, isOpen, note, problem, stopped } from "../panels/parts.js";
import { change, isShown, store, tableKey } from "../state/store.js";
import { numbersPanel } from "./numbers.js";
import { labelled, pinButtons } from "./pins.js";
import { Player } from "./player.js";
import { editableView } from "./points.js";
import { rowsPanel } from "./rows.js";
import { steerableSurface } from "./start.js";
import { toolbar } from "./toolbar.js";
import { Training } from "./training.js";
import { weightsTable } from "./weights.js";

// These outlast the element, so that a visit to another tab comes back to the same step.
const training = new Training(() =>
  /** @type {View | null} */ (document.querySelector("train-tab"))?.requestUpdate(),
);
const player = new Player(training);

/** Name the classes so that they make sense alone: "pass" does, but "1" and "yes" need their column. */
function classes() {
  const { choice, used } = training.data;
  const { positive, negative } = used.classes;
  if (!/^(.{0,3}|true|false|[\d.]+)$/i.test(positive) || !used.positive) return used.classes;
  return { positive: `${choice.target} = ${positive}`, negative: `${choice.target} = ${negative}` };
}

/** @param {string} text */
const placeholder = (text) => html`<p class="card empty">${text}</p>`;

const weightsCard = () =>
  html`<section class="card weights-card"><h3>Weights</h3>${weightsTable(training)}</section>`;

/** Whether the weights can take the place of a hidden chart, rather than have a row to themselves. */
const hasRoomForWeights = () =>
  isShown("weights") && !isShown("probabilities") && !["view", "loss", "surface"].every(isShown);

function charts() {
  const { snapshot, settings } = training;
  const { gap } = store.settings;
  if (!snapshot.scene.axes.length)
    return placeholder("Tick a predictor under “Outcome and predictors” to see it drawn.");
  const loss = () => ({
    ...lossChart(snapshot, training.frame, { gap, summed: settings.loss === "sum", ...labelled(training) }),
    controls: html`${pinButtons(training)}${checkbox("Gap, log scale", gap, (on) => change({ gap: on }))}`,
  });
  const surface = () =>
    snapshot.best
      ? frame(steerableSurface(training))
      : placeholder("The loss surface is drawn when the run is done.");
  return html`<div class="charts">
    ${isShown("view") ? frame(editableView(training, classes())) : nothing}
    ${isShown("loss") ? frame(loss()) : nothing}
    ${isShown("surface") ? surface() : nothing}
    ${hasRoomForWeights() ? weightsCard() : nothing}
  </div>`;
}

function verdict() {
  const { verdict, history } = training.snapshot;
  if (training.job.stopped) return stopped("Training", () => training.compute());
  if (!verdict) {
    const reached = `${count(history.steps.at(-1))} of ${count(history.length)} steps are done.`;
    return note({ text: `${reached} The verdict comes at the end.` }, "info");
  }
  // A remedy for another tab is of no use where the tabs are hidden, or in the middle of a lesson.
  const canLeave = isShown("tabs") && !store.settings.lesson;
  const remedies = verdict.remedies.filter((/** @type {any} */ remedy) => canLeave || !remedy.change.tab);
  const last = history.steps.at(-1);
  const text = html`By step ${count(last)}: <strong>${verdict.title}.</strong> ${verdict.text}`;
  return note(
    { text, remedies },
    training.frame.step < last ? "info" : verdict.id === "converged" ? "good" : "warning",
  );
}

function details() {
  const spread = () => frame(histogramChart(training.frame, classes()));
  const rows = () => rowsPanel(training);
  const [hasWeights, hasProbabilities] = [
    isShown("weights") && !hasRoomForWeights(),
    isShown("probabilities"),
  ];
  const numbers = isShown("numbers")
    ? fold("numbers", "One step in numbers", () => numbersPanel(training, player))
    : nothing;
  if (store.settings.embed) {
    return html`<div class="folds">
      ${hasWeights ? fold("weights", "Weights", () => weightsTable(training)) : nothing}
      ${hasProbabilities ? fold("rows", "Probabilities", () => [spread(), rows()]) : nothing}
      ${numbers}
    </div>`;
  }
  return html`<div class="charts">
      ${hasWeights ? weightsCard() : nothing}
      ${hasProbabilities ? spread() : nothing}
    </div>
    ${numbers}${hasProbabilities ? fold("rows", "Each row's probability", rows) : nothing}`;
}

class TrainTab extends View {
  willUpdate() {
    player.sync();
    training.sync();
    const { frame: shown, page, isCurrent } = training;
    const isOnePageOff = page !== null && training.data !== store.data;
    training.page = isOpen("rows") ? (isOnePageOff ? 0 : (page ?? 0)) : null;
    const lacksPart = isCurrent && ((isOpen("numbers") && !shown.worked) || (isOpen("rows") && !shown.page));
    if (lacksPart && !training.job.problem && !training.job.busy) training.show(training.step);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    player.suspend();
    training.leave();
  }

  render() {
    const { snapshot, job } = training;
    const failure = problem(job.problem, () => training.compute());
    if (store.described === tableKey() && store.data.refusal) return nothing;
    if (!snapshot && job.problem) return failure;
    if (!snapshot && job.stopped) return stopped("Training", () => training.compute());
    if (!snapshot)
      return placeholder(store.python.ready ? "Training…" : "The charts appear when Python has loaded.");
    const isStale = !training.isCurrent && store.python.ready;
    return html`<h2 class="unseen">Training</h2>
      ${failure}
      ${toolbar(training, player)}
      <div class="stack run ${isStale ? "stale" : ""}" ?hidden=${isStale && job.problem}>
        ${charts()}${isShown("verdict") ? html`<div class="verdict">${verdict()}</div>` : nothing}${details()}
      </div>`;
  }
}

customElements.define("train-tab", TrainTab);
