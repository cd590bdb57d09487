// The drawing as SVG. Only the part in sight is drawn, so a large drawing costs little more than a small one.

import { svg } from "../common/elements.js";
import { RADIUS } from "./drawing.js";
import { letter } from "./lettering.js";
import { obstaclesAmong, route } from "./routes.js";
import { arrowParts, startShape, stateShape } from "./shapes.js";
import { Viewport } from "./viewport.js";

const MOST_DRAWN = 500; // States, and as many arrows.
const DESCRIPTION = "Drawing. The Table tab edits it from the keyboard.";

/** The indices of the arrows that touch a state in the set `shown`. Those with both ends in it come first. */
function arrowsTouching(drawing, shown) {
  const inside = [];
  const leaving = [];
  for (const [index, { source, target }] of drawing.arrows.entries()) {
    if (shown.has(source) && shown.has(target)) inside.push(index);
    else if (shown.has(source) || shown.has(target)) leaving.push(index);
  }
  return [...inside, ...leaving];
}

export class Picture {
  scene = svg("g");
  element = svg("svg", { tabindex: 0, role: "application", "aria-label": DESCRIPTION }, this.scene);
  viewport = new Viewport(this.element);
  labelPlaces = new Map(); // By the index of the arrow, as last drawn.

  constructor(labels) {
    this.labels = labels;
  }

  /** `sketch` is the shapes of whatever is being dragged out. Returns how many states were drawn. */
  draw(drawing, selected, sketch = []) {
    const { states, start } = drawing;
    const isInSight = this.viewport.sightTest(RADIUS);
    const stateIndices = [...states.keys()].filter((index) => isInSight(states[index])).slice(0, MOST_DRAWN);
    const arrowIndices = arrowsTouching(drawing, new Set(stateIndices)).slice(0, MOST_DRAWN);

    const statesInSight = stateIndices.map((index) => states[index]);
    const arrows = arrowIndices.map((index) => drawing.arrows[index]);
    const obstacles = obstaclesAmong(statesInSight, arrows);
    const { routes, entry } = route(drawing, arrows, obstacles);
    const lettering = letter(routes, states, obstacles);

    const lines = [];
    const texts = [];
    this.labelPlaces.clear();
    for (const [order, index] of arrowIndices.entries()) {
      const { arrow, curve } = routes[order];
      const { text, place } = lettering[order];
      const line = svg("g", { class: "arrow", "data-arrow": index }, ...arrowParts(curve));
      const label = svg("text", { class: "label", "data-arrow": index, ...place }, text);
      line.classList.toggle("unlabelled", arrow.label.trim() === "");
      line.classList.toggle("selected", selected.arrow === index);
      label.classList.toggle("selected", selected.arrow === index);
      label.classList.toggle("wrong", Boolean(this.labels.readingOf(arrow.label).remark));
      lines.push(line);
      texts.push(label);
      this.labelPlaces.set(index, place);
    }
    if (stateIndices.includes(start)) lines.push(startShape(states[start], entry));

    const circles = stateIndices.map((index) => {
      const circle = stateShape(states[index], index);
      circle.classList.toggle("selected", selected.state === index);
      return circle;
    });

    const origin = this.viewport.toScreen({ x: 0, y: 0 });
    this.scene.setAttribute("transform", `translate(${origin.x} ${origin.y}) scale(${this.viewport.zoom})`);
    this.scene.replaceChildren(...lines, ...circles, ...texts, svg("g", { class: "sketch" }, ...sketch));
    return stateIndices.length;
  }
}
