"""Automata as SVG diagrams, laid out by Graphviz. Colours come from assets/style/diagrams.css and follow the theme."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from pages.ui.figures.layout import ARROWHEAD, LETTER_WIDTH, START, Ends, Layout, Route, lay_out
from pages.ui.figures.wording import Html, counted, state_name
from pages.ui.pipeline.cache import remember
from regkern_core import DFA
from regkern_core.dfa.alphabet import show_symbol

# Laying out a large diagram is slow, and nobody could read it. Past these, only the start is drawn.
MOST_STATES = 50
MOST_ARROWS = 100
_GLIMPSE_STATES = 12
_GLIMPSE_ARROWS = 24

_SMALLEST_DIAMETER = 31.0
_LONGEST_NAME = 10
_LONGEST_SYMBOL = 14
_MARGIN = 6 + 6j
_MOST_ENLARGED = 1.7  # Pixels to a point, so that a tiny automaton is not blown up to fill its box.

Arrows = dict[Ends, list[int]]  # The symbols, by their indices, that lead from one state to another.


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _label(codes: list[int], names: list[str]) -> str:
    """The symbols of one arrow, given the `names` of the whole alphabet."""
    if len(codes) > 4 and len(names) - len(codes) <= 2:
        others = [name for code, name in enumerate(names) if code not in codes]
        return f"all but {','.join(others)}" if others else "any"
    if len(codes) > 6:
        return ",".join(names[code] for code in codes[:3]) + f",… ({len(codes)})"
    return ",".join(names[code] for code in codes)


def _arrows(dfa: DFA, drawn: int) -> Arrows:
    """The arrows out of the first `drawn` states. All the other states count as one."""
    arrows: Arrows = {}
    for state, row in enumerate(dfa.transitions[:drawn].tolist()):
        for code, successor in enumerate(row):
            arrows.setdefault((state, min(successor, drawn)), []).append(code)
    return arrows


def states_drawn(dfa: DFA, most_arrows: int = MOST_ARROWS) -> int:
    """How many of the automaton's states its diagram shows."""
    if dfa.n_states <= MOST_STATES and len(_arrows(dfa, dfa.n_states)) <= most_arrows:
        return dfa.n_states
    drawn = min(_GLIMPSE_STATES, dfa.n_states - 1)
    while drawn > 1 and len(_arrows(dfa, drawn)) > _GLIMPSE_ARROWS:
        drawn -= 1
    return drawn


def _diameter(name: str) -> float:
    return max(_SMALLEST_DIAMETER, 0.9 * LETTER_WIDTH * len(name) + 12)


def _xy(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"


def _text(text: str, centre: complex) -> str:
    """Every character but a letter or a digit is written by its number, so that neither HTML nor Markdown reads it."""
    safe = "".join(character if character.isalnum() else f"&#{ord(character)};" for character in text)
    return f'<text x="{centre.real:.1f}" y="{centre.imag:.1f}">{safe}</text>'


def _arrow(ends: Ends, route: Route, label: str, layout: Layout, lit: bool) -> str:
    base = route.controls[-1]
    toward = layout.centres[ends[1]] - base
    step = ARROWHEAD * toward / (abs(toward) or 1)
    head = " ".join(map(_xy, [base + step * 0.42j, base + step, base - step * 0.42j]))
    curve = f"M{_xy(route.controls[0])}C{' '.join(map(_xy, route.controls[1:]))}"
    return (
        f'<g class="arrow{" lit" if lit else ""}" data-ends="{ends[0]} {ends[1]}"><path d="{curve}"/>'
        f'<polygon points="{head}"/>{_text(label, route.label) if label else ""}</g>'
    )


def _state(state: int, name: str, centre: complex, kind: str, lit: bool) -> str:
    radius = _diameter(name) / 2
    radii = [radius, radius - 3] if kind == "in" else [radius]
    rings = "".join(f'<circle cx="{centre.real:.1f}" cy="{centre.imag:.1f}" r="{r:.1f}"/>' for r in radii)
    return f'<g class="state {kind}{" lit" if lit else ""}" data-state="{state}">{rings}{_text(name, centre)}</g>'


def svg(
    dfa: DFA,
    path: Sequence[int] = (),
    lit: Collection[Ends] = (),
    names: Sequence[str] = (),
    most_arrows: int = MOST_ARROWS,
) -> Html:
    """The diagram. The states of `path` are marked, and so are the arrows along it or, if given, those `lit`.

    States are q0, q1, … unless they have `names`. Double circles accept.
    """
    marked = frozenset(lit or pairwise(path))
    if path or marked:
        return _svg(dfa, frozenset(path), marked, names, most_arrows)
    return remember((_svg, dfa, tuple(names), most_arrows), lambda: _svg(dfa, (), (), names, most_arrows))


def _svg(dfa: DFA, path: Collection[int], marked: Collection[Ends], names: Sequence[str], most_arrows: int) -> Html:
    drawn = states_drawn(dfa, most_arrows)
    shown = [_cut(state_name(state, names), _LONGEST_NAME) for state in range(drawn)]
    kinds = ["in" if accepts else "out" for accepts in dfa.accepting[:drawn]]
    if drawn < dfa.n_states:
        shown.append(f"{dfa.n_states - drawn:,} more")
        kinds.append("rest")
    arrows = _arrows(dfa, drawn)
    symbols = [_cut(show_symbol(symbol), _LONGEST_SYMBOL) for symbol in dfa.alphabet]
    labels = {ends: _label(codes, symbols) for ends, codes in arrows.items()}
    diameters = tuple(map(_diameter, shown))
    if path or marked:  # One automaton is often shown with several paths.
        layout = remember((lay_out, diameters, tuple(labels.items())), lambda: lay_out(diameters, labels))
    else:
        layout = lay_out(diameters, labels)

    parts = [_arrow(ends, route, labels.get(ends, ""), layout, ends in marked) for ends, route in layout.routes.items()]
    for state, centre in layout.centres.items():
        if state != START:
            parts.append(_state(state, shown[state], centre, kinds[state], state in path))
    size = layout.size + 2 * _MARGIN
    return Html(
        f'<svg class="automaton" role="img" aria-label="An automaton of {counted(dfa.n_states, "state")}" '
        f'viewBox="{_xy(-_MARGIN)},{_xy(size)}" style="--widest:{_MOST_ENLARGED * size.real:.0f}px">'
        f"{''.join(parts)}</svg>"
    )


def diagram(
    dfa: DFA, height: int = 200, path: Sequence[int] = (), lit: Collection[Ends] = (), names: Sequence[str] = ()
) -> Html:
    """The diagram in a box of at most this `height`. A click on it opens it large."""
    drawn = states_drawn(dfa)
    remark = ""
    if drawn < dfa.n_states:
        remark = (
            f'<p class="about">Too large to draw whole: these are the first {drawn} of {dfa.n_states:,} states.</p>'
        )
    box = f'class="diagram" tabindex="0" title="Click to enlarge" style="--tallest:{height}px"'
    return Html(f"<div {box}>{svg(dfa, path, lit, names)}</div>{remark}")
