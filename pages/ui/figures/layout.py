"""Where Graphviz puts the states and arrows of a diagram. Points are complex numbers x + iy, with y downward.

Graphviz is told only how much room each label needs, never its text. So a visitor's text cannot become markup, and
the layout does not depend on the server's fonts.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pages.ui.figures.graphviz_process import plain_layout

LETTER_WIDTH = 8.0  # In points, as is every length here.
LINE_HEIGHT = 15.0
ARROWHEAD = 7.0
START = -1  # The invisible node that the start arrow comes from.

_POINTS_PER_INCH = 72

Ends = tuple[int, int]  # An arrow's source and target.


class Route(NamedTuple):
    controls: list[complex]  # Of a chain of cubic Bézier curves, which stops where the arrowhead begins.
    label: complex


class Layout(NamedTuple):
    size: complex
    centres: dict[int, complex]
    routes: dict[Ends, Route]


def lay_out(diameters: Sequence[float], labels: Mapping[Ends, str]) -> Layout:
    """Place states of these `diameters` from left to right, and route the arrows that have these `labels`."""
    return _read_plain(plain_layout(_dot(diameters, labels)))


def _dot(diameters: Sequence[float], labels: Mapping[Ends, str]) -> str:
    lines = [
        "graph [rankdir=LR, nodesep=0.14, ranksep=0.18]",
        'node [shape=circle, fixedsize=true, label=""]',
        f"edge [arrowsize={ARROWHEAD / 10}]",
        f"{START} [width=0.01]",
        f"{START} -> 0 [weight=8]",
    ]
    lines += [f"{state} [width={diameter / _POINTS_PER_INCH}]" for state, diameter in enumerate(diameters)]
    reached = {0}
    for (source, target), label in labels.items():
        # The first arrow into a state is kept straight, which keeps the diagram low and wide.
        weight = 1 if target in reached else 5
        reached.add(target)
        room = f'width="{round(LETTER_WIDTH * len(label) + 2)}" height="{round(LINE_HEIGHT)}"'
        blank = f'<table border="0" cellpadding="0" cellspacing="0"><tr><td {room}></td></tr></table>'
        lines.append(f"{source} -> {target} [weight={weight}, label=<{blank}>]")
    return "digraph {\n" + "\n".join(lines) + "\n}"


def _read_plain(text: str) -> Layout:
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
            source, target, n_controls = map(int, words[:3])
            controls = [point(words[3 + 2 * i], words[4 + 2 * i]) for i in range(n_controls)]
            # The line ends with the label's x and y, if it has one, and then a style and a colour.
            routes[source, target] = Route(controls, label=point(words[-4], words[-3]))
    return Layout(complex(width, height) * _POINTS_PER_INCH, centres, routes)
