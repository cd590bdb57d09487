"""JFLAP's .jff files."""

import re
from collections.abc import Iterable
from html import escape
from itertools import pairwise
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import ExpatError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from regkern_core import limits
from regkern_core.dfa.alphabet import EMPTY
from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.drawing import FARTHEST, Arrow, Drawing, State
from regkern_core.dfa.labels import SPACE, read_label, write_label
from regkern_core.errors import InputError, quoted
from regkern_core.formats.pictures.positions import placed
from regkern_core.formats.source import check_pieces, other_machine

_OTHER_TYPES = {
    "pda": "a pushdown automaton",
    "turing": "a Turing machine",
    "turingbb": "a Turing machine",
    "mealy": "a Mealy machine",
    "moore": "a Moore machine",
    "grammar": "a grammar",
    "re": "a regular expression",
}
# JFLAP has no alphabet, so ours goes in a sticky note. A label listed there is that symbol, whatever it looks like.
_ALPHABET_NOTE = "Symbols, for RegKern: "
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read_jflap(data: bytes, limited: bool) -> tuple[Drawing, list[str]]:
    check_pieces(data.count(b"<") - data.count(b"</") + data.count(b"="), limited)
    root = _parse(data)
    kind = (root.findtext("type") or "").strip()
    if kind in _OTHER_TYPES:
        raise other_machine(_OTHER_TYPES[kind], f"its JFLAP type is {kind}")
    if kind != "fa":
        raise InputError("This XML is not a finite automaton from JFLAP, which has <type>fa</type> in its <structure>.")
    body = next(root.iter("automaton"), root)
    elements = body.findall("state")
    if limited:
        limits.TARGET_STATES.check(len(elements), "Use a smaller automaton.")
    places: dict[str, int] = {}
    for place, element in enumerate(elements):
        if places.setdefault(key := element.get("id", "").strip(), place) != place:
            raise InputError(f"The state id {quoted(key)} is repeated. Give each state its own id.")
    starts = [place for place, element in enumerate(elements) if element.find("initial") is not None]
    if len(starts) > 1:
        raise InputError(f"{len(starts)} states are marked as the start state. Keep <initial/> on one of them.")
    moves = [
        Arrow(_end(element, "from", places), _end(element, "to", places), element.findtext("read") or "")
        for element in body.findall("transition")
    ]
    texts = (note.findtext("text", "") for note in body.findall("note"))
    declared = next((text.removeprefix(_ALPHABET_NOTE) for text in texts if text.startswith(_ALPHABET_NOTE)), "")
    reads = {move.label for move in moves}
    if limited:
        limits.LABEL_TEXT.check(sum(map(len, reads)) + len(declared), "Shorten the labels.")
    alphabet = dict.fromkeys(symbol for symbol in read_label(declared) if symbol)
    labels = {read: write_label([read]) if read in alphabet else _label(read) for read in reads}
    arrows = [Arrow(source, target, labels[read]) for source, target, read in moves]
    drawing = Drawing(map(_state, elements), starts[0] if starts else None, arrows, alphabet)
    return (drawing, []) if alphabet else _spell_out(drawing, limited)


def _parse(data: bytes) -> Element:
    """defusedxml's guards, with its Python callbacks replaced by the C tree builder's, which are far quicker."""
    tree, parser = TreeBuilder(), DefusedXMLParser(forbid_dtd=True).parser
    parser.ordered_attributes = False
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = tree.start, tree.end, tree.data
    parser.DefaultHandlerExpand = parser.CommentHandler = parser.ProcessingInstructionHandler = None
    try:
        parser.Parse(data.lstrip(), True)
    except DefusedXmlException:
        raise InputError("The file has a DOCTYPE or entities, which JFLAP never writes. Remove them.") from None
    except (ExpatError, LookupError, ValueError) as error:
        raise InputError(f"The file's XML is damaged ({str(error)[:100]}). Save it again from JFLAP.") from None
    return tree.close()


def _state(element: Element) -> State:
    state = State(element.get("name", "q" + element.get("id", "")), element.find("final") is not None)
    try:
        x, y = float(element.findtext("x", "")), float(element.findtext("y", ""))
    except ValueError:
        return state
    return state._replace(x=x, y=y) if abs(x) + abs(y) <= FARTHEST else state


def _end(transition: Element, tag: str, places: dict[str, int]) -> int:
    key = transition.findtext(tag, "").strip()
    if key not in places:
        raise InputError(
            f"A transition is dangling: it goes {tag} the state id {quoted(key)}, which does not exist. "
            "Add that state, or remove the transition."
        )
    return places[key]


