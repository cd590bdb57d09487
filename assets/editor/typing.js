// The box that opens over a name or a label on the canvas.

import { textBox } from "../common/elements.js";
import { clamp } from "./geometry.js";
import { historyCommand } from "./keys.js";

export const LONGEST_TEXT = 2000;

const EDGE = { x: 40, y: 16 }; // The box's middle stays this far inside the canvas.

export class TypingBox {
  keep = null; // While the box is open, the function that takes its text.
  element = textBox({
    class: "typing",
    hidden: "",
    maxlength: LONGEST_TEXT,
    "aria-label": "Name or label",
    title: "Part symbols with commas, as in 0,1. For an empty move, type eps.",
    blur: () => this.finish(),
    keydown: (event) => this.onKey(event),
  });

  /** `leave` gives the focus back to the canvas. */
  constructor(viewport, leave) {
    this.viewport = viewport;
    this.leave = leave;
  }

  /** Open at the point `place`, holding `text` with all from `caret` on marked. */
  open({ place, text, caret, keep }) {
    const { element, viewport } = this;
    const { x, y } = viewport.toScreen(place);
    this.keep = keep;
    element.value = text;
    element.hidden = false;
    element.style.left = `${clamp(x, EDGE.x, viewport.width - EDGE.x)}px`;
    element.style.top = `${clamp(y, EDGE.y, viewport.height - EDGE.y)}px`;
    element.focus({ preventScroll: true });
    element.setSelectionRange(caret, text.length);
  }

  /** Close, and drop what was typed. */
  cancel() {
    this.keep = null;
    this.element.hidden = true;
  }

  /** Close, and keep what was typed. */
  finish() {
    const { keep } = this;
    this.cancel();
    keep?.(this.element.value.trim());
  }

  onKey(event) {
    if (event.isComposing) return; // The key belongs to an input method, as for Chinese or Japanese.
    if (event.key === "Escape") this.keep = null;
    // Leaving the box keeps its text, which an undo then takes back.
    if (event.key === "Enter" || event.key === "Escape" || historyCommand(event)) this.leave();
  }
}
