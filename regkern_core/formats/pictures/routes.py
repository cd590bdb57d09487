"""The shape of each arrow in a picture. Points are complex numbers x + iy, in pixels."""

import cmath
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from regkern_core.dfa.drawing import Drawing
from regkern_core.dfa.labels import split_label

RADIUS = 26.0
MOST_ROUTED = 60  # In larger pictures, arrows do not steer round states.

# Angles are in radians. Of several bends, the first that keeps clear of other states is taken.
BENDS = (0, -0.35, 0.35, -0.6, 0.6, -0.9, 0.9)
OPPOSITE_BENDS = (-0.35, -0.6, -0.9)  # Two opposite arrows each keep to their left.
LOOP_OPENING = 0.45  # To each side of a loop's direction.
ROOM_FOR_START = 0.6  # Between the start arrow and any other.
ROOM_FOR_LOOP = 1.1
CLEARANCE = 1.6 * RADIUS  # Between an arrow and the centre of a state that it passes.
NEARBY = 4.5 * RADIUS  # A loop points away from states that are this near.
_DIGITS = 9  # Scores are rounded, so that of two mirror images the first always wins.


class Curve(NamedTuple):
    """An arrow that leaves at `bend` radians from straight; or a loop, which points in the direction `bend`."""

    source: int
    target: int
    label: str
    bend: float


def centres(drawing: Drawing) -> list[complex]:
    """The position of each state."""
    return [complex(state.x or 0, state.y or 0) for state in drawing.states]


def route(drawing: Drawing) -> tuple[list[Curve], float]:
    """One curve for each pair of joined states, and the direction from which the start arrow comes."""
    points = centres(drawing)
    merged: dict[tuple[int, int], list[str]] = {}
    for source, target, label in drawing.arrows:
        merged.setdefault((source, target), []).extend(split_label(label))
    bends: dict[tuple[int, int], float] = {}
    taken: list[list[float]] = [[] for _ in points]  # The directions in which arrows meet each state.
    for source, target in merged:
        if source != target:
            options = OPPOSITE_BENDS if (target, source) in merged else BENDS
            bend = options[0] if len(points) > MOST_ROUTED else _clearest(points, source, target, options)
            bends[source, target] = bend
            taken[source].append(cmath.phase(points[target] - points[source]) + bend)
            taken[target].append(cmath.phase(points[source] - points[target]) - bend)
    entry = np.pi
    if drawing.start is not None:
        entry = _free_direction(taken[drawing.start], np.pi, ROOM_FOR_START)
        taken[drawing.start].append(entry)
    for source, target in merged:
        if source == target:
            offsets = [point - points[source] for point in points] if len(points) <= MOST_ROUTED else []
            taken[source] += [cmath.phase(offset) for offset in offsets if 0 < abs(offset) < NEARBY]
            bends[source, target] = _free_direction(taken[source], -np.pi / 2, ROOM_FOR_LOOP)
    return [Curve(*ends, ", ".join(dict.fromkeys(items)), bends[ends]) for ends, items in merged.items()], entry


def control_points(start: complex, end: complex, bend: float, loop: bool) -> list[complex]:
    """The four points of the cubic Bézier curve from one rim to the other."""
    if loop:
        leaves, enters = cmath.rect(1, bend - LOOP_OPENING), cmath.rect(1, bend + LOOP_OPENING)
        reach = 2 * RADIUS
    else:
        heading = cmath.phase(end - start)
        leaves, enters = cmath.rect(1, heading + bend), -cmath.rect(1, heading - bend)
        reach = max(abs(end - start) - 2 * RADIUS, 0) / 2.7  # This makes it nearly an arc of a circle.
    first, last = start + RADIUS * leaves, end + RADIUS * enters
    return [first, first + reach * leaves, last + reach * enters, last]


def point_on(controls: list[complex], t: float) -> complex:
    """The point of a cubic Bézier curve at `t`, from 0 at its beginning to 1 at its end."""
    a, b, c, d = controls
    return (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d


def _clearest(points: list[complex], source: int, target: int, bends: Iterable[float]) -> float:
    """The first bend that keeps clear of all other states, or else the one that comes nearest to it."""
    others = np.delete(points, [source, target])

    def clearance(bend: float) -> float:
        controls = control_points(points[source], points[target], bend, loop=False)
        along = np.array([point_on(controls, step / 16) for step in range(17)])
        return round(float(np.abs(along[:, None] - others).min(initial=CLEARANCE)), _DIGITS)

    return max(bends, key=clearance)


def _free_direction(taken: Iterable[float], preferred: float, enough: float) -> float:
    """The preferred direction if it is `enough` radians from all that are taken, or else the best of eight."""

    def room(direction: float) -> float:
        gaps = (abs((direction - other + np.pi) % (2 * np.pi) - np.pi) for other in taken)
        return round(min([enough, *gaps]), _DIGITS)

    return max((preferred + eighths * np.pi / 4 for eighths in (0, 4, 2, -2, 1, -1, 3, -3)), key=room)