def _label(read: str) -> str:
    """In JFLAP no label is an empty move, and a lone space is a symbol."""
    return SPACE if read == " " else read.strip() or EMPTY


def _are_names(words: Iterable[str], characters: set[str]) -> bool:
    """Whether labels are names, like `coin`, rather than strings over a few letters, like `aba`."""
    unusual = {letter for word in words if len(word) > 2 for letter in word.lower() if letter.isalpha()}
    unusual -= {character.lower() for character in characters} | set("abcdxyz")
    return len(unusual) > 1 or any("_" in word and "_" not in characters for word in words)


def _spell_out(drawing: Drawing, limited: bool) -> tuple[Drawing, list[str]]:
    """Read a label such as `ab` as JFLAP does, one character a step, unless the labels look like names."""
    alphabet, symbols = drawing.read_labels()
    words = [symbol for symbol in alphabet if len(symbol) > 1]
    if not words or _are_names(words, set(alphabet) - set(words)):
        return drawing, ["The labels look like names. JFLAP itself would read them a character at a time."] * bool(
            words
        )
    if limited:
        limits.ALPHABET.check(len(alphabet) - len(words), "Use fewer symbols.")
    states, arrows = list(drawing.states), []
    strings_in = {label: sorted(symbol for symbol in symbols[label] if len(symbol) > 1) for label in symbols}
    for source, target, label in drawing.arrows:
        if not (strings := strings_in[label]):
            arrows.append(Arrow(source, target, label))
        elif rest := symbols[label].difference(strings):
            arrows.append(Arrow(source, target, write_label(sorted(rest))))
        for string in strings:
            between = range(len(states), len(states) + len(string) - 1)
            if limited:
                limits.TARGET_STATES.check(between.stop, "Each character of a label needs a state. Shorten them.")
            states += [State(f"t{place}") for place in between]
            steps = zip(pairwise([source, *between, target]), string, strict=True)
            arrows += [Arrow(*ends, write_label(character)) for ends, character in steps]
    note = f"A label such as {quoted(words[0])} was read as JFLAP reads it: one step for each character."
    return Drawing(states, drawing.start, arrows), [note]


def check_jflap(automaton: DFA | Drawing) -> None:
    """Refuse an automaton that a JFLAP file cannot hold."""
    alphabet, symbols = (automaton.alphabet, {}) if isinstance(automaton, DFA) else automaton.read_labels()
    for symbol in filter(_NOT_XML.search, alphabet):
        raise InputError(f"A JFLAP file cannot hold the symbol {quoted(symbol)}. Save it as JSON or DOT.")
    if not all(symbols.values()):
        raise InputError("JFLAP would take an arrow with no label for an empty move. Label it, or save as JSON.")


def to_jflap(automaton: DFA | Drawing) -> str:
    """One transition for each symbol, since JFLAP would read `0,1` as three steps."""
    drawing = placed(automaton)
    alphabet, symbols = drawing.read_labels()
    check_jflap(drawing)
    lines = ['<?xml version="1.0" encoding="UTF-8" standalone="no"?>', "<structure>", "<type>fa</type>", "<automaton>"]
    for place, (name, accepting, x, y) in enumerate(drawing.states):
        marks = "<initial/>" * (place == drawing.start) + "<final/>" * accepting
        lines.append(f'<state id="{place}" name="{_text(name)}"><x>{x}</x><y>{y}</y>{marks}</state>')
    # JFLAP takes any label with a bracket for a range, so the bracket itself is written as one.
    reads = {symbol: "[[-[]" if symbol == "[" else _text(symbol) for symbol in ("", *alphabet)}
    for source, target, label in drawing.arrows:
        for symbol in sorted(symbols[label]):
            lines.append(f"<transition><from>{source}</from><to>{target}</to><read>{reads[symbol]}</read></transition>")
    used = sorted(set().union(*symbols.values()) - {""})
    if list(alphabet) != used or not all(len(symbol) == 1 and read_label(symbol) == (symbol,) for symbol in used):
        lines.append(f"<note><text>{_ALPHABET_NOTE}{_text(write_label(alphabet))}</text><x>0.0</x><y>0.0</y></note>")
    return "\n".join([*lines, "</automaton>", "</structure>", ""])


def _text(text: str) -> str:
    return re.sub("[\t\n\r]", lambda match: f"&#{ord(match[0])};", escape(_NOT_XML.sub("\ufffd", text)))
