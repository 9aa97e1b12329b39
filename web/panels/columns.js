/** Choosing the outcome and the predictors. */

import { html, nothing } from "lit";
import { count } from "../lib/format.js";
import { declared } from "../state/settings.js";
import { change, store, update } from "../state/store.js";
import { checkbox, control, field, inputOf, select, textBox } from "./controls.js";

/** @typedef {{name: string, kind: string, missing: number}} Column */

const MOST_LISTED = 100;
let filter = "";

/**
 * A labelled menu for a setting that names a column or a value.
 * @param {string} name
 * @param {(string | [string, string])[]} choices
 * @param {string | null} value
 * @param {(value: string) => void} choose
 */
function menu(name, choices, value, choose = (chosen) => change({ [name]: chosen || null })) {
  const { label, help } = declared(name);
  return field(label, select(choices, value, choose, label), help);
}

/**
 * Return the settings that leave these columns out wherever they are in use.
 * @param {string[]} names
 */
function without(...names) {
  const { terms, categorical } = store.settings;
  /** @param {string} term */
  const uses = (term) => names.some((name) => term === name || term.split(/\s*[:^]\s*/).includes(name));
  /** @param {string[] | null} list */
  const rest = (list) => (list?.some((each) => !uses(each)) ? list.filter((each) => !uses(each)) : null);
  const features = store.data.choice.features.filter((/** @type {string} */ each) => !names.includes(each));
  return { features, terms: rest(terms), categorical: rest(categorical) };
}

/**
 * Give a column a role other than predictor. Predictors that were left to the defaults stay so.
 * @param {"target" | "trials"} role
 * @param {string} name
 */
function assign(role, name) {
  const { features, ...rest } = without(name);
  const isChosen = store.settings.features && features.length;
  change({
    ...rest,
    features: isChosen ? features : null,
    target: store.data.choice.target,
    [role]: name || null,
  });
}

/**
 * @param {string} name
 * @param {boolean} on
 */
function use(name, on) {
  const wanted = new Set([...store.data.choice.features, name]);
  /** @type {string[]} */
  const names = store.data.receipt.columns.map((/** @type {Column} */ each) => each.name);
  const patch = on ? { features: names.filter((each) => wanted.has(each)) } : without(name);
  // The next click may come before Python has described this one.
  store.data = { ...store.data, choice: { ...store.data.choice, features: patch.features } };
  change({ ...patch, target: store.data.choice.target });
}

/** @param {Column} column */
function predictor({ name, kind }) {
  const { choice, used } = store.data;
  const isUsed = choice.features.includes(name);
  const { levels, reference } = used?.predictors.find((/** @type {any} */ each) => each.name === name) ?? {};
  const reason = Object.hasOwn(choice.left_out, name) ? choice.left_out[name] : null;
  const remark = isUsed
    ? levels
      ? `${count(levels.length)} levels`
      : kind === "number"
        ? ""
        : kind
    : reason;
  const label = html`${name} ${remark ? html`<span class="muted">${remark}</span>` : nothing}`;
  return { name, kind, levels, reference, isUsed, box: checkbox(label, isUsed, (on) => use(name, on)) };
}

/** @param {ReturnType<typeof predictor>} column */
function coding({ name, kind, levels, reference }) {
  /** @type {string[]} */
  const others = (store.settings.categorical ?? []).filter((/** @type {string} */ each) => each !== name);
  /** @param {boolean} on */
  const toggle = (on) => {
    const categorical = on ? [...others, name] : others;
    change({ categorical: categorical.length ? categorical : null, reference: { [name]: null } });
  };
  const choose = (/** @type {string} */ level) => change({ reference: { [name]: level } });
  return html`${kind === "number" ? checkbox(`Treat ${name} as categories`, Boolean(levels), toggle) : nothing}
    ${levels ? field(`Reference for ${name}`, select(levels, reference, choose, `Reference for ${name}`)) : nothing}`;
}

/** @param {string[]} numbers the columns that could hold trials */
function moreTerms(numbers) {
  const { terms, trials } = store.settings;
  const { label, help } = declared("terms");
  /** @param {string} text */
  const accept = (text) => {
    const typed = text.split(",").flatMap((term) => term.trim() || []);
    change({ terms: typed.length ? typed : null });
  };
  return html`${field(label, textBox(label, terms?.join(", ") ?? "", accept, "a^2, a:b"), help)}
    <div class="fields wide">
      ${control("degree")}${menu("trials", [["", "One case a row"], ...numbers], trials, (name) => assign("trials", name))}
    </div>`;
}

export function columnsPanel() {
  const { receipt, choice, used } = store.data;
  /** @type {Column[]} */
  const columns = receipt.columns;
  const others = columns.filter(({ name }) => name !== choice.target);
  const candidates = others.filter(({ name }) => name !== store.settings.trials);
  const isLong = candidates.length > MOST_LISTED;
  const found = isLong
    ? candidates.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()))
    : candidates;
  const listed = found.slice(0, MOST_LISTED).map(predictor);
  /** @param {Event} event */
  const find = (event) => {
    filter = inputOf(event).value;
    update();
  };
  const names = columns.map(({ name }) => name);
  const values = used ? choice.values : [["", "Choose…"], ...choice.values];
  return html`<div class="fields ${choice.target.length > 12 ? "wide" : ""}">
      ${menu("target", names, choice.target, (name) => assign("target", name))}
      ${choice.values.length && !store.settings.trials ? menu("positive", values, used?.positive ?? store.settings.positive) : nothing}
    </div>
    ${store.settings.target ? nothing : html`<p class="muted">Check the outcome: it is a guess.</p>`}
    <fieldset>
      <legend class="label">Predictors (${count(choice.features.length)})</legend>
      <div class="bulk">
        <button class="quiet" @click=${() => change({ features: null })}>Suggested</button>
        <button class="quiet" @click=${() => change(without(...names))}>None</button>
      </div>
      ${isLong ? html`<input type="text" aria-label="Find a column" placeholder="Find a column" .value=${filter} @input=${find} />` : nothing}
      <div class="predictors">${listed.map(({ box }) => box)}</div>
      ${found.length > MOST_LISTED ? html`<p class="muted">And ${count(found.length - MOST_LISTED)} more.</p>` : nothing}
    </fieldset>
    <details>
      <summary>Categories and references</summary>
      <div class="inner">${listed.filter(({ isUsed }) => isUsed).map(coding)}</div>
    </details>
    <details>
      <summary>Curves and grouped rows</summary>
      <div class="inner">${moreTerms(others.filter(({ kind }) => kind === "number").map(({ name }) => name))}</div>
    </details>`;
}
