"""An automaton as an SVG picture."""

import cmath
import re
from html import escape
from typing import NamedTuple

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.drawing import Drawing
from regkern_core.dfa.labels import printable
from regkern_core.formats.pictures.captions import FONT, LETTER, half_size, place_captions, state_names
from regkern_core.formats.pictures.positions import placed
from regkern_core.formats.pictures.routes import RADIUS, centres, control_points, point_on, route

# In pixels.
START_ARROW = 34
RING_GAP = 4  # Between the two circles of an accepting state.
SMALLEST_FONT = 9
NAME_WIDTH = 1.6 * RADIUS
MARGIN = RADIUS + 10

HEAD = (
    '<marker id="head" viewBox="0 0 10 8" refX="9" refY="4" markerWidth="11" markerHeight="9" '
    'markerUnits="userSpaceOnUse" orient="auto"><path d="M0,0 L10,4 L0,8 z"/></marker>'
)


class _Text(NamedTuple):
    text: str
    centre: complex
    font: float


def to_svg(automaton: DFA | Drawing, source: str = "") -> str:
    """Black on white, with no scripts, links or outside fonts. `source` goes in a comment."""
    drawing = placed(automaton)
    points = centres(drawing)
    curves, entry = route(drawing)
    shapes = [control_points(points[c.source], points[c.target], c.bend, loop=c.source == c.target) for c in curves]
    paths = ["M{} C{} {} {}".format(*map(_pair, shape)) for shape in shapes]
    extent = points + [point_on(shape, 0.5) for shape in shapes]
    if drawing.start is not None:
        tip = points[drawing.start] + cmath.rect(RADIUS, entry)
        tail = tip + cmath.rect(START_ARROW, entry)
        paths.append(f"M{_pair(tail)} L{_pair(tip)}")
        extent.append(tail)

    texts = [_Text(caption.text, caption.centre, FONT) for caption in place_captions(curves, points)]
    circles = []
    for state, name, centre in zip(drawing.states, state_names(drawing), points, strict=True):
        circles.append(_circle(centre, RADIUS))
        if state.accepting:
            circles.append(_circle(centre, RADIUS - RING_GAP))
        fitting_font = NAME_WIDTH / (LETTER * len(name))
        texts.append(_Text(name, centre, max(SMALLEST_FONT, min(FONT, fitting_font))))
    for text, centre, font in texts:
        extent += [centre - half_size(text, font), centre + half_size(text, font)]

    left, top, width, height = _frame(extent or [0j])
    size = f'width="{width}" height="{height}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{left} {top} {width} {height}">',
        f"<defs>{HEAD}</defs>",
        f'<rect x="{left}" y="{top}" {size} fill="white"/>',
        '<g stroke="black" stroke-width="1.5" fill="white">',
        *(f'<path d="{path}" fill="none" marker-end="url(#head)"/>' for path in paths),
        *circles,
        "</g>",
        '<g font-family="sans-serif" text-anchor="middle" stroke="white" stroke-width="3" paint-order="stroke">',
        *(_text(*text) for text in texts),
        "</g>",
    ]
    if source:
        lines.append(xml_comment(source))
    return "\n".join([*lines, "</svg>", ""])


def xml_comment(text: str) -> str:
    """`text` as a comment. XML allows no -- in one, so the second dash is written as it would be in a link."""
    return f"<!-- {re.sub('(?<=-)-', '%2D', printable(text))} -->"


def _frame(points: list[complex]) -> tuple[int, int, int, int]:
    """The left, top, width and height of a box round `points`."""
    xs = [point.real for point in points]
    ys = [point.imag for point in points]
    width = max(xs) - min(xs) + 2 * MARGIN
    height = max(ys) - min(ys) + 2 * MARGIN
    return round(min(xs) - MARGIN), round(min(ys) - MARGIN), round(width), round(height)


def _pair(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"


def _circle(centre: complex, radius: float) -> str:
    return f'<circle cx="{centre.real:.1f}" cy="{centre.imag:.1f}" r="{radius:g}"/>'


def _text(text: str, centre: complex, font: float) -> str:
    baseline = centre.imag + 0.35 * font
    return f'<text x="{centre.real:.1f}" y="{baseline:.1f}" font-size="{font:.0f}">{escape(text)}</text>'
