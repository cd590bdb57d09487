// The buttons of the Draw tab.

import { button, group } from "../common/elements.js";
import { ZOOM } from "./viewport.js";

const ZOOM_STEP = 1.25;

export class CanvasTools {
  constructor(canvas) {
    const { store, viewport } = canvas;
    this.canvas = canvas;
    this.forDrawing = [
      this.command("+ State", "Add a state. Or double-click an empty place.", () => canvas.addStateInSight()),
      this.command("Arrange", "Lay the states out automatically.", () => store.arrange()),
    ];
    this.forState = [
      this.command("Accepting", "Make the selected state accept, or reject. Or double-click it.", () =>
        canvas.toggle(),
      ),
      this.command("Start", "Start at the selected state. Or right-click it.", () => canvas.makeStart()),
    ];
    this.forSelection = [
      this.command("Rename", "Change the selected name or label. Or just type.", () => canvas.rename()),
      this.command("Delete", "Delete what is selected (Delete or Backspace).", () => canvas.remove()),
    ];
    const fit = () => viewport.fit(store.drawing, ZOOM.least);
    this.zoomBar = group(
      this.command("−", "Zoom out (Ctrl and the wheel).", () => viewport.zoomBy(1 / ZOOM_STEP), "Zoom out"),
      this.command("+", "Zoom in (Ctrl and the wheel).", () => viewport.zoomBy(ZOOM_STEP), "Zoom in"),
      this.command("Fit", "Bring the drawing into sight. Drag the background to move about.", fit),
    );
    this.bars = [group(...this.forDrawing), group(...this.forState, ...this.forSelection)];
  }

  /** A button that leaves the focus on the canvas, so that the keys keep working there. */
  command(text, title, action, name) {
    const click = () => {
      this.canvas.focus();
      action();
      this.canvas.draw();
    };
    return button(text, title, click, name);
  }

  /** Enable the buttons that can be used now. */
  update() {
    const { store, selected, hasSelection } = this.canvas;
    for (const each of this.forDrawing) each.disabled = store.locked;
    for (const each of this.forState) each.disabled = selected.state === undefined;
    for (const each of this.forSelection) each.disabled = !hasSelection;
  }
}
