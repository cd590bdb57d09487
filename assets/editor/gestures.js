// What a mouse, a pen or a finger does on the canvas. A press becomes a drag once it moves, and is a tap otherwise.

import { RADIUS, snapped } from "./drawing.js";
import { best, clamp, distance } from "./geometry.js";
import { sketchedCurve } from "./routes.js";
import { START_LENGTH, arrowParts, ghostShape, straightArrowParts } from "./shapes.js";

const MAIN_BUTTON = 0;
const RIGHT_BUTTON = 2;
const DOUBLE_TAP = { milliseconds: 500, pixels: 24 };
const WOBBLE = { mouse: 4, finger: 9 }; // Pixels that a press may move and still be a tap.
const CATCH = 2.2 * RADIUS; // A drag that ends this near a state ends on it, so a new state never touches another.
const WHEEL = { mostAtOnce: 20, zoomPerPixel: 0.01 }; // One notch of a mouse's wheel reports 100 pixels or more.

// The classes of what can be pressed, innermost first. A press on a "state" that is not on its "body" is on its rim.
const PARTS = ["body", "state", "start", "label", "arrow"];

/** The `part` that an element belongs to, and the index of its `state` or `arrow`. The background has none of them. */
function whatIs(element) {
  const indexOf = (kind) => {
    const owner = element.closest(`[data-${kind}]`);
    return owner ? Number(owner.dataset[kind]) : undefined;
  };
  return { part: PARTS.find((name) => element.closest(`.${name}`)), state: indexOf("state"), arrow: indexOf("arrow") };
}

export class Gestures {
  press = null; // While the pointer is down: what it pressed, the point `from` which it set out, and if it has `moved`.
  lastTap = null;

  constructor(canvas) {
    this.canvas = canvas;
    this.viewport = canvas.viewport;
    const { element } = canvas.picture;
    element.addEventListener("pointerdown", (event) => this.onDown(event));
    element.addEventListener("pointermove", (event) => this.onMove(event));
    element.addEventListener("pointerup", (event) => this.onUp(event));
    element.addEventListener("pointercancel", () => this.cancel());
    element.addEventListener("wheel", (event) => this.onWheel(event));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    // The mouse events that follow a press would take the focus from a label that has just opened.
    element.addEventListener("mousedown", (event) => event.preventDefault());
  }

  onDown(event) {
    if (!event.isPrimary) return;
    const { canvas } = this;
    const pressed = canvas.store.locked ? {} : whatIs(event.target);
    canvas.focus();
    if (event.button === RIGHT_BUTTON && pressed.state !== undefined) canvas.makeStart(pressed.state);
    if (event.button !== MAIN_BUTTON) return;
    canvas.picture.element.setPointerCapture(event.pointerId);
    this.press = { ...pressed, from: this.viewport.pointOf(event), moved: false };
  }

  onMove(event) {
    const { press, viewport, canvas } = this;
    if (!event.isPrimary || !press) return;
    const point = viewport.pointOf(event);
    const wobble = event.pointerType === "mouse" ? WOBBLE.mouse : WOBBLE.finger;
    press.moved ||= distance(point, press.from) * viewport.zoom > wobble;
    if (!press.moved) return;
    if (press.part === "body") canvas.preview = this.previewOfMove(press, point);
    else if (press.part === "state") canvas.preview = this.previewOfArrow(press, point);
    else if (press.part === "start") canvas.preview = this.previewOfStart(point);
    else viewport.pan(press.from, point);
    canvas.drawSoon();
  }

  onUp(event) {
    const { press, canvas } = this;
    if (!event.isPrimary || !press) return;
    const point = this.viewport.pointOf(event);
    this.cancel();
    if (!press.moved) return this.tap(press, event.timeStamp);
    this.lastTap = null;
    const reached = this.stateNear(point);
    if (press.part === "body") canvas.moveState(press.state, this.draggedTo(press, point));
    if (press.part === "state") canvas.connect(press.state, reached, point);
    if (press.part === "start" && reached !== undefined) canvas.makeStart(reached);
  }

  /** The wheel alone scrolls the page. A pinch on a trackpad arrives as Ctrl and the wheel. */
  onWheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pixels = clamp(event.deltaY, -WHEEL.mostAtOnce, WHEEL.mostAtOnce);
    this.viewport.zoomBy(Math.exp(-pixels * WHEEL.zoomPerPixel), this.viewport.pointOf(event));
    this.canvas.drawSoon();
  }

  tap({ part, state, arrow, from }, time) {
    const { canvas, lastTap } = this;
    const isDouble =
      lastTap !== null &&
      time - lastTap.time < DOUBLE_TAP.milliseconds &&
      distance(from, lastTap.from) * this.viewport.zoom < DOUBLE_TAP.pixels;
    this.lastTap = isDouble ? null : { time, from };
    canvas.select({ state, arrow });
    if (part === "label" || (isDouble && part === "arrow")) canvas.rename();
    else if (isDouble && state !== undefined) canvas.toggle();
    else if (isDouble && part === undefined) canvas.addStateAt(from);
  }

  cancel() {
    this.press = null;
    this.canvas.preview = {};
    this.canvas.drawSoon();
  }

  /** The state that a drag to `point` would end on, if any. */
  stateNear(point) {
    const { states } = this.canvas.store.drawing;
    const near = [...states.keys()].filter((index) => distance(states[index], point) < CATCH);
    return best(near, (index) => -distance(states[index], point));
  }

  /** Where the pressed state is, once the pointer has reached `point`. */
  draggedTo({ state, from }, point) {
    const { x, y } = this.canvas.store.drawing.states[state];
    return snapped({ x: x + point.x - from.x, y: y + point.y - from.y });
  }

  previewOfMove(press, point) {
    const { drawing } = this.canvas.store;
    const moved = { ...drawing.states[press.state], ...this.draggedTo(press, point) };
    return { drawing: { ...drawing, states: drawing.states.with(press.state, moved) } };
  }

  previewOfArrow(press, point) {
    const { states } = this.canvas.store.drawing;
    const reached = states[this.stateNear(point)];
    const sketch = arrowParts(sketchedCurve(states[press.state], reached ?? point));
    return { sketch: reached ? sketch : [ghostShape(point), ...sketch] };
  }

  previewOfStart(point) {
    const drawing = { ...this.canvas.store.drawing, start: this.stateNear(point) ?? null };
    return { drawing, sketch: straightArrowParts({ x: point.x - START_LENGTH, y: point.y }, point) };
  }
}
