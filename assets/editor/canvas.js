// The Draw tab: what is selected, and the commands on it. The buttons, the pointer and the keys all call these.

import { html } from "../common/elements.js";
import { CanvasTools } from "./canvas_tools.js";
import { GRID, RADIUS, addState, findArrow, freePlace, removeState, setStart, toggleAccepting } from "./drawing.js";
import { Gestures } from "./gestures.js";
import { Picture } from "./picture.js";
import { TypingBox } from "./typing.js";
import { ZOOM } from "./viewport.js";

const MOUSE_HINT =
  "Double-click: new state, or accepting · Drag: move · Drag from a rim: arrow · Right-click: start · Click and type: rename";
const TOUCH_HINT = "Double-tap: new state, or accepting · Drag from a rim: arrow · Tap a label to change it";
const FIRST_PLACE_ON_SCREEN = { x: 90, y: 110 }; // For a state that the button adds.
const NUDGES = {
  ArrowLeft: { x: -GRID, y: 0 },
  ArrowRight: { x: GRID, y: 0 },
  ArrowUp: { x: 0, y: -GRID },
  ArrowDown: { x: 0, y: GRID },
};

export class Canvas {
  selected = {}; // The index of a `state` or of an `arrow`.
  preview = {}; // What a drag shows before it is dropped: another `drawing`, or a `sketch`.
  needsFitting = true;

  constructor(store) {
    this.store = store;
    this.picture = new Picture(store.labels);
    this.viewport = this.picture.viewport;
    this.gestures = new Gestures(this);
    this.buttons = new CanvasTools(this);
    this.box = new TypingBox(this.viewport, () => this.focus());
    this.note = html("p", { class: "note" });

    this.tools = this.buttons.bars;
    const parts = [this.picture.element, this.note, this.buttons.zoomBar, this.box.element];
    this.element = html("div", { class: "stage" }, ...parts);
    this.hint = html("p", { class: "hint" }, matchMedia("(pointer: coarse)").matches ? TOUCH_HINT : MOUSE_HINT);
    this.picture.element.addEventListener("keydown", (event) => this.onKey(event));
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  // Showing

  update({ replaced, unrelated }) {
    if (replaced) {
      this.selected = {};
      this.box.cancel();
      this.gestures.cancel();
      this.needsFitting ||= unrelated || !this.store.drawing.states.every(this.viewport.sightTest());
    }
    this.draw();
  }

  draw() {
    const { store, preview } = this;
    if (this.viewport.width === 0) return; // It is not on the page.
    if (this.needsFitting) this.viewport.fit(store.drawing, ZOOM.legible);
    this.needsFitting = false;
    const drawn = this.picture.draw(preview.drawing ?? store.drawing, this.selected, preview.sketch);
    this.note.textContent = noteOnStates(drawn, store.drawing.states.length);
    this.note.classList.toggle("invitation", store.drawing.states.length === 0);
    this.buttons.update();
  }

  /** Draw at the screen's next frame, however many times this is called before then. */
  drawSoon() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  focus() {
    this.picture.element.focus({ preventScroll: true });
  }

  get hasSelection() {
    return this.selected.state !== undefined || this.selected.arrow !== undefined;
  }

  select(selected) {
    this.selected = selected;
    this.draw();
  }

  // Editing

  /** As the store's `edit`. On the canvas a symbol leaves the alphabet with its last arrow, unless Σ still reads it. */
  edit(change, amend) {
    const { labels } = this.store;
    this.store.edit((drawing) => {
      const before = labels.symbolsOn(drawing.arrows);
      change(drawing);
      if (drawing.arrows.some((arrow) => labels.readsAnySymbol(arrow.label))) return;
      const after = labels.symbolsOn(drawing.arrows);
      drawing.alphabet = drawing.alphabet.filter((symbol) => after.has(symbol) || !before.has(symbol));
    }, amend);
  }

  addStateAt(place) {
    this.edit((drawing) => (this.selected = { state: addState(drawing, place) }));
  }

  addStateInSight() {
    const place = freePlace(this.store.drawing, this.viewport.fromScreen(FIRST_PLACE_ON_SCREEN));
    const isWellInSight = this.viewport.sightTest(-RADIUS);
    this.needsFitting = !isWellInSight(place);
    this.addStateAt(place);
  }

  moveState(state, place) {
    this.selected = { state };
    this.edit((drawing) => Object.assign(drawing.states[state], place));
  }

  toggle() {
    this.edit((drawing) => toggleAccepting(drawing, this.selected.state));
  }

  makeStart(state = this.selected.state) {
    this.edit((drawing) => setStart(drawing, state));
  }

  remove() {
    const { state, arrow } = this.selected;
    this.selected = {};
    if (state !== undefined) this.edit((drawing) => removeState(drawing, state));
    if (arrow !== undefined) this.edit((drawing) => drawing.arrows.splice(arrow, 1));
  }

  /** An arrow to `target`, or with none, to a new state at `place`. It gets a likely symbol, which typing replaces. */
  connect(source, target, place) {
    const { labels, drawing: before } = this.store;
    const oldLabel = before.arrows[findArrow(before, source, target)]?.label;
    const symbol = labels.missingSymbol(before, source);
    this.edit((drawing) => {
      target ??= addState(drawing, place);
      labels.addMove(drawing, source, symbol, target);
      this.selected = { arrow: findArrow(drawing, source, target) };
    });
    const kept = oldLabel ? `${oldLabel},` : "";
    this.rename({ text: kept + symbol, caret: kept.length, amend: this.store.drawing !== before });
  }

  /** Open a box over what is selected. With `amend`, what is typed is part of the last step of the history. */
  rename({ text, caret = 0, amend = false } = {}) {
    const { state, arrow } = this.selected;
    const { states, arrows } = this.store.drawing;
    if (state !== undefined) {
      const keep = (name) => this.edit((drawing) => (drawing.states[state].name = name), amend);
      this.box.open({ place: states[state], text: text ?? states[state].name, caret, keep });
    } else if (this.picture.labelPlaces.has(arrow)) {
      const keep = (typed) =>
        this.edit((drawing) => (drawing.arrows[arrow].label = this.store.labels.tidy(typed)), amend);
      this.box.open({ place: this.picture.labelPlaces.get(arrow), text: text ?? arrows[arrow].label, caret, keep });
    }
  }

  onKey(event) {
    const { key } = event;
    if (this.gestures.press && key === "Escape") return this.gestures.cancel();
    if (this.gestures.press || event.ctrlKey || event.metaKey || !this.hasSelection) return;
    const state = this.store.drawing.states[this.selected.state];
    const nudge = NUDGES[key];
    if (key === "Delete" || key === "Backspace") this.remove();
    else if (key === "Enter" || key === "F2") this.rename();
    else if (key === "Escape") this.select({});
    else if (state && key === " ") this.toggle();
    else if (state && nudge) this.moveState(this.selected.state, { x: state.x + nudge.x, y: state.y + nudge.y });
    else if (key.length === 1) this.rename({ text: key, caret: 1 });
    else return;
    event.preventDefault();
  }
}

function noteOnStates(drawn, count) {
  if (count === 0) return "Double-click or double-tap to add the first state.";
  if (drawn < count) return `${drawn} of ${count.toLocaleString("en")} states in sight. Drag, or press Fit.`;
  return "";
}
