/** Python and R code for the same model, and the rows that it reads. */

import { html, nothing } from "lit";
import { copy } from "../lib/download.js";
import { fold } from "../panels/parts.js";
import { Answer, Export } from "./answer.js";

const recipe = new Answer("recipe", "Writing the code");
const rows = new Export("rows_file", "Download the cleaned rows", "cleaned-rows.csv");

/**
 * @param {string} language
 * @param {string | null} code
 */
const listing = (language, code) =>
  code
    ? html`<div class="row">
          <h3>${language}</h3>
          <button class="quiet no-print" aria-label="Copy the ${language} code" @click=${(/** @type {Event} */ e) => copy(code, e)}>Copy</button>
        </div>
        <pre role="group" aria-label="${language} code" tabindex="0">${code}</pre>`
    : nothing;

function content() {
  const found = recipe.need({ settings: ["intervals"] });
  if (!found) return recipe.status();
  return html`<p>${found.remark}</p>
    <div class="row no-print">${rows.button()}</div>
    ${listing("Python", found.python)}${listing("R", found.r)}`;
}

export const reproduce = () =>
  fold("reproduce", html`Reproduce this <span class="muted">in Python or R</span>`, content);
