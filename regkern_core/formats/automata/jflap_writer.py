"""Write JFLAP's .jff files."""

import re
from html import escape

from regkern_core.dfa.alphabet import Alphabet
from regkern_core.dfa.automaton import DFA, require_dfa
from regkern_core.dfa.drawing import Drawing, State
from regkern_core.dfa.labels import means, write_label
from regkern_core.errors import InputError, quoted
from regkern_core.formats.pictures.positions import placed
from regkern_core.formats.pictures.svg import xml_comment

# JFLAP has no alphabet, so ours goes in a sticky note. A label listed there is that symbol, whatever it looks like.
ALPHABET_NOTE = "Symbols, for RegKern: "

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def check_jflap(automaton: DFA | Drawing) -> None:
    """Refuse an automaton that a JFLAP file cannot hold."""
    if isinstance(automaton, Drawing):
        alphabet, symbols = automaton.read_labels()
    else:
        alphabet = require_dfa(automaton, "The automaton").alphabet
        symbols = {}
    if symbol := next(filter(_NOT_XML.search, alphabet), None):
        raise InputError(f"A JFLAP file cannot hold the symbol {quoted(symbol)}. Save it as JSON or DOT.")
    if not all(symbols.values()):
        raise InputError("JFLAP would take an arrow with no label for an empty move. Label it, or save as JSON.")


def to_jflap(automaton: DFA | Drawing, source: str = "") -> str:
    """One transition for each symbol, since JFLAP would read `0,1` as three steps. `source` goes in a comment."""
    check_jflap(automaton)
    drawing = placed(automaton)
    alphabet, symbols = drawing.read_labels()
    lines = ['<?xml version="1.0" encoding="UTF-8" standalone="no"?>', "<structure>", "<type>fa</type>", "<automaton>"]
    lines += [_state(place, state, place == drawing.start) for place, state in enumerate(drawing.states)]
    # JFLAP takes any label with a bracket for a range, so the bracket itself is written as one.
    reads = {symbol: "[[-[]" if symbol == "[" else _text(symbol) for symbol in ("", *alphabet)}
    for tail, head, label in drawing.arrows:
        for symbol in sorted(symbols[label]):
            lines.append(f"<transition><from>{tail}</from><to>{head}</to><read>{reads[symbol]}</read></transition>")
    if not _goes_without_saying(alphabet, used=set().union(*symbols.values()) - {""}):
        lines.append(f"<note><text>{ALPHABET_NOTE}{_text(write_label(alphabet))}</text><x>0.0</x><y>0.0</y></note>")
    lines += ["</automaton>", "</structure>"]
    if source:
        lines.append(xml_comment(source))
    return "\n".join([*lines, ""])


def _state(place: int, state: State, is_start: bool) -> str:
    inside = f"<x>{state.x}</x><y>{state.y}</y>"
    if state.label:
        inside += f"<label>{_text(state.label)}</label>"
    if is_start:
        inside += "<initial/>"
    if state.accepting:
        inside += "<final/>"
    return f'<state id="{place}" name="{_text(state.name)}">{inside}</state>'


def _goes_without_saying(alphabet: Alphabet, used: set[str]) -> bool:
    """Whether the transitions alone would be read back as this alphabet."""
    return list(alphabet) == sorted(used) and all(len(symbol) == 1 and means(symbol, [symbol]) for symbol in used)


def _text(text: str) -> str:
    return re.sub("[\t\n\r]", lambda match: f"&#{ord(match[0])};", escape(_NOT_XML.sub("\ufffd", text)))
