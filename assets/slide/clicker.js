// A clicker sends Page Down and Page Up. They are caught before any control sees them, so that they always turn.

/** Call `turn(forward)` at each press, for as long as `isListening()`. */
export function onClicker(isListening, turn) {
  function pressed(event) {
    if (!["PageDown", "PageUp"].includes(event.key) || !isListening()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.type !== "keydown") return;
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    turn(event.key === "PageDown");
  }
  addEventListener("keydown", pressed, true);
  addEventListener("keyup", pressed, true);
}
