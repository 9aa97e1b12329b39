/** How well the model predicts, in-sample and cross-validated, and what a threshold makes of it. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { frame } from "../charts/frame.js";
import { announce } from "../lib/announce.js";
import { count, fixed, percent } from "../lib/format.js";
import { control, inputOf } from "../panels/controls.js";
import { fold, note, table } from "../panels/parts.js";
import { change, store, update } from "../state/store.js";
import { Answer } from "./answer.js";
import { explained } from "./parts.js";
import { calibrationChart, precisionChart, rocChart } from "./quality-charts.js";

/** @import { Series } from "./quality-charts.js" */

const inSample = new Answer("quality", "Measuring the predictions");
export const validation = new Answer("validation", "Cross-validating");

export const AUC_HELP =
  "How often an event gets a higher probability than another case. 0.5 is guessing, and 1 is perfect.";

const MEASURES = [
  ["auc", "AUC", AUC_HELP],
  [
    "average_precision",
    "Average precision",
    "The area under the precision-recall curve. Guessing gives the share of events.",
  ],
  ["log_loss", "Log loss", "The mean of −log of the probability given to what happened. Lower is better."],
  [
    "brier",
    "Brier score",
    "The mean squared gap between the probability and what happened. Lower is better.",
  ],
];
const RATES = [
  ["sensitivity", "Sensitivity", "The share of the events that are called positive."],
  ["specificity", "Specificity", "The share of the other cases that are called negative."],
  ["precision", "Precision", "The share of the cases called positive that are events."],
  ["accuracy", "Accuracy", "The share of all cases that are called rightly."],
];

/** Where the slider is during a drag. The setting follows on release. */
let dragged = /** @type {number | null} */ (null);

/** Python gives the counts at each stop of the slider, so only a threshold between stops needs a new answer. */
function between() {
  const { threshold } = store.settings;
  return Math.round(100 * threshold) / 100 === threshold ? null : threshold;
}

export const needValidation = () => validation.need({ settings: ["folds", "seed"], version: between() });

/**
 * @param {any} quality
 * @param {Pick<Series, "label" | "colour" | "dashed">} look
 * @returns {Series[]}
 */
function seriesOf(quality, look) {
  if (!quality) return [];
  const stops = quality.confusion.threshold;
  const stop = stops.indexOf(dragged ?? store.settings.threshold);
  return [{ ...look, quality, stop: stop < 0 ? stops.length - 1 : stop }];
}

/**
 * @param {string} caption
 * @param {string[][]} measures
 * @param {Series[]} all
 * @param {(series: Series, key: string) => string} cell
 */
function sideBySide(caption, measures, all, cell) {
  const rows = measures.map(([key, label, help]) => [
    explained(label, help),
    ...all.map((each) => cell(each, key)),
  ]);
  return table(
    caption,
    { columns: ["Measure", ...all.map((each) => each.label)], rows },
    { captionShown: true },
  );
}

/**
 * @param {Series} series
 * @param {any} outcome
 */
function confusionMatrix({ label, quality: { confusion }, stop }, outcome) {
  const [positive, negative] = [outcome.positive ?? outcome.target, outcome.negative];
  const [hit, miss, alarm, rest] = [
    "true_positives",
    "false_negatives",
    "false_positives",
    "true_negatives",
  ].map((key) => count(confusion[key][stop]));
  const rows = [
    [positive, html`<b>${hit}</b>`, miss],
    [negative, alarm, html`<b>${rest}</b>`],
  ];
  const columns = ["Really", `Called ${positive}`, `Called ${negative}`];
  return table(`Confusion matrix, ${label.toLowerCase()}`, { columns, rows }, { captionShown: true });
}

/** @param {Series} spoken the one that a screen reader is told of */
function slider({ quality: { confusion } }) {
  /** @param {Event} event */
  const drag = (event) => {
    dragged = inputOf(event).valueAsNumber;
    const stop = confusion.threshold.indexOf(dragged);
    announce(RATES.map(([key, label]) => `${label} ${percent(confusion[key][stop])}`).join(", "));
    update();
  };
  /** @param {Event} event */
  const release = (event) => {
    dragged = null;
    change({ threshold: inputOf(event).valueAsNumber });
  };
  // A drag that ends where it began fires no change.
  const settle = () => {
    if (dragged === store.settings.threshold) dragged = null;
  };
  const threshold = dragged ?? store.settings.threshold;
  return html`<div class="threshold no-print">
      ${control("threshold", { settings: { threshold } })}
      <input type="range" aria-label="Move the threshold" min="0" max="1" step="0.01" .value=${live(String(threshold))}
        @input=${drag} @change=${release} @pointerup=${settle} />
    </div>`;
}

/** @param {any} report */
function content(report) {
  const fitted = inSample.need({ version: between() });
  if (!fitted) return inSample.status();
  const heldOut = needValidation();
  const all = [
    ...seriesOf(fitted, { label: "In-sample", colour: "second", dashed: true }),
    ...seriesOf(heldOut, { label: "Cross-validated", colour: "accent", dashed: false }),
  ];
  const threshold = dragged ?? store.settings.threshold;
  return html`<div class="tables">
      ${sideBySide("Over all thresholds", MEASURES, all, ({ quality }, key) => fixed(quality[key], 3))}
      <div class="stack">
        <p>
          In-sample figures score the rows that the model was fitted to, so they flatter it.
          ${heldOut ? `Cross-validated figures deal the rows into ${heldOut.folds} stratified folds, and score each with a model fitted to the others.` : nothing}
          ${heldOut && heldOut.folds < store.settings.folds ? "With more folds, some would lack one of the outcomes." : nothing}
        </p>
        ${heldOut ? nothing : validation.status(({ message }) => note({ text: message }, "info"))}
        <div class="fields no-print">${control("folds")}${control("seed")}</div>
      </div>
    </div>
    <div class="charts square">
      ${[rocChart(all), precisionChart(all, report.events / report.cases), calibrationChart(all)].map(frame)}
    </div>
    ${slider(all[all.length - 1])}
    <div class="tables">
      ${sideBySide(`At a threshold of ${threshold}`, RATES, all, ({ quality, stop }, key) => percent(quality.confusion[key][stop], 1))}
      <div class="stack">${all.map((each) => confusionMatrix(each, report.outcome))}</div>
    </div>`;
}

/** @param {any} report */
export const quality = (report) =>
  fold("quality", html`Prediction quality <span class="muted">ROC, calibration, threshold</span>`, () =>
    content(report),
  );
