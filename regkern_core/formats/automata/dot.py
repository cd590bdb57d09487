"""Automata in Graphviz DOT, which has conventions for them but no rules."""

import re
from dataclasses import replace
from functools import cache

from regkern_core import limits
from regkern_core.dfa.alphabet import EMPTY
from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.drawing import Arrow, Drawing, State, as_drawing
from regkern_core.dfa.labels import printable, read_label, read_term, terms, write_label
from regkern_core.dfa.spellings import ANY_SYMBOL
from regkern_core.errors import InputError, quoted
from regkern_core.formats.automata.dot_dialects import read_dialect
from regkern_core.formats.automata.dot_syntax import Attributes, Edge, Graph, shown
from regkern_core.formats.source import Source

_START_NAME = re.compile(r"_*+(start|init|initial|begin|entry)_?\d*", re.IGNORECASE)
_POSITION = re.compile(r"(-?\d{1,7}(?:\.\d+)?),(-?\d{1,7}(?:\.\d+)?)!?")
_MARGIN = 80  # Pixels.
_PIXELS_PER_INCH = 96
_POINTS_PER_INCH = 72
_MOST_INCHES = 30  # A picture that spans more units than this is measured in points.


def read_dot(source: Source) -> tuple[Drawing, list[str]]:
    """The drawing, with its positions if every state has one."""
    graph = Graph(source.text)
    edges = [drawn for edge in graph.edges for drawn in _as_drawn(edge)]
    markers = _markers(graph.nodes, edges)
    nodes = {name: given for name, given in graph.nodes.items() if name not in markers}
    places = {name: place for place, name in enumerate(nodes)}
    label = cache(shown)
    arrows = [
        Arrow(places[tail], places[head], label(_edge_label(given))) for tail, head, given in edges if tail in places
    ]
    declared = [symbol for symbol in read_label(shown(graph.attributes.get("alphabet", ""))) if symbol]
    drawing = Drawing(_states(nodes), None, arrows, declared)
    notes: list[str] = []
    if not declared:  # With an alphabet, it is one of our own files.
        drawing, notes = read_dialect(graph, drawing)
        drawing = _with_escapes_declared(drawing)
    starts, start_notes = _starts(nodes, [head for tail, head, _ in edges if tail in markers])
    if len(starts) == 1:
        return replace(drawing, start=places[starts[0]]), notes + start_notes
    start = len(drawing.states)
    entries = [Arrow(start, places[name], EMPTY) for name in starts]
    notes.append(f"There are {len(starts)} start states, so a new one leads to each by an empty move.")
    return Drawing([*drawing.states, State("start")], start, [*drawing.arrows, *entries], drawing.alphabet), notes


def _with_escapes_declared(drawing: Drawing) -> Drawing:
    r"""A label such as `0\/1` says that it is one symbol. Beside Σ, declaring it would also settle the alphabet."""
    labels = {arrow.label for arrow in drawing.arrows}
    if not any("\\" in label for label in labels):
        return drawing
    limits.LABEL_TEXT.check(sum(map(len, labels)), "Shorten the labels.")
    every_term = {term for label in labels for term in terms(label)}
    if not every_term.isdisjoint(ANY_SYMBOL):
        return drawing
    escaped = [term for term in every_term if "\\" in term and not term.startswith("[")]
    symbols = {symbol for term in escaped for symbol in read_term(term) if symbol}
    return replace(drawing, alphabet=tuple(sorted(symbols.union(drawing.alphabet))))


def _as_drawn(edge: Edge) -> list[Edge]:
    """An edge for each arrowhead that can be seen, in the direction in which it points."""
    tail, head, given = edge
    if "invis" in given.get("style", ""):
        return []
    if given.get("dir") == "back":
        return [(head, tail, given)]
    if given.get("dir") == "both" and tail != head:
        return [edge, (head, tail, given)]
    return [edge]


def _edge_label(given: Attributes) -> str:
    return given.get("label") or given.get("xlabel", "")


def _is_accepting(given: Attributes) -> bool:
    return given.get("shape", "").lower() in ("doublecircle", "doubleoctagon") or given.get("peripheries") == "2"


def _has_no_outline(given: Attributes) -> bool:
    bare = given.get("shape", "").lower() in ("point", "none", "plain", "plaintext")
    return bare or "invis" in given.get("style", "") or given.get("peripheries") == "0"


