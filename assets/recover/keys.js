// The left and right arrow keys move through the steps, unless the control in use needs them.

const MOVES = { ArrowLeft: -1, ArrowRight: 1 };
const NEEDS_ARROWS = "input:not([type=radio], [type=checkbox]), textarea, [role=slider], [role=listbox], dialog";
// A row of choices needs them only for somebody who reached it by keyboard. After a click on one, they are ours again.
const CHOICES = "[role=radiogroup], [role=tablist], [role=menu]";

export function onArrowKeys(isListening, move) {
  let cameByKeyboard = false;
  document.addEventListener("pointerdown", () => (cameByKeyboard = false), true);

  function pressed(event) {
    if (event.key === "Tab") cameByKeyboard = true;
    if (!(event.key in MOVES) || !isListening()) return;
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.target.closest(NEEDS_ARROWS) || (cameByKeyboard && event.target.closest(CHOICES))) return;
    event.preventDefault();
    event.stopPropagation();
    move(MOVES[event.key]);
  }
  document.addEventListener("keydown", pressed, true);
}
