/** The table's first rows, and a receipt of what was understood, with the means to correct it. */

import { html, nothing } from "lit";
import { brief, count, counted } from "../lib/format.js";
import { change, store } from "../state/store.js";
import { select, textBox } from "./controls.js";
import { fold, note, setOpen, table } from "./parts.js";
import { readingControls, separatorName } from "./reading.js";

const MOST_COLUMNS = 100;
const MOST_SKIPPED = 10;

/** @param {any} receipt */
function howRead({ rows, columns, encoding, separator, sheet, decimal, header, skipped }) {
  return [
    `${counted(rows, "row")}, ${counted(columns.length, "column")}`,
    sheet && `sheet “${sheet}”`,
    encoding?.toUpperCase(),
    separator && `${separatorName(separator).toLowerCase()} between cells`,
    encoding && decimal && `decimal ${decimal === "," ? "comma" : "point"}`,
    header === 0 ? "no header" : header && `header on line ${header}`,
    skipped.length && `${counted(skipped.length, "line")} skipped`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function droppedRows() {
  const { receipt, used } = store.data;
  if (!used || used.rows === receipt.rows) return nothing;
  const causes = Object.entries(used.dropped).map(([name, rows]) => `${name} (${count(rows)})`);
  const more = causes.length > 8 ? ` and ${causes.length - 8} more columns` : "";
  const why = causes.length ? ` for missing values in ${causes.slice(0, 8).join(", ")}${more}` : "";
  return html`<p class="muted">This model drops ${counted(receipt.rows - used.rows, "row")}${why}.</p>`;
}

/** @param {any} column */
function columnRow({ name, kind, missing, low, high, levels, examples }) {
  const values =
    levels === null
      ? `${brief(low, 6)} to ${brief(high, 6)}`
      : `${count(levels)}: ${examples.join(", ")}${levels > examples.length ? ", …" : ""}`;
  const shown = html`<span class="clipped">${values}</span>`;
  if (!store.source) return [name, kind, shown, count(missing)];
  /** @param {string} setting */
  const own = (setting) => new Map(Object.entries(store.settings[setting] ?? {})).get(name);
  /** @type {(string | [string, string])[]} */
  const kinds = [["", own("kinds") ? "automatic" : `${kind} (automatic)`], "number", "category", "text"];
  /** @param {string} text */
  const accept = (text) => change({ missing: { [name]: text ? text.split(/\s*;\s*/) : null } });
  return [
    name,
    select(
      kinds,
      own("kinds") ?? "",
      (chosen) => change({ kinds: { [name]: chosen || null } }),
      `Kind of ${name}`,
    ),
    shown,
    count(missing),
    textBox(`Missing markers of ${name}`, own("missing")?.join("; ") ?? "", accept, "e.g. 999; unknown"),
  ];
}

function details() {
  const { columns, skipped } = store.data.receipt;
  const heads = [
    "Column",
    "Kind",
    "Values",
    "Missing",
    ...(store.source ? ["Also missing when it says"] : []),
  ];
  const lines = skipped.slice(0, MOST_SKIPPED).map((/** @type {any} */ { line, reason, text }) => {
    return html`<li>Line ${count(line)} was skipped (${reason}): <code>${text}</code></li>`;
  });
  return html`${store.source ? readingControls(store.settings, change) : nothing}
    ${lines.length ? html`<ul class="muted">${lines}</ul>` : nothing}
    ${table("Columns", { columns: heads, rows: columns.map(columnRow) })}`;
}

function dataNotes() {
  const { receipt, used, refusal } = store.data;
  /** @type {{id: string, text: string}[]} */
  const notes = [...receipt.notes, ...(used?.notes ?? [])].filter(({ text }) => text !== refusal?.message);
  return notes.slice(0, 20).map((each) => note(each, each.id === "missing_code" ? "warning" : "info"));
}

export function previewPanel() {
  const { receipt, preview, choice } = store.data;
  const columns = receipt.columns.slice(0, MOST_COLUMNS).map((/** @type {any} */ { name, kind }) => {
    const role = name === choice.target ? "outcome" : choice.features.includes(name) ? kind : "not used";
    return html`${name}<small class=${role === "outcome" ? "outcome" : ""}>${role}</small>`;
  });
  const rows = preview.map((/** @type {string[]} */ row) => row.slice(0, MOST_COLUMNS));
  return html`<section class="card preview" aria-label="Table">
    <div class="row">
      <h2>${store.source?.name ?? "Table"}</h2>
      <p class="muted">${howRead(receipt)}</p>
      <button class="quiet" @click=${() => setOpen("table", false)}>Hide</button>
    </div>
    ${table("The first rows", { columns, rows })}
    ${droppedRows()}${dataNotes()}
    ${fold("receipt", store.source ? "Check or change how it was read" : "About each column", details)}
  </section>`;
}
