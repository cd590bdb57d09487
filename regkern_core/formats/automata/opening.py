"""Open an automaton, in whichever format its content shows. The app's limits are checked here, not by the readers."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from regkern_core import limits
from regkern_core.dfa.alphabet import as_alphabet
from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.drawing import Drawing
from regkern_core.dfa.labels import describe_labels
from regkern_core.dfa.unclear_labels import settle_labels
from regkern_core.errors import InputError
from regkern_core.formats.automata.formats import AUTOMATON_FORMATS
from regkern_core.formats.format import Format
from regkern_core.formats.pictures.positions import placed
from regkern_core.formats.source import File, Source, read_source

# JFLAP's own reading settles the labels of its files, and our JSON holds a drawing just as the editor had it.
_MAY_HAVE_UNCLEAR_LABELS = ("DOT", "AT&T")


class AutomatonFile(NamedTuple):
    """`notes` say how the file was read. Only a half-finished drawing in our JSON has no `dfa`; its note says why."""

    drawing: Drawing
    dfa: DFA | None
    format: str
    notes: tuple[str, ...]


def read_automaton(
    file: File,
    *,
    alphabet: Iterable[str] | None = None,
    limited: bool = False,
    meanings: Mapping[str, str] | None = None,
) -> DFA:
    """The DFA in a JFLAP, DOT, AT&T or JSON file. The format is told from the content.

    Parameters:
        file: A path, or a file opened in binary mode.
        alphabet: Symbols to add to the file's own. It says what an arrow labelled Σ reads.
        limited: Whether to refuse what is past the app's limits.
        meanings: A label such as 0/1 in DOT or AT&T text raises a `Question`. This answers it, as in
            `{"0/1": "either", "01": "in turn", "e": "empty", "ab": "symbol"}`.

    >>> from io import BytesIO
    >>> dfa = read_automaton(BytesIO(b"digraph { start -> p; p [shape=doublecircle]; p -> p [label=a] }"))
    >>> dfa.accepts("aaa")
    True
    """
    _, drawing, _ = _read_file(file, alphabet, limited, meanings or {})
    return drawing.to_dfa(limited=limited).dfa


def open_automaton(
    file: File,
    *,
    alphabet: Iterable[str] | None = None,
    limited: bool = False,
    meanings: Mapping[str, str] | None = None,
) -> AutomatonFile:
    """The same with its drawing, ready for the editor, and an account of how it was read."""
    name, drawing, notes = _read_file(file, alphabet, limited, meanings or {})
    try:
        conversion = drawing.to_dfa(limited=limited)
    except InputError as error:
        if name != "JSON":
            raise
        return AutomatonFile(placed(drawing), None, name, (str(error),))
    if name in ("JFLAP", "DOT"):
        notes = describe_labels(dict.fromkeys(arrow.label for arrow in drawing.arrows)) + notes
    if not conversion.dfa.accepting.any():
        notes.append("No accepting state was found, so every string is rejected.")
    return AutomatonFile(placed(drawing), conversion.dfa, name, (*notes, *conversion.notes))


def read_json(text: str, limited: bool = False) -> tuple[Drawing, list[str]]:
    """The drawing in our JSON, from text such as a link's, and sentences on how it was read."""
    (json,) = (kind for kind in AUTOMATON_FORMATS if kind.name == "JSON")
    return _read(json, Source(b"", text), limited)


def _read_file(
    file: File, alphabet: Iterable[str] | None, limited: bool, meanings: Mapping[str, str]
) -> tuple[str, Drawing, list[str]]:
    source = read_source(file, limits.AUTOMATON_BYTES if limited else None)
    if not source.text or source.text.isspace():
        raise InputError("The file is empty.")
    for kind in AUTOMATON_FORMATS:
        if kind.recognise and kind.recognise(source.text):
            drawing, notes = _read(kind, source, limited)
            if alphabet is not None:
                drawing = replace(drawing, alphabet=tuple(dict.fromkeys(as_alphabet(alphabet) + drawing.alphabet)))
            if kind.name in _MAY_HAVE_UNCLEAR_LABELS:
                drawing = settle_labels(drawing, meanings, limited)
            return kind.name, drawing, notes
    names = ", ".join(kind.name for kind in AUTOMATON_FORMATS if kind.read)
    raise InputError(f"This is not an automaton that RegKern can read. Use one of these formats: {names}.")


def _read(kind: Format, source: Source, limited: bool) -> tuple[Drawing, list[str]]:
    assert kind.read
    if limited and kind.count_pieces:
        limits.AUTOMATON_PIECES.check(kind.count_pieces(source.text), "Use a smaller file.")
    drawing, notes = kind.read(source)
    if limited:
        drawing.check_size()
    return drawing, notes
