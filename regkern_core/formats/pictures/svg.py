"""An automaton as an SVG picture."""

import cmath
from html import escape

import numpy as np

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.drawing import Drawing
from regkern_core.dfa.labels import printable
from regkern_core.formats.pictures.positions import placed
from regkern_core.formats.pictures.routes import MOST_ROUTED, RADIUS, Curve, centres, control_points, point_on, route

Text = tuple[str, complex, float]  # With its centre and font size.

FONT = 16
LETTER = 0.58  # The width of an average character, in font sizes.
HEAD = (
    '<marker id="head" viewBox="0 0 10 8" refX="9" refY="4" markerWidth="11" markerHeight="9" '
    'markerUnits="userSpaceOnUse" orient="auto"><path d="M0,0 L10,4 L0,8 z"/></marker>'
)


def to_svg(automaton: DFA | Drawing) -> str:
    """Black on white, with no scripts, links or outside fonts."""
    drawing = placed(automaton)
    points, (curves, entry) = centres(drawing), route(drawing)
    shapes = [
        control_points(points[source], points[target], bend, source == target) for source, target, _, bend in curves
    ]
    paths, circles = ["M{} C{} {} {}".format(*map(_pair, shape)) for shape in shapes], []
    texts = _place_labels(curves, shapes, points)
    extent = [*points, *(point_on(shape, 0.5) for shape in shapes)] or [0j]
    if drawing.start is not None:
        tail, tip = (points[drawing.start] + cmath.rect(RADIUS + reach, entry) for reach in (34, 0))
        paths.append(f"M{_pair(tail)} L{_pair(tip)}")
        extent = [*extent, tail]
    for (name, accepting, _, _), centre in zip(drawing.states, points, strict=True):
        for radius in (RADIUS, RADIUS - 4)[: 1 + accepting]:
            circles.append(f'<circle cx="{centre.real:.1f}" cy="{centre.imag:.1f}" r="{radius:g}"/>')
        texts.append((name, centre, max(9, min(FONT, 1.6 * RADIUS / LETTER / max(len(name), 1)))))
    corners = extent + [centre + sign * _half_size(text, size) for text, centre, size in texts for sign in (1, -1)]
    margin = RADIUS + 10
    left, top = min(z.real for z in corners) - margin, min(z.imag for z in corners) - margin
    width, height = max(z.real for z in corners) + margin - left, max(z.imag for z in corners) + margin - top
    size = f'width="{width:.0f}" height="{height:.0f}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{left:.0f} {top:.0f} {width:.0f} {height:.0f}">',
            f"<defs>{HEAD}</defs>",
            f'<rect x="{left:.0f}" y="{top:.0f}" {size} fill="white"/>',
            '<g stroke="black" stroke-width="1.5" fill="white">',
            *(f'<path d="{path}" fill="none" marker-end="url(#head)"/>' for path in paths),
            *circles,
            "</g>",
            '<g font-family="sans-serif" text-anchor="middle" stroke="white" stroke-width="3" paint-order="stroke">',
            *(_text(*text) for text in texts),
            "</g>",
            "</svg>\n",
        ]
    )


def _place_labels(curves: list[Curve], shapes: list[list[complex]], points: list[complex]) -> list[Text]:
    """Put each label beside its arrow: at the middle of the outer side, unless something else is there."""
    with_care = len(points) <= MOST_ROUTED and len(curves) <= 5 * MOST_ROUTED
    ink = [point_on(shape, step / 24) for shape in shapes for step in range(25)] if with_care else []
    ink += [point + cmath.rect(RADIUS, step / 3) for point in points for step in range(19)] if with_care else []
    texts = []
    for (source, target, label, bend), shape in zip(curves, shapes, strict=True):
        half = _half_size(label, FONT)
        outward = cmath.rect(1, bend if source == target else cmath.phase(shape[3] - shape[0]) + cmath.pi / 2)
        outward *= 1 if source == target or bend > 0 else -1
        outward *= 4 + abs(outward.real) * half.real + abs(outward.imag) * half.imag
        centre = point_on(shape, 0.5) + outward
        if with_care and source != target:
            spots = np.array(
                [point_on(shape, t) + side for t in (0.5, 0.35, 0.65, 0.2, 0.8) for side in (outward, -outward)]
            )
            gaps = spots[:, None] - np.array(ink)
            covered = (abs(gaps.real) < half.real + 2) & (abs(gaps.imag) < half.imag + 2)
            centre = complex(spots[covered.sum(axis=1).argmin()])
            ink += [centre + complex(x * half.real, y * half.imag) for x in (-1, -0.5, 0, 0.5, 1) for y in (-1, 0, 1)]
        texts.append((label, centre, float(FONT)))
    return texts


def _pair(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"


def _half_size(text: str, size: float) -> complex:
    return complex(LETTER * len(text), 1.1) * size / 2


def _text(text: str, centre: complex, size: float) -> str:
    place = f'x="{centre.real:.1f}" y="{centre.imag + 0.35 * size:.1f}"'
    return f'<text {place} font-size="{size:.0f}">{escape(printable(text))}</text>'
