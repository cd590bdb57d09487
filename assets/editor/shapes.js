// States and arrows as SVG elements. editor.css colours them, and gestures.js tells them apart, by their classes.

import { svg } from "../common/elements.js";
import { RADIUS } from "./drawing.js";
import { clamp, heading, pointOn, towards } from "./geometry.js";
import { shortened } from "./lettering.js";

export const START_LENGTH = 42;

const HEAD = { length: 12, halfAngle: 0.38, base: 0.93 }; // `base` is the share of the curve at which the head begins.
const INNER_RING = RADIUS - 4.5; // The second circle of an accepting state.
const BODY = RADIUS - 7; // A drag from inside this moves the state.
const RIM = RADIUS + 12; // A drag from between the body and this makes an arrow.

// A longer name gets smaller type, so that its length times its size stays within `room`.
const NAME = { longest: 10, room: 74, smallestType: 9, largestType: 17 };

function coordinates({ x, y }) {
  return `${x},${y}`;
}

/** The elements of an arrow along `curve`: a wide unseen line that is easy to hit, the line itself, and its head. */
export function arrowParts(curve) {
  const [first, ...rest] = curve.map(coordinates);
  const path = `M${first} C${rest.join(" ")}`;
  const tip = curve[3];
  const backwards = heading(tip, pointOn(curve, HEAD.base));
  const barbs = [-HEAD.halfAngle, HEAD.halfAngle].map((turn) => towards(tip, backwards + turn, HEAD.length));
  return [
    svg("path", { class: "reach", d: path }),
    svg("path", { d: path }),
    svg("polygon", { points: [tip, ...barbs].map(coordinates).join(" ") }),
  ];
}

export function straightArrowParts(from, to) {
  return arrowParts([from, from, to, to]);
}

/** The arrow that marks `state` as the start. It comes from the direction `entry`. */
export function startShape(state, entry) {
  const parts = straightArrowParts(towards(state, entry, RADIUS + START_LENGTH), towards(state, entry, RADIUS));
  return svg("g", { class: "start" }, svg("title", {}, "Drag this to another state to start there."), ...parts);
}

export function stateShape({ name, accepting, x, y }, index) {
  const text = shortened(name, NAME.longest);
  const rings = accepting ? [RADIUS, INNER_RING] : [RADIUS];
  return svg(
    "g",
    { class: accepting ? "state in" : "state out", transform: `translate(${x} ${y})`, "data-state": index },
    svg("title", {}, name),
    svg("circle", { class: "rim", r: RIM }),
    ...rings.map((r) => svg("circle", { class: "ring", r })),
    svg("text", { "font-size": clamp(NAME.room / text.length, NAME.smallestType, NAME.largestType) }, text),
    svg("circle", { class: "body", r: BODY }),
  );
}

/** The outline of the state that a drag would add. */
export function ghostShape({ x, y }) {
  return svg("circle", { cx: x, cy: y, r: RADIUS });
}
