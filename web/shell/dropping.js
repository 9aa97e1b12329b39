/** A table can be dropped or pasted anywhere on the page. */

import { openFile } from "../state/sources.js";
import { store } from "../state/store.js";

let pastes = 0;

/** A part of the page that takes files of its own prevents the default first. */
export function listenForTables() {
  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    classList.toggle("dropping", !event.defaultPrevented);
    event.preventDefault();
  });
  addEventListener("dragleave", (event) => event.relatedTarget || classList.remove("dropping"));
  addEventListener("drop", (event) => {
    classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    openFile(file, file.name);
  });
  addEventListener("paste", (event) => {
    const isTyping = /** @type {Element} */ (event.target).closest?.(
      "input[type=text], textarea, [contenteditable]",
    );
    if (isTyping || store.settings.tab === "exercise") return;
    // A spreadsheet puts a picture of the cells on the clipboard beside their text.
    const [text, file] = [event.clipboardData?.getData("text/plain"), event.clipboardData?.files[0]];
    if (text?.trim().includes("\n")) openFile(new Blob([text]), `Pasted table ${++pastes}`);
    else if (file) openFile(file, file.name);
  });
}
