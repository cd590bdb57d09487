"""An automaton as a TikZ picture, for LaTeX."""

import re
from math import degrees

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.drawing import Drawing
from regkern_core.dfa.labels import printable
from regkern_core.formats.pictures.positions import placed
from regkern_core.formats.pictures.routes import centres, route

PIXELS_PER_CM = 56
LARGEST_CM = 500  # TeX has no lengths past 575 cm.

_SPELLED = {character: "\\" + character for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "␣": r"\textvisiblespace{}",
    "ε": r"$\varepsilon$",
    "ϵ": r"$\epsilon$",
    "λ": r"$\lambda$",
    "Λ": r"$\Lambda$",
    "∅": r"$\emptyset$",
}


def to_tikz(automaton: DFA | Drawing) -> str:
    """A `tikzpicture` to paste into a document that loads the libraries named in its first line."""
    drawing = placed(automaton)
    points, (curves, entry) = centres(drawing), route(drawing)
    scale = max([PIXELS_PER_CM, *(abs(point) / LARGEST_CM for point in points)])
    lines = [
        r"% \usepackage{tikz} \usetikzlibrary{automata, arrows.meta}",
        r"\begin{tikzpicture}[->, >=Stealth, auto, semithick]",
    ]
    for place, ((name, accepting, _, _), point) in enumerate(zip(drawing.states, points, strict=True)):
        numbered = re.fullmatch(r"([a-zA-Z])_?([0-9]+)", name)
        text = f"${numbered[1]}_{{{numbered[2]}}}$" if numbered else _text(name)
        position = f"({point.real / scale:.2f}, {-point.imag / scale:.2f})"
        lines.append(rf"  \node[state{', accepting' * accepting}] (s{place}) at {position} {{{text}}};")
    # TikZ's y grows upwards, so every angle changes its sign.
    if drawing.start is not None:
        angle = round(-degrees(entry))
        lines.append(rf"  \draw[<-] (s{drawing.start}.{angle % 360}) -- ++({angle}:0.6);")
    for source, target, label, bend in curves:
        angle = round(-degrees(bend))
        if source == target:
            shape = f"[out={angle + 20}, in={angle - 20}, loop]"
        else:
            shape = f"[bend left={angle}]" if angle > 0 else f"[bend right={-angle}, swap]" if angle else ""
        lines.append(rf"  \path (s{source}) edge{shape} node {{{_text(label)}}} (s{target});")
    return "\n".join([*lines, r"\end{tikzpicture}", ""])


def _text(text: str) -> str:
    return "".join(_SPELLED.get(character, character) for character in printable(text))
