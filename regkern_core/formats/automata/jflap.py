"""Read JFLAP's files: the automata and regular expressions of JFLAP 7 (.jff) and of JFLAP 8 (.jflap)."""

import re
from collections.abc import Iterable
from dataclasses import replace
from xml.etree.ElementTree import Element

from regkern_core import limits
from regkern_core.dfa.alphabet import EMPTY
from regkern_core.dfa.drawing import FARTHEST, Arrow, Drawing, State
from regkern_core.dfa.labels import SPACE, read_label, read_term, terms, write_symbol
from regkern_core.dfa.unclear_labels import spell_out
from regkern_core.errors import InputError, quoted
from regkern_core.formats.automata.jflap_writer import ALPHABET_NOTE
from regkern_core.formats.automata.jflap_xml import Transition, parse
from regkern_core.formats.automata.other_machines import other_machine
from regkern_core.formats.automata.regex.reading import from_jflap_expression
from regkern_core.formats.source import Source

_OTHER_TYPES = {
    "pda": "a pushdown automaton",
    "turing": "a Turing machine",
    "turingbb": "a Turing machine",
    "mealy": "a Mealy machine",
    "moore": "a Moore machine",
    "grammar": "a grammar",
}


def is_xml(text: str) -> bool:
    """Whether the text begins with a tag."""
    return bool(re.match(r"\s*+<", text))


def count_tags(text: str) -> int:
    """About how many elements and attributes there are. A state is as slow to read as ten of them."""
    return text.count("<") - text.count("</") + text.count("=") + 10 * text.count("<state")


def read_jflap(source: Source) -> tuple[Drawing, list[str]]:
    """The drawing, with the positions and the labels of its states."""
    root, transitions = parse(source)
    # JFLAP 7 has a <type> element. JFLAP 8 nests structures, each with a type attribute.
    structures = {element.get("type", ""): element for element in root.iter("structure")}
    kind = root.findtext("type", "").strip()
    for name in kind, *structures:
        if name in _OTHER_TYPES:
            raise other_machine(_OTHER_TYPES[name], f"its JFLAP type is {name}")
    if kind == "fa":
        return _read_version_7(next(root.iter("automaton"), root), transitions)
    if kind == "re":
        dfa, notes = from_jflap_expression(root.findtext("expression", ""))
        return Drawing.from_dfa(dfa), list(notes)
    if "fsa" in structures:
        return _read_version_8(root, structures["fsa"])
    raise InputError("This XML is not a finite automaton from JFLAP, which has the type fa, or fsa in JFLAP 8.")


def _read_version_7(automaton: Element, transitions: list[Transition]) -> tuple[Drawing, list[str]]:
    states, starts = [], []
    for element in automaton.findall("state"):
        key = element.get("id", "").strip()
        is_final = element.find("final") is not None
        state = State(element.get("name", f"q{key}"), is_final, label=element.findtext("label", ""))
        states.append((key, _at(state, element)))
        if element.find("initial") is not None:
            starts.append(key)
    for note in automaton.findall("note"):
        if (text := note.findtext("text", "")).startswith(ALPHABET_NOTE):
            limits.LABEL_TEXT.check(len(text), "Shorten the labels.")
            declared = [symbol for symbol in read_label(text.removeprefix(ALPHABET_NOTE)) if symbol]
            return _draw(states, starts, transitions, declared), []
    return _read_strings(_draw(states, starts, transitions))


