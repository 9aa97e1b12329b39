/** The code editor. Its colours are in exercise.css, so that they follow the page's. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/**
 * @param {string} code
 * @param {{edited(code: string): void, focused(): void, run(): void}} on
 */
export function createEditor(code, on) {
  const run = () => {
    on.run();
    return true;
  };
  return new EditorView({
    doc: code,
    extensions: [
      python(),
      indentUnit.of("    "),
      indentOnInput(),
      history(),
      lineNumbers(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      keymap.of([{ key: "Mod-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({
        "aria-label": "Your solution, in Python",
        "aria-describedby": "editor-keys",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && on.edited(state.doc.toString())),
      EditorView.domEventObservers({ focus: on.focused }),
    ],
  });
}

/**
 * Replace all the code, in a way that Undo takes back.
 * @param {EditorView} editor
 * @param {string} code
 */
export const replaceCode = (editor, code) =>
  editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: code } });
