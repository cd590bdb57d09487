// The part of the plane that is in sight. A point is "on the screen" when it is measured from the canvas's corner.

import { clamp } from "./geometry.js";

export const ZOOM = {
  least: 0.1,
  legible: 0.3, // A drawing that would need less to fit opens at its start.
  partial: 0.7, // The zoom at which it then opens.
  fitted: 1.25, // A small drawing is not blown up past this.
  most: 2.5,
};

const BLANK_CENTRE = { x: 300, y: 200 };
const MARGIN = 100; // Round a fitted drawing, for loops, labels and the start arrow.

export class Viewport {
  centre = BLANK_CENTRE;
  zoom = 1;

  constructor(element) {
    this.element = element;
  }

  get width() {
    return this.element.clientWidth;
  }

  get height() {
    return this.element.clientHeight;
  }

  toScreen({ x, y }) {
    const { width, height, centre, zoom } = this;
    return { x: width / 2 + (x - centre.x) * zoom, y: height / 2 + (y - centre.y) * zoom };
  }

  fromScreen({ x, y }) {
    const { width, height, centre, zoom } = this;
    return { x: centre.x + (x - width / 2) / zoom, y: centre.y + (y - height / 2) / zoom };
  }

  /** The point of the plane at which a pointer's event happened. */
  pointOf(event) {
    const { left, top } = this.element.getBoundingClientRect();
    const shrunk = this.element.currentCSSZoom ?? 1; // Present shrinks a page that is too tall.
    return this.fromScreen({ x: (event.clientX - left) / shrunk, y: (event.clientY - top) / shrunk });
  }

  /** A function that says whether a point is in sight, or within `margin` of it. */
  sightTest(margin = 0) {
    const low = this.fromScreen({ x: 0, y: 0 });
    const high = this.fromScreen({ x: this.width, y: this.height });
    return ({ x, y }) => x > low.x - margin && x < high.x + margin && y > low.y - margin && y < high.y + margin;
  }

  /** Slide the plane so that its point `held` comes to where `pointer` is now. */
  pan(held, pointer) {
    this.centre = { x: this.centre.x + held.x - pointer.x, y: this.centre.y + held.y - pointer.y };
  }

  /** Zoom in by `factor`, keeping the point `fixed` where it is on the screen. */
  zoomBy(factor, fixed = this.centre) {
    const onScreen = this.toScreen(fixed);
    this.zoom = clamp(this.zoom * factor, ZOOM.least, ZOOM.most);
    this.pan(fixed, this.fromScreen(onScreen));
  }

  /** Show the whole drawing; or, if that needs a zoom under `leastZoom`, the part that begins at its start. */
  fit({ states, start }, leastZoom) {
    if (states.length === 0) {
      this.centre = BLANK_CENTRE;
      this.zoom = 1;
      return;
    }
    const across = extent(states.map((state) => state.x));
    const down = extent(states.map((state) => state.y));
    this.centre = { x: across.middle, y: down.middle };
    this.zoom = Math.min(ZOOM.fitted, this.width / across.length, this.height / down.length);
    if (this.zoom < leastZoom) {
      this.zoom = ZOOM.partial;
      this.pan(states[start ?? 0], this.fromScreen({ x: MARGIN * this.zoom, y: this.height / 2 }));
    }
  }
}

/** The middle of some coordinates, and the length that holds them with a margin at each end. */
function extent(coordinates) {
  const least = Math.min(...coordinates);
  const most = Math.max(...coordinates);
  return { middle: (least + most) / 2, length: most - least + 2 * MARGIN };
}
