"""Where to put the states of a drawing."""

from dataclasses import replace

import numpy as np

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.drawing import Drawing, as_drawing

SPACING = 140.0  # Pixels between neighbours.
CLOSEST = 125.0  # Pixels between any two states.
GRID = 10.0
MARGIN = 90.0
MOST_RELAXED = 40  # Larger automata stay in columns.
RELAXING_ROUNDS = 1000


def layout(drawing: Drawing) -> Drawing:
    """The same drawing with new positions, running from the start on the left to the right."""
    if not drawing.states:
        return drawing
    points = _columns(drawing)
    if 2 < len(points) <= MOST_RELAXED:
        points = _relax(points, drawing)
    longest = max((len(arrow.label) for arrow in drawing.arrows if arrow.source != arrow.target), default=0)
    stretch = 1 + np.clip(longest - 2, 0, 10) / 10  # Long labels need long arrows, up to twice the usual length.
    points = GRID * np.round(stretch * points / GRID)
    xs, ys = ((values - values.min() + MARGIN).tolist() for values in (points.real, points.imag))
    states = tuple(state._replace(x=x, y=y) for state, x, y in zip(drawing.states, xs, ys, strict=True))
    return replace(drawing, states=states)


def placed(automaton: DFA | Drawing) -> Drawing:
    """A drawing with its own positions if it has them all, and with new ones otherwise."""
    drawing = as_drawing(automaton)
    apart = len({(state.x, state.y) for state in drawing.states}) > 1 or len(drawing.states) == 1
    return drawing if drawing.is_placed and apart else layout(drawing)


def _columns(drawing: Drawing) -> np.ndarray:
    """Points x + iy, in one column for each distance from the start. Unreachable states begin again at the left."""
    successors: list[list[int]] = [[] for _ in drawing.states]
    for source, target, _ in drawing.arrows:
        successors[source].append(target)
    depth: dict[int, int] = {}
    columns: dict[int, list[int]] = {}
    for root in [drawing.start or 0, *range(len(successors))]:
        queue = [] if root in depth else [root]
        depth.setdefault(root, 0)
        for state in queue:
            columns.setdefault(depth[state], []).append(state)
            for target in successors[state]:
                if target not in depth:
                    depth[target] = depth[state] + 1
                    queue.append(target)
    points = np.zeros(len(successors), complex)
    for x, column in columns.items():
        points[column] = x + 1j * (np.arange(len(column)) - (len(column) - 1) / 2)
    return SPACING * points


def _relax(points: np.ndarray, drawing: Drawing) -> np.ndarray:
    """Move states until distances on the page match distances along arrows, by stress majorisation.

    Chains come out straight and cycles as polygons, so arrows seldom run through a state.
    """
    n = len(points)
    hops = np.full((n, n), np.inf)
    for source, target, _ in drawing.arrows:
        hops[source, target] = hops[target, source] = 1
    np.fill_diagonal(hops, 0)
    for via in range(n):
        hops = np.minimum(hops, hops[:, [via]] + hops[[via]])
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() / 2 + 1
    weights = np.divide(1, hops**2, out=np.zeros((n, n)), where=hops > 0)
    solve = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    points = points + 1j * np.sin(np.pi * np.arange(n) / n)  # A slight bow, or a row could never open into a ring.
    for _ in range(RELAXING_ROUNDS):
        points = solve @ (weights * SPACING * hops * np.exp(1j * np.angle(points[:, None] - points))).sum(axis=1)
    points *= -np.exp(-1j * np.angle(points[drawing.start or 0]))  # The centre is 0; turn the start to its left.
    closest = np.abs(points[:, None] - points)[hops > 0].min()
    return points * max(1, CLOSEST / closest) if closest > CLOSEST / 4 else _columns(drawing)
