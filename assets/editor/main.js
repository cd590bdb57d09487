// The automaton editor's entry point. pages/ui/widgets/editor.py mounts it, and docs/target.md maps its files.

import { Editor } from "./editor.js";
import { historyCommand } from "./keys.js";

// One editor for each key that Python uses. They are kept when Streamlit leaves the page, so their histories last.
const editors = new Map();
let lastUsed = null;

function editorFor(key) {
  if (!editors.has(key)) {
    const editor = new Editor();
    editor.element.addEventListener("focusin", () => (lastUsed = editor));
    editors.set(key, editor);
  }
  return editors.get(key);
}

// Ctrl+Z works after a click elsewhere on the page too, except in a text box, which has an undo of its own.
document.addEventListener("keydown", (event) => {
  const command = historyCommand(event);
  const focused = event.composedPath()[0];
  if (!command || focused.matches?.(":read-write")) return;
  const editor = [lastUsed, ...editors.values()].find((each) => each?.element.isConnected);
  if (!editor) return;
  event.preventDefault();
  editor.travel(command);
});

// The browser asks before a refresh would lose an edit that could not be sent.
window.addEventListener("beforeunload", (event) => {
  if ([...editors.values()].some((editor) => editor.store.isStranded)) event.preventDefault();
});

/** Streamlit calls this when it puts the editor on the page, and again whenever Python sends other data. */
export default function ({ data, parentElement, setStateValue }) {
  const editor = editorFor(data.key);
  const isNewlyPlaced = editor.element.parentNode !== parentElement;
  if (isNewlyPlaced) {
    parentElement.querySelector(".editor")?.remove(); // Another key's editor may have had this place.
    parentElement.append(editor.element);
  }
  editor.show(data.view);
  editor.store.receive(data, (message) => setStateValue("edit", message), isNewlyPlaced);
}
