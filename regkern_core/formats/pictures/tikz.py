"""An automaton as a TikZ picture, for LaTeX."""

import re
from math import degrees

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.drawing import Drawing
from regkern_core.dfa.labels import printable
from regkern_core.formats.pictures.captions import Caption, place_captions, state_names
from regkern_core.formats.pictures.latex import latex_text
from regkern_core.formats.pictures.positions import placed
from regkern_core.formats.pictures.routes import Curve, centres, route

PIXELS_PER_CM = 56
LARGEST_CM = 250  # TeX has no lengths past 575 cm, and a picture may reach both ways from its origin.
LOOP_OPENING = 20  # Degrees to each side of a loop's direction.


def to_tikz(automaton: DFA | Drawing, source: str = "") -> str:
    """A `tikzpicture` for a document that loads the libraries named in its first line. `source` goes in a comment."""
    drawing = placed(automaton)
    points = centres(drawing)
    curves, entry = route(drawing)
    scale = max([PIXELS_PER_CM, *(abs(point) / LARGEST_CM for point in points)])
    lines = [r"% \usepackage{tikz} \usetikzlibrary{automata, arrows.meta}"]
    if source:
        lines.append("% " + printable(source))
    lines.append(r"\begin{tikzpicture}[->, >=Stealth, auto, semithick]")
    # TikZ's y grows upwards, so every y and every angle changes its sign.
    for place, (state, name, point) in enumerate(zip(drawing.states, state_names(drawing), points, strict=True)):
        style = "state, accepting" if state.accepting else "state"
        position = f"({point.real / scale:.2f}, {-point.imag / scale:.2f})"
        lines.append(rf"  \node[{style}] (s{place}) at {position} {{{_name(name)}}};")
    if drawing.start is not None:
        angle = round(-degrees(entry))
        lines.append(rf"  \draw[<-] (s{drawing.start}.{angle % 360}) -- ++({angle}:0.6);")
    lines += map(_edge, curves, place_captions(curves, points))
    return "\n".join([*lines, r"\end{tikzpicture}", ""])


def _name(name: str) -> str:
    """A name such as q1 gets its number as a subscript."""
    numbered = re.fullmatch(r"([a-zA-Z])_?([0-9]+)", name)
    return f"${numbered[1]}_{{{numbered[2]}}}$" if numbered else latex_text(name)


def _edge(curve: Curve, caption: Caption) -> str:
    angle = round(-degrees(curve.bend))
    if curve.source == curve.target:
        shape = f"[out={angle + LOOP_OPENING}, in={angle - LOOP_OPENING}, loop]"
    elif angle:
        shape = f"[bend left={angle}]" if angle > 0 else f"[bend right={-angle}]"
    else:
        shape = ""
    options = [] if caption.on_left else ["swap"]
    if caption.along != 0.5:
        options.append(f"pos={caption.along}")
    node = f"node[{', '.join(options)}]" if options else "node"
    return rf"  \path (s{curve.source}) edge{shape} {node} {{{latex_text(caption.text)}}} (s{curve.target});"
