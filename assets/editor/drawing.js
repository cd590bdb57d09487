// A drawing, and the changes to its states. It is a plain object, much as in our JSON format:
//
//   states    a list of { name, accepting, x, y }; elsewhere a state is its index in this list
//   start     a state, or null
//   arrows    a list of { source, target, label }, with at most one from each source to each target
//   alphabet  symbols that belong to it even if no arrow reads them, spelt as in labels

import { distance } from "./geometry.js";

export const RADIUS = 26; // Of a state's circle.
export const GRID = 10; // States are placed at multiples of this.

const FIRST_PLACE = { x: 90, y: 90 };
const SPACING = 140; // Between states that are placed automatically.
const STATES_IN_A_ROW = 4;

export function blankDrawing() {
  return { states: [], start: null, arrows: [], alphabet: [] };
}

export function sameDrawing(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The nearest point of the grid. */
export function snapped({ x, y }) {
  return { x: GRID * Math.round(x / GRID), y: GRID * Math.round(y / GRID) };
}

/** The index of the arrow from `source` to `target`, or −1 if there is none. */
export function findArrow(drawing, source, target) {
  return drawing.arrows.findIndex((arrow) => arrow.source === source && arrow.target === target);
}

/** The first place with room for a state, going along rows from `corner`. */
export function freePlace(drawing, corner = drawing.states[0] ?? FIRST_PLACE) {
  for (let step = 0; ; step++) {
    const column = step % STATES_IN_A_ROW;
    const row = Math.floor(step / STATES_IN_A_ROW);
    const place = { x: corner.x + SPACING * column, y: corner.y + SPACING * row };
    if (drawing.states.every((state) => distance(state, place) > 3 * RADIUS)) return place;
  }
}

/** The first of q0, q1, … that no state has. */
function freeName(drawing) {
  const names = new Set(drawing.states.map((state) => state.name));
  let number = 0;
  while (names.has(`q${number}`)) number++;
  return `q${number}`;
}

/** Add a state and return its index. The first becomes the start. */
export function addState(drawing, place, name = freeName(drawing)) {
  drawing.states.push({ name, accepting: false, ...snapped(place) });
  if (drawing.states.length === 1) drawing.start = 0;
  return drawing.states.length - 1;
}

/** Remove a state and its arrows. The states after it move up by one. */
export function removeState(drawing, removed) {
  const renumbered = (state) => (state > removed ? state - 1 : state);
  drawing.states.splice(removed, 1);
  drawing.start = drawing.start === removed ? null : renumbered(drawing.start);
  drawing.arrows = drawing.arrows
    .filter(({ source, target }) => source !== removed && target !== removed)
    .map(({ source, target, label }) => ({ source: renumbered(source), target: renumbered(target), label }));
}

export function toggleAccepting(drawing, state) {
  drawing.states[state].accepting = !drawing.states[state].accepting;
}

export function setStart(drawing, state) {
  drawing.start = state;
}
