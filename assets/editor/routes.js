// The shape of each arrow. The saved pictures get theirs from the same rules in Python, and a test holds the two equal.
// The rules are written here too because a drag needs new routes at every step.
//
// An arrow's bend is the angle by which it leaves the straight line. A loop's bend is the direction in which it points.

import { RADIUS } from "./drawing.js";
import { angleBetween, best, distance, heading, pointsAlong, towards } from "./geometry.js";

const LEFT = Math.PI;
const UP = -Math.PI / 2;

// With more than this in sight, arrows do not steer round states, since a drag would lag.
const MOST_STEERED = { states: 60, arrows: 120 };

// The bends to try, best first. Opposite arrows each bend to their own left, so that they never cross.
const BENDS = [0, -0.35, 0.35, -0.6, 0.6, -0.9, 0.9];
const BENDS_OF_A_PAIR = [-0.35, -0.6, -0.9];

const CLEARANCE = 1.6 * RADIUS; // An arrow this far from a state's centre is clear of it.
const PIECES_CHECKED = 16; // How finely a curve is cut to find how near it comes.
const CONTROL_SHARE = 1 / 2.7; // How far along the gap between two rims a control point lies, for an even arc.

const LOOP_HALF_WIDTH = 0.45; // The angle between a loop's middle and each of its feet.
const LOOP_REACH = 2 * RADIUS; // From a loop's foot to its control point.
const LOOP_NEIGHBOURHOOD = 4.5 * RADIUS; // A loop points away from states nearer than this.

// The angles that a loop and the start arrow would like between themselves and any other arrow.
const ROOM_FOR_LOOP = 1.1;
const ROOM_FOR_START = 0.6;
const EIGHTHS_OF_A_TURN = [0, 4, 2, -2, 1, -1, 3, -3]; // From the preferred direction, best first.

/** The four control points of the curve from one rim to another. It is a loop if `from` and `to` are one object. */
export function curveBetween(from, to, bend) {
  const isLoop = from === to;
  const leaves = isLoop ? bend - LOOP_HALF_WIDTH : heading(from, to) + bend;
  const enters = isLoop ? bend + LOOP_HALF_WIDTH : heading(from, to) + Math.PI - bend;
  const gap = Math.max(distance(from, to) - 2 * RADIUS, 0);
  const reach = isLoop ? LOOP_REACH : gap * CONTROL_SHARE;
  return [
    towards(from, leaves, RADIUS),
    towards(from, leaves, RADIUS + reach),
    towards(to, enters, RADIUS + reach),
    towards(to, enters, RADIUS),
  ];
}

/** The curve of an arrow that is being dragged out, to a state or to a bare point. */
export function sketchedCurve(from, to) {
  return curveBetween(from, to, from === to ? UP : 0);
}

/** The first of `bends` that keeps clear of the other states, or else the one that comes nearest to that. */
function clearestBend(from, to, bends, obstacles) {
  const others = obstacles.filter((state) => state !== from && state !== to);
  const clearance = (bend) => {
    const points = pointsAlong(curveBetween(from, to, bend), PIECES_CHECKED);
    const gaps = others.flatMap((state) => points.map((point) => distance(point, state)));
    return Math.min(CLEARANCE, ...gaps);
  };
  return others.length > 0 ? best(bends, clearance) : bends[0];
}

/** The `preferred` direction if it is `enough` of an angle from all that are `taken`, or else the best of eight. */
function freeDirection(taken, preferred, enough) {
  const directions = EIGHTHS_OF_A_TURN.map((eighths) => preferred + (eighths * Math.PI) / 4);
  const room = (direction) => Math.min(enough, ...taken.map((other) => angleBetween(direction, other)));
  return best(directions, room);
}

/** The states that arrows and labels keep clear of: those in sight, unless there is too much. */
export function obstaclesAmong(statesInSight, arrows) {
  const isSmall = statesInSight.length <= MOST_STEERED.states && arrows.length <= MOST_STEERED.arrows;
  return isSmall ? statesInSight : [];
}

/** The `routes` of `arrows`, each { arrow, bend, curve, hasOpposite }, and the direction of the start arrow's `entry`. */
export function route({ states, start }, arrows, obstacles) {
  const joined = new Set(arrows.map(({ source, target }) => `${source} ${target}`));
  const hasOpposite = ({ source, target }) => joined.has(`${target} ${source}`);
  const taken = states.map(() => []); // For each state, the directions in which arrows meet it.
  const bends = new Map();

  // Arrows between two states go first, since they have the least choice.
  for (const arrow of arrows.filter(({ source, target }) => source !== target)) {
    const from = states[arrow.source];
    const to = states[arrow.target];
    const bend = clearestBend(from, to, hasOpposite(arrow) ? BENDS_OF_A_PAIR : BENDS, obstacles);
    bends.set(arrow, bend);
    taken[arrow.source].push(heading(from, to) + bend);
    taken[arrow.target].push(heading(to, from) - bend);
  }

  let entry = LEFT;
  if (start !== null) {
    entry = freeDirection(taken[start], LEFT, ROOM_FOR_START);
    taken[start].push(entry);
  }

  for (const loop of arrows.filter(({ source, target }) => source === target)) {
    const state = states[loop.source];
    const neighbours = obstacles.filter((other) => other !== state && distance(other, state) < LOOP_NEIGHBOURHOOD);
    const crowded = [...taken[loop.source], ...neighbours.map((other) => heading(state, other))];
    bends.set(loop, freeDirection(crowded, UP, ROOM_FOR_LOOP));
  }

  const routes = arrows.map((arrow) => {
    const bend = bends.get(arrow);
    const curve = curveBetween(states[arrow.source], states[arrow.target], bend);
    return { arrow, bend, curve, hasOpposite: hasOpposite(arrow) };
  });
  return { routes, entry };
}