def _read_version_8(root: Element, automaton: Element) -> tuple[Drawing, list[str]]:
    def part(name: str, tag: str) -> list[Element]:
        return automaton.findall(f"structure[@type='{name}']/{tag}")

    def text(element: Element, path: str) -> str:
        return element.findtext(path, "").strip()

    finals = {text(element, "id") for element in part("final_states", "state")}
    points = {text(element, "state"): element.find("point") for element in root.iter("state_point")}
    states = []
    for element in part("state_set", "state"):
        key = text(element, "id")
        states.append((key, _at(State(element.findtext("name", f"q{key}"), key in finals), points.get(key))))
    starts = [text(element, "id") for element in part("start_state", "state") if text(element, "id")]
    transitions = [
        Transition(text(element, "from/id"), text(element, "to/id"), element.findtext("input", ""))
        for element in part("transition_set", "fsa_trans")
    ]
    listed = [element.text for element in part("input_alph", "symbol") if element.text]
    if any(len(symbol) > 1 for symbol in listed):  # Its symbols are words, so nothing is to be spelt out.
        if unlisted := {transition.read for transition in transitions} - {"", *listed}:
            read = quoted(min(unlisted))
            raise InputError(f"A transition reads {read}, not one symbol. Give each symbol its own step.")
        return _draw(states, starts, transitions, listed), []
    drawing, notes = _read_strings(_draw(states, starts, transitions))
    # JFLAP lists every character that was typed, even the comma of 0,1. Only the others add to the alphabet.
    typed = set("".join({transition.read for transition in transitions}))
    return replace(drawing, alphabet=tuple(sorted(set(listed) - typed))), notes


def _at(state: State, point: Element | None) -> State:
    """The state at the x and y that `point` holds, if it has usable ones."""
    if point is None:
        return state
    try:
        x, y = float(point.findtext("x", "")), float(point.findtext("y", ""))
    except ValueError:
        return state
    return state._replace(x=x, y=y) if abs(x) + abs(y) <= FARTHEST else state


def _draw(
    states: list[tuple[str, State]], starts: list[str], transitions: list[Transition], declared: Iterable[str] = ()
) -> Drawing:
    """The drawing of states that are given with their ids. A `declared` symbol is never taken for a list or a sign."""
    places: dict[str, int] = {}
    for place, (key, _) in enumerate(states):
        if places.setdefault(key, place) != place:
            raise InputError(f"The state id {quoted(key)} is repeated. Give each state its own id.")
    if len(starts) > 1:
        raise InputError(f"{len(starts)} states are marked as the start state. Keep <initial/> on one of them.")
    alphabet = dict.fromkeys(declared)
    reads = {transition.read for transition in transitions}
    limits.LABEL_TEXT.check(sum(map(len, reads)), "Shorten the labels.")
    labels = {read: write_symbol(read) if read in alphabet else _label(read) for read in reads}
    try:
        arrows = [Arrow(places[source], places[target], labels[read]) for source, target, read in transitions]
        start = places[starts[0]] if starts else None
    except KeyError as error:
        raise InputError(
            f"An arrow is dangling: it has the state id {quoted(error.args[0])}, which does not exist. "
            "Add that state, or remove the arrow."
        ) from None
    return Drawing([state for _, state in states], start, arrows, alphabet)


def _label(read: str) -> str:
    """In JFLAP no label is an empty move, and a lone space is a symbol."""
    return SPACE if read == " " else read.strip() or EMPTY


def _read_strings(drawing: Drawing) -> tuple[Drawing, list[str]]:
    """Read a label such as `ab` as JFLAP does, one character a step, unless the labels look like names."""
    every_term = {term for label in {arrow.label for arrow in drawing.arrows} for term in terms(label)}
    symbols = {symbol for term in every_term for symbol in read_term(term)}
    words = {symbol for symbol in symbols if len(symbol) > 1}
    if not words:
        return drawing, []
    if _are_names(words, characters=symbols - words):
        return drawing, ["The labels look like names. JFLAP itself would read them a character at a time."]
    note = f"A label such as {quoted(min(words))} was read as JFLAP reads it: one step for each character."
    return spell_out(drawing, words), [note]


def _are_names(words: set[str], characters: set[str]) -> bool:
    """Whether labels are names, like `coin`, rather than strings over a few letters, like `aba`."""
    unusual = {letter for word in words if len(word) > 2 for letter in word.lower() if letter.isalpha()}
    unusual -= {character.lower() for character in characters} | set("abcdxyz")
    return len(unusual) > 1 or any("_" in word and "_" not in characters for word in words)
