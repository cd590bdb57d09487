"""Open an automaton, in whichever format its content shows."""

import re
from codecs import BOM_UTF8
from typing import NamedTuple

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.drawing import Drawing
from regkern_core.dfa.labels import describe_labels
from regkern_core.errors import InputError
from regkern_core.formats.automata.att import read_att
from regkern_core.formats.automata.document import read_json
from regkern_core.formats.automata.dot import read_dot
from regkern_core.formats.automata.dot_syntax import GAP
from regkern_core.formats.automata.jflap import read_jflap
from regkern_core.formats.pictures.positions import placed
from regkern_core.formats.source import File, decode, read_bytes

_TEXT_FORMATS = [
    ("JSON", r"\s*+[{\[]", read_json),
    ("DOT", rf"{GAP}(strict|digraph|graph)\b", read_dot),
    ("AT&T", rf"{GAP}\d++\s", read_att),
]


class AutomatonFile(NamedTuple):
    """`notes` say how the file was read. Only a half-finished drawing in our JSON has no `dfa`; its note says why."""

    drawing: Drawing
    dfa: DFA | None
    format: str
    notes: tuple[str, ...]


def read_automaton(file: File, *, limited: bool = False) -> DFA:
    """The DFA in a JFLAP, DOT, AT&T or JSON file. `limited` refuses what is past the app's limits."""
    return _read(file, limited)[1].to_dfa(limited=limited).dfa


def open_automaton(file: File, *, limited: bool = False) -> AutomatonFile:
    """The same with its drawing, ready for the editor, and an account of how it was read."""
    name, drawing, notes = _read(file, limited)
    if limited:
        drawing.check_size()
    try:
        conversion = drawing.to_dfa(limited=limited)
    except InputError as error:
        if name != "JSON":
            raise
        drawing.read_labels(limited=limited)
        return AutomatonFile(placed(drawing), None, name, (str(error),))
    if name in ("JFLAP", "DOT"):
        notes = describe_labels(dict.fromkeys(arrow.label for arrow in drawing.arrows)) + notes
    if not conversion.dfa.accepting.any():
        notes.append("No accepting state was found, so every string is rejected.")
    return AutomatonFile(placed(drawing), conversion.dfa, name, (*notes, *conversion.notes))


def _read(file: File, limited: bool) -> tuple[str, Drawing, list[str]]:
    data = read_bytes(file, limited)
    if data.removeprefix(BOM_UTF8).lstrip().startswith(b"<"):  # XML names its own encoding.
        return "JFLAP", *read_jflap(data, limited)
    text = decode(data)
    for name, opening, read in _TEXT_FORMATS:
        if re.match(opening, text, re.IGNORECASE | re.DOTALL):
            return name, *read(text, limited)
    raise InputError("This is not an automaton that RegKern can read. Use JFLAP (.jff), DOT, AT&T text or our JSON.")
