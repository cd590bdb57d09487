"""Automata in Graphviz DOT, which has conventions for them but no rules."""

import re
from functools import cache

from regkern_core import limits
from regkern_core.dfa.alphabet import EMPTY
from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.drawing import Arrow, Drawing, State, as_drawing
from regkern_core.dfa.labels import printable, read_label, write_label
from regkern_core.errors import InputError, quoted
from regkern_core.formats.automata.dot_syntax import Attributes, Graph, shown
from regkern_core.formats.source import other_machine

_START_NAME = re.compile(r"_*+(start|init|initial|begin|entry)_?\d*", re.IGNORECASE)
_OUTPUT = re.compile(r"[^\s\\,]\s?(/|→|->)\s?[^\s,]")
_POSITION = re.compile(r"(-?\d{1,7}(?:\.\d+)?),(-?\d{1,7}(?:\.\d+)?)!?")


def read_dot(text: str, limited: bool) -> tuple[Drawing, list[str]]:
    graph = Graph(text, limited)
    if limited:
        limits.TARGET_STATES.check(len(graph.nodes) - 1, "Use a smaller automaton.")
    edges = [
        (target, source, given) if given.get("dir") == "back" else (source, target, given)
        for source, target, given in graph.edges
        if "invis" not in given.get("style", "")
    ]
    markers = _markers(graph.nodes, edges)
    nodes = {name: given for name, given in graph.nodes.items() if name not in markers}
    places = {name: place for place, name in enumerate(nodes)}
    states = _states(nodes)
    label = cache(shown)
    arrows = [Arrow(places[a], places[b], label(_edge_label(given))) for a, b, given in edges if a in places]
    labels, declared = list(dict.fromkeys(arrow.label for arrow in arrows)), graph.attributes.get("alphabet", "")
    if limited:
        limits.LABEL_TEXT.check(sum(map(len, labels)) + len(declared), "Shorten the labels.")
    if not declared:  # With an alphabet, it is one of our own files.
        _refuse_other_machines(states, labels)
    starts, notes = _starts(nodes, [target for source, target, _ in edges if source in markers])
    start = places[starts[0]]
    if len(starts) > 1:
        start = len(states)
        states.append(State("start"))
        arrows += [Arrow(start, places[name], EMPTY) for name in starts]
        notes.append(f"There are {len(starts)} start states, so a new one leads to each by an empty move.")
    return Drawing(states, start, arrows, filter(None, read_label(shown(declared)))), notes


def _edge_label(given: Attributes) -> str:
    return given.get("label") or given.get("xlabel", "")


def _is_accepting(given: Attributes) -> bool:
    return given.get("shape", "").lower() in ("doublecircle", "doubleoctagon") or given.get("peripheries") == "2"


def _has_no_outline(given: Attributes) -> bool:
    bare = given.get("shape", "").lower() in ("point", "none", "plain", "plaintext")
    return bare or "invis" in given.get("style", "") or given.get("peripheries") == "0"


def _markers(nodes: dict[str, Attributes], edges: list[tuple[str, str, Attributes]]) -> set[str]:
    """The nodes that are no states, but only there to hold the tail of the start arrow."""
    entered = {target for _, target, _ in edges}
    reading = {source for source, _, given in edges if _edge_label(given).strip().lower() not in ("", "start")}
    states_have_outlines = not entered or not all(_has_no_outline(nodes[name]) for name in entered)

    def is_marker(name: str, given: Attributes) -> bool:
        if name.startswith("__start") or (_has_no_outline(given) and (states_have_outlines or name not in reading)):
            return True
        blank = not given.get("label", name).strip() or given.get("color") == "white"
        return name not in reading and not _is_accepting(given) and (blank or bool(_START_NAME.fullmatch(name)))

    return {name for name, given in nodes.items() if name not in entered and is_marker(name, given)}


def _starts(nodes: dict[str, Attributes], pointed_at: list[str]) -> tuple[list[str], list[str]]:
    if marked := pointed_at or [
        name for name, given in nodes.items() if given.get("root", given.get("initial")) == "true"
    ]:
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
    scale = 96 if max(max(xs) - left, top - min(ys)) < 30 else 96 / 72
    return [
        state._replace(x=round(80 + scale * (x - left), 1), y=round(80 + scale * (top - y), 1))
        for state, x, y in zip(states, xs, ys, strict=True)
    ]


def _refuse_other_machines(states: list[State], labels: list[str]) -> None:
    """DOT has no type, so go by what is written on the arrows and in the states."""
    with_output = [label for label in labels if _OUTPUT.search(label)]
    for label in with_output:
        if re.search(r"[,;] ?[LR]$", label):
            raise other_machine("a Turing machine", f"the label {quoted(label)} moves a head")
        if re.search(r"(push|pop)\(|^[^,/→]++, ?[^,/→ ]{1,3} ?(/|→|->)[^/→]*$", label):
            raise other_machine("a pushdown automaton", f"the label {quoted(label)} uses a stack")
    if with_output and len(with_output) == sum(1 for label in labels if label.strip()):
        raise other_machine("a Mealy machine", f"labels such as {quoted(with_output[0])} give an output")
    if any(state.accepting for state in states):
        return
    if states and all(re.search(r"\S ?[|/] ?\S", state.name) for state in states):
        raise other_machine("a Moore machine", f"states such as {quoted(states[0].name)} give an output")


def to_dot(automaton: DFA | Drawing) -> str:
    """DOT in the form that AALpy and LearnLib read: a statement to a line, and an edge for each symbol."""
    drawing = as_drawing(automaton)
    alphabet, symbols = drawing.read_labels()
    lines = ["digraph automaton {", "rankdir=LR;", f"alphabet={_string(write_label(alphabet))};"]
    for place, (name, accepting, _, _) in enumerate(drawing.states):
        text = printable(name) if name.strip() else f"s{place}"
        lines.append(f"s{place} [label={_string(text)}, shape={'doublecircle' if accepting else 'circle'}];")
    labels = {symbol: _string("," if symbol == "," else write_label([symbol])) for symbol in ("", *alphabet)}
    for source, target, label in drawing.arrows:
        texts = [labels[symbol] for symbol in sorted(symbols[label])] or ['""']
        lines += [f"s{source} -> s{target} [label={text}];" for text in texts]
    if drawing.start is not None:
        lines += ['__start0 [label="", shape=none];', f'__start0 -> s{drawing.start} [label=""];']
    return "\n".join([*lines, "}", ""])


def _string(text: str) -> str:
    """Quoted text. Entities hide what Graphviz would take for syntax, and the words that AALpy looks for."""
    hidden = r'[&"<>{}→]|l(?=abel)|d(?=oublecircle)|_(?=_start0)'
    return '"' + re.sub(hidden, lambda match: f"&#{ord(match[0])};", text).replace("\\", "\\\\") + '"'
