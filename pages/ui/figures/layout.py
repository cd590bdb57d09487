"""Where Graphviz puts the states and arrows of a diagram. Points are complex numbers x + iy, with y downward.

Graphviz is told only how much room each label needs, never its text. So a visitor's text cannot become markup, and
the layout does not depend on the server's fonts.
"""

import threading
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pygraphviz

LETTER_WIDTH = 8.0  # In points, as is every length here.
LINE_HEIGHT = 15.0
ARROWHEAD = 7.0
START = -1  # The invisible node that the start arrow comes from.

_POINTS_PER_INCH = 72
_graphviz = threading.Lock()  # Graphviz keeps its state in global variables.

Ends = tuple[int, int]  # An arrow's source and target.


class Route(NamedTuple):
    controls: list[complex]  # Of a chain of cubic Bézier curves, which stops where the arrowhead begins.
    label: complex


class Layout(NamedTuple):
    size: complex
    centres: dict[int, complex]
    routes: dict[Ends, Route]


def lay_out(diameters: Sequence[float], labels: Mapping[Ends, str], in_columns: bool) -> Layout:
    """Place states of these `diameters` and the arrows between them: from left to right, or as if joined by springs."""
    source = _dot(diameters, labels, in_columns)
    with _graphviz:
        graph = pygraphviz.AGraph(string=source)
        plain = graph.draw(format="plain", prog="dot" if in_columns else "neato")
        graph.close()
    return _read_plain(plain.decode(), in_columns)


def _dot(diameters: Sequence[float], labels: Mapping[Ends, str], in_columns: bool) -> str:
    lines = [
        'graph [rankdir=LR, nodesep=0.16, ranksep=0.2, overlap=scale, sep="+5", splines=true]',
        'node [shape=circle, fixedsize=true, label=""]',
        f"edge [arrowsize={ARROWHEAD / 10}, len=0.95]",
        f"{START} [width=0.01]",
        f"{START} -> 0 [len=0.5, weight=8]",
    ]
    lines += [f"{state} [width={diameter / _POINTS_PER_INCH}]" for state, diameter in enumerate(diameters)]
    reached = {0}
    for (source, target), label in labels.items():
        attributes = ""
        if in_columns:
            # The first arrow into a state is kept straight, which keeps the diagram low and wide.
            weight = 1 if target in reached else 5
            room = f'width="{round(LETTER_WIDTH * len(label) + 2)}" height="{round(LINE_HEIGHT)}"'
            blank = f'<table border="0" cellpadding="0" cellspacing="0"><tr><td {room}></td></tr></table>'
            attributes = f"weight={weight}, label=<{blank}>"
        reached.add(target)
        lines.append(f"{source} -> {target} [{attributes}]")
    return "digraph {\n" + "\n".join(lines) + "\n}"


def _read_plain(text: str, has_labels: bool) -> Layout:
    """Read Graphviz's "plain" output, which is in inches and has y upward."""
    header, *lines = (line.split() for line in text.splitlines())
    width, height = float(header[2]), float(header[3])

    def point(x: str, y: str) -> complex:
        return complex(float(x), height - float(y)) * _POINTS_PER_INCH

    centres = {}
    routes = {}
    for kind, *words in lines:
        if kind == "node":
            centres[int(words[0])] = point(words[1], words[2])
        elif kind == "edge":
            ends = int(words[0]), int(words[1])
            controls = [point(words[3 + 2 * i], words[4 + 2 * i]) for i in range(int(words[2]))]
            if has_labels and ends[0] != START:
                label = point(words[-4], words[-3])
            else:
                label = _beside(controls, is_loop=ends[0] == ends[1])
            routes[ends] = Route(controls, label)
    return Layout(complex(width, height) * _POINTS_PER_INCH, centres, routes)


def _point_on(controls: list[complex], share: float) -> complex:
    """The point at this `share` of the way along a chain of curves."""
    curve, t = divmod(share * (len(controls) // 3), 1)
    a, b, c, d = controls[3 * int(curve) : 3 * int(curve) + 4]
    return (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d


def _beside(controls: list[complex], is_loop: bool) -> complex:
    """A place for a label on the outside of its arrow's bend. Opposite arrows bend apart, and so do their labels."""
    first, last = controls[0], controls[-1]
    on_curve = _point_on(controls, 0.5 if is_loop else 0.42)
    bulge = _point_on(controls, 0.5) - (first + last) / 2
    if is_loop:
        side = bulge
    else:
        side = (last - first) * 1j
        if (bulge * side.conjugate()).real < 0:
            side = -side
    return on_curve + 0.55 * LINE_HEIGHT * side / (abs(side) or 1)
