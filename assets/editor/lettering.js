// What is written beside each arrow, and where.

import { RADIUS } from "./drawing.js";
import { best, heading, pointOn, pointsAlong, towards } from "./geometry.js";

const LONGEST_LABEL = 24;
const LETTER = { width: 10, height: 20 }; // Roughly, in the type that editor.css gives to labels.
const GAP = 4; // Between a label and its arrow.
const MARGIN = 2; // Ink this near to a label counts as under it.
const SHARES_OF_THE_WAY = [0.5, 0.35, 0.65, 0.2, 0.8]; // Where along its arrow a label may go, best first.

// Whatever is drawn already is "ink": points close enough together that a label cannot fall between them.
const INK_PER_CURVE = 20;
const INK_SPACING = 6;

/** `text`, with an ellipsis in place of its end if it has over `most` characters. */
export function shortened(text, most) {
  const characters = [...text];
  return characters.length > most ? characters.slice(0, most - 1).join("") + "…" : text;
}

function inkOfState(state) {
  return Array.from({ length: INK_PER_CURVE }, (_, step) =>
    towards(state, (2 * Math.PI * step) / INK_PER_CURVE, RADIUS),
  );
}

function inkOfLabel(place, half) {
  const ink = [];
  for (let x = place.x - half.width; x <= place.x + half.width; x += INK_SPACING) {
    ink.push({ x, y: place.y - half.height }, { x, y: place.y }, { x, y: place.y + half.height });
  }
  return ink;
}

/** The direction from an arrow to the outer side of its curve. */
function outwardOf({ arrow, bend }, states) {
  if (arrow.source === arrow.target) return bend;
  const ahead = heading(states[arrow.source], states[arrow.target]);
  return bend > 0 ? ahead + Math.PI / 2 : ahead - Math.PI / 2;
}

/** The places that a label may have, best first. `half` is half of its width and height. */
function placesFor(route, states, half) {
  const outward = outwardOf(route, states);
  const offset = GAP + Math.abs(Math.cos(outward)) * half.width + Math.abs(Math.sin(outward)) * half.height;
  const places = SHARES_OF_THE_WAY.flatMap((share) => {
    const point = pointOn(route.curve, share);
    const outside = towards(point, outward, offset);
    // Between two opposite arrows, a label could belong to either.
    return route.hasOpposite ? [outside] : [outside, towards(point, outward, -offset)];
  });
  const isLoop = route.arrow.source === route.arrow.target;
  return isLoop ? places.slice(0, 1) : places;
}

/** The { text, place } of each route's label: by the middle of its arrow, unless something else is drawn there. */
export function letter(routes, states, obstacles) {
  const isCareful = obstacles.length > 0;
  const ink = obstacles.flatMap(inkOfState);
  if (isCareful) ink.push(...routes.flatMap(({ curve }) => pointsAlong(curve, INK_PER_CURVE)));

  return routes.map((route) => {
    const text = shortened(route.arrow.label, LONGEST_LABEL) || "?";
    const half = { width: (LETTER.width * text.length) / 2 + 1, height: LETTER.height / 2 };
    const covers = (place, point) =>
      Math.abs(place.x - point.x) < half.width + MARGIN && Math.abs(place.y - point.y) < half.height + MARGIN;
    const inkCovered = (place) => ink.filter((point) => covers(place, point)).length;
    const place = best(placesFor(route, states, half), (each) => -inkCovered(each));
    if (isCareful) ink.push(...inkOfLabel(place, half));
    return { text, place };
  });
}
