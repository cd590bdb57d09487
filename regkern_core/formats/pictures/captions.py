"""The text in a picture: what each state and arrow says, and where an arrow's label goes."""

import cmath
import re
from typing import NamedTuple

import numpy as np

from regkern_core.dfa.alphabet import EMPTY, show_symbol
from regkern_core.dfa.drawing import Drawing
from regkern_core.dfa.labels import printable, terms, unescape
from regkern_core.dfa.spellings import ANY_SYMBOL, EMPTY_STRING
from regkern_core.formats.pictures.routes import MOST_ROUTED, RADIUS, Curve, control_points, point_on

FONT = 16  # Pixels.
LETTER = 0.58  # The width of an average character, in font sizes.

_GAP = 4  # Pixels between a label and its arrow.
_PLACES = (0.5, 0.35, 0.65, 0.2, 0.8)  # Along an arrow, in order of preference.
_MOST_CURVES = 5 * MOST_ROUTED  # With more, labels do not steer round anything.
_DOT_SPACING = 5  # Pixels between the dots that stand for a label which is already there.


class Caption(NamedTuple):
    """An arrow's label. It is `along` the way from 0 to 1, and `on_left` or on the right as one follows the arrow."""

    text: str
    centre: complex
    along: float
    on_left: bool


def state_names(drawing: Drawing) -> list[str]:
    """Each state's own name. One with no name, or only a number that looks like a symbol, is q0, q1, …"""
    own = {state.name for state in drawing.states}
    names = []
    for place, state in enumerate(drawing.states):
        name = state.name.strip() or str(place)
        names.append(f"q{name}" if re.fullmatch("[0-9]+", name) and f"q{name}" not in own else printable(name))
    return names


def shown_label(label: str) -> str:
    r"""A label as a reader should see it: with no escapes, and with quotes round a symbol that looks like a sign.

    >>> print(shown_label(r"{a,b}, eps, \\, \,"))
    a, b, ε, \, ‘,’
    """
    return ", ".join(dict.fromkeys(map(_shown_term, terms(label))))


def _shown_term(term: str) -> str:
    if term in EMPTY_STRING:
        return term if term in ("λ", "Λ") else EMPTY
    if term in ANY_SYMBOL:
        return "Σ"
    if term.startswith("["):
        return printable(term)
    symbol = unescape(term)
    looks_like_a_sign = "," in symbol and "(" not in symbol
    return f"‘{show_symbol(symbol)}’" if looks_like_a_sign or symbol in EMPTY_STRING + ANY_SYMBOL else _visible(symbol)


def _visible(symbol: str) -> str:
    return printable(symbol) if symbol == symbol.strip() else show_symbol(symbol)


def half_size(text: str, font: float = FONT) -> complex:
    """Half the width and half the height of a text, as x + iy."""
    return complex(LETTER * len(text), 1.1) * font / 2


def place_captions(curves: list[Curve], points: list[complex]) -> list[Caption]:
    """Put each label beside its arrow: at the middle of the outer side, unless something else is there."""
    shapes = [control_points(points[c.source], points[c.target], c.bend, loop=c.source == c.target) for c in curves]
    joined = {(curve.source, curve.target) for curve in curves}
    choices = [
        _choices(curve, shape, has_opposite=(curve.target, curve.source) in joined)
        for curve, shape in zip(curves, shapes, strict=True)
    ]
    if len(points) > MOST_ROUTED or len(curves) > _MOST_CURVES:
        return [options[0] for options in choices]
    # All that is drawn is stood for by dots, and each label goes where it covers the fewest.
    ink = [point_on(shape, along) for shape in shapes for along in np.linspace(0, 1, 25)]
    ink += [point + cmath.rect(RADIUS, angle) for point in points for angle in np.linspace(0, 2 * np.pi, 20)]
    placed: dict[int, Caption] = {}
    for place in sorted(range(len(curves)), key=lambda place: len(choices[place])):  # Those with least choice first.
        dots = np.array(ink)
        placed[place] = choices[place][np.argmin([_count_covered(option, dots) for option in choices[place]])]
        ink += _dots(placed[place])
    return [placed[place] for place in range(len(curves))]


def _choices(curve: Curve, shape: list[complex], has_opposite: bool) -> list[Caption]:
    """Where a label may go, best first. Between two opposite arrows it could belong to either, so it stays outside."""
    text = shown_label(curve.label)
    half = half_size(text)

    def caption(along: float, direction: complex, on_left: bool) -> Caption:
        distance = _GAP + abs(direction.real) * half.real + abs(direction.imag) * half.imag
        return Caption(text, point_on(shape, along) + distance * direction, along, on_left)

    if curve.source == curve.target:
        return [caption(0.5, cmath.rect(1, curve.bend), on_left=True)]
    left = cmath.rect(1, cmath.phase(shape[-1] - shape[0]) - np.pi / 2)  # y grows downwards.
    bulges_left = curve.bend <= 0
    sides = [bulges_left] if has_opposite else [bulges_left, not bulges_left]
    return [caption(along, left if on_left else -left, on_left) for along in _PLACES for on_left in sides]


def _count_covered(caption: Caption, dots: np.ndarray) -> int:
    half = half_size(caption.text) + (2 + 2j)
    gaps = dots - caption.centre
    return int(np.count_nonzero((abs(gaps.real) < half.real) & (abs(gaps.imag) < half.imag)))


def _dots(caption: Caption) -> list[complex]:
    half = half_size(caption.text)
    xs = np.linspace(-half.real, half.real, min(int(2 * half.real / _DOT_SPACING) + 2, 100))
    return [caption.centre + complex(x, y) for x in xs for y in (-half.imag, 0, half.imag)]
