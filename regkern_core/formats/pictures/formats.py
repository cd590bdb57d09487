"""Every format for a picture of an automaton. To add one, add a row. `write` takes a DFA or a drawing."""

from regkern_core.formats.format import Format
from regkern_core.formats.pictures.svg import to_svg
from regkern_core.formats.pictures.tikz import to_tikz

PICTURE_FORMATS = (
    Format("TikZ", ".tex", write=to_tikz),
    Format("SVG", ".svg", write=to_svg),
)
