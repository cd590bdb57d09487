// Keyboard shortcuts that more than one part of the editor must recognise.

/** "undo" or "redo" if the key press asks for that, and otherwise `null`. */
export function historyCommand(event) {
  if (!event.ctrlKey && !event.metaKey) return null;
  const letter = event.key.toLowerCase();
  if (letter === "z") return event.shiftKey ? "redo" : "undo";
  if (letter === "y") return "redo";
  return null;
}
