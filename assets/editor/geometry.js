// Points and curves in the plane. A point is { x, y } in pixels, with y growing downwards. Angles are in radians.

export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The direction in which `to` lies, seen from `from`. */
export function heading(from, to) {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** The point reached by going `length` from `from` in the direction `angle`. */
export function towards(from, angle, length) {
  return { x: from.x + length * Math.cos(angle), y: from.y + length * Math.sin(angle) };
}

/** How far apart two directions are, from 0 to π. */
export function angleBetween(a, b) {
  return Math.abs(Math.atan2(Math.sin(a - b), Math.cos(a - b)));
}

/** The point of a cubic Bézier curve at `t`, which runs from 0 to 1. The curve is its four control points. */
export function pointOn([a, b, c, d], t) {
  const s = 1 - t;
  const mix = (axis) => s ** 3 * a[axis] + 3 * s ** 2 * t * b[axis] + 3 * s * t ** 2 * c[axis] + t ** 3 * d[axis];
  return { x: mix("x"), y: mix("y") };
}

/** The points that cut a curve into `pieces`, with both of its ends. */
export function pointsAlong(curve, pieces) {
  return Array.from({ length: pieces + 1 }, (_, step) => pointOn(curve, step / pieces));
}

export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

// Scores closer than this are equal but for rounding, as are those of a bend and its mirror image.
const TIE = 1e-9;

/** The first of `options` to which the function `score` gives the highest number. */
export function best(options, score) {
  const scores = options.map(score);
  const highest = Math.max(...scores);
  return options[scores.findIndex((each) => each >= highest - TIE)];
}