def _markers(nodes: dict[str, Attributes], edges: list[Edge]) -> set[str]:
    """The nodes that are no states, but only there to hold the tail of the start arrow."""
    entered = {target for _, target, _ in edges}
    reading = {source for source, _, given in edges if _edge_label(given).strip().lower() not in ("", "start")}
    states_have_outlines = not entered or not all(_has_no_outline(nodes[name]) for name in entered)

    def is_marker(name: str, given: Attributes) -> bool:
        if name.startswith("__start") or (_has_no_outline(given) and (states_have_outlines or name not in reading)):
            return True
        blank = not given.get("label", name).strip() or given.get("color") == "white"
        return name not in reading and not _is_accepting(given) and (blank or bool(_START_NAME.fullmatch(name)))

    if markers := {name for name, given in nodes.items() if name not in entered and is_marker(name, given)}:
        return markers
    # Otherwise a lone node that only points at a state, like the I of FlexFringe's “I -> 0”.
    pointing = {source for source, _, _ in edges} - entered - reading
    return pointing if len(pointing) == 1 and not _is_accepting(nodes[min(pointing)]) else set()


def _starts(nodes: dict[str, Attributes], pointed_at: list[str]) -> tuple[list[str], list[str]]:
    """The start states, and a sentence if it took a hint to find them."""
    roots = [name for name, given in nodes.items() if given.get("root", given.get("initial")) == "true"]
    if marked := pointed_at or roots:
        return list(dict.fromkeys(marked)), []
    hints = {
        "it alone is bold": [name for name, given in nodes.items() if "bold" in given.get("style", "")],
        "of its name": [name for name in nodes if _START_NAME.fullmatch(name)],
    }
    for reason, names in hints.items():
        if len(names) == 1:
            return names, [f"No arrow marks the start state. {quoted(names[0])} was taken, because {reason}."]
    raise InputError(
        "The automaton has no start state. Mark one by adding “__start0 [shape=point]; __start0 -> NAME;”, "
        "with that state's name."
    )


def _states(nodes: dict[str, Attributes]) -> list[State]:
    states = []
    for name, given in nodes.items():
        label = given.get("label", r"\N")
        states.append(State(shown(name if label == r"\N" else label), _is_accepting(given)))
    found = [match for given in nodes.values() if (match := _POSITION.fullmatch(given.get("pos", "")))]
    if not states or len(found) < len(states):
        return states
    # Graphviz's y grows upwards. Positions that were pinned by hand are in inches, and others in points.
    xs, ys = [float(match[1]) for match in found], [float(match[2]) for match in found]
    left, top = min(xs), max(ys)
    span = max(max(xs) - left, top - min(ys))
    scale = _PIXELS_PER_INCH if span < _MOST_INCHES else _PIXELS_PER_INCH / _POINTS_PER_INCH
    return [
        state._replace(x=round(_MARGIN + scale * (x - left), 1), y=round(_MARGIN + scale * (top - y), 1))
        for state, x, y in zip(states, xs, ys, strict=True)
    ]


def check_dot(automaton: DFA | Drawing) -> None:
    """Refuse a drawing whose labels cannot be read, since each symbol gets its own edge."""
    if isinstance(automaton, Drawing):
        automaton.read_labels()


def to_dot(automaton: DFA | Drawing, source: str = "") -> str:
    """DOT in the form that AALpy and LearnLib read: a statement to a line, and an edge for each symbol.

    `source` says where the automaton came from. It goes in a comment.
    """
    drawing = as_drawing(automaton)
    alphabet, symbols = drawing.read_labels()
    lines = ["digraph automaton {", "rankdir=LR;", f"alphabet={_string(write_label(alphabet))};"]
    for place, state in enumerate(drawing.states):
        text = printable(state.name) if state.name.strip() else f"q{place}"
        lines.append(f"s{place} [label={_string(text)}, shape={'doublecircle' if state.accepting else 'circle'}];")
    labels = {symbol: _string("," if symbol == "," else write_label([symbol])) for symbol in ("", *alphabet)}
    for tail, head, label in drawing.arrows:
        texts = [labels[symbol] for symbol in sorted(symbols[label])] or ['""']
        lines += [f"s{tail} -> s{head} [label={text}];" for text in texts]
    if drawing.start is not None:
        lines += ['__start0 [label="", shape=none];', f'__start0 -> s{drawing.start} [label=""];']
    if source:  # AALpy looks for its words even in a comment, so they are written as in a link.
        lines.append("// " + re.sub(r"l(?=abel)|(?<=-)>|_(?=_start0)", lambda m: f"%{ord(m[0]):X}", printable(source)))
    return "\n".join([*lines, "}", ""])


def _string(text: str) -> str:
    """Quoted text. Entities hide what Graphviz would take for syntax, and the words that AALpy looks for."""
    hidden = r'[&"<>{}→]|l(?=abel)|d(?=oublecircle)|_(?=_start0)'
    return '"' + re.sub(hidden, lambda match: f"&#{ord(match[0])};", text).replace("\\", "\\\\") + '"'
