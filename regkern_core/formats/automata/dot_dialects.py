"""What other tools mean by their DOT. The language has no types, so we go by what is written on arrows and states."""

import re

from regkern_core.dfa.drawing import Drawing, State
from regkern_core.errors import InputError, quoted
from regkern_core.formats.automata.att import NUMBER, att_label, numbered_symbols
from regkern_core.formats.automata.dot_syntax import HTML_BREAK, Graph
from regkern_core.formats.automata.other_machines import other_machine

_WITH_OUTPUT = re.compile(r"[^\s\\,]\s?(/|→|->)\s?[^\s,]")
_FRACTION = r"[01]?\.\d++(?:e-\d++)?"
_OPENFST_LABEL = re.compile(rf"(?P<input>:|[^\s:]+?)(?::(?P<output>:|[^\s:]+?))?(?:/(?P<weight>{NUMBER}))?")
_FLEXFRINGE_STATE = re.compile(r"(-?\d++):?\s?#\d++")


def read_dialect(graph: Graph, drawing: Drawing) -> tuple[Drawing, list[str]]:
    """The drawing without the counts and weights that some tools add. A machine of another kind is refused."""
    if "I" in graph.nodes and any(_FLEXFRINGE_STATE.match(state.name) for state in drawing.states):
        return _read_flexfringe(drawing)
    labels = [label for label in dict.fromkeys(arrow.label for arrow in drawing.arrows) if label.strip()]
    _refuse_markov(drawing, labels)
    if _is_openfst(graph, labels):
        return _read_openfst(drawing, labels)
    _refuse_output_on_arrows(graph, drawing, labels)
    _refuse_output_in_states(graph, drawing)
    return drawing, []


def _relabelled(drawing: Drawing, states: list[State], labels: dict[str, str]) -> Drawing:
    arrows = [arrow._replace(label=labels.get(arrow.label, arrow.label)) for arrow in drawing.arrows]
    return Drawing(states, drawing.start, arrows, numbered_symbols(arrows))


def _read_flexfringe(drawing: Drawing) -> tuple[Drawing, list[str]]:
    """A state's label counts the strings that end in it: `fin: 1:438` is 438 strings with the label 1."""
    if not any("fin:" in state.name for state in drawing.states):
        raise other_machine("a FlexFringe model of probabilities", "its states have no counts after “fin:”")
    states = []
    for state in drawing.states:
        number = _FLEXFRINGE_STATE.match(state.name)
        name = f"q{number[1]}" if number else state.name
        counts = state.name.partition("fin:")[2].partition("path:")[0]
        endings = {label for label, count in re.findall(r"([^\s,:]++):(\d++)", counts) if count.strip("0")}
        if endings not in ({"1"}, {"0"}, set()):
            evidence = f"strings labelled {' and '.join(map(quoted, sorted(endings)[:3]))} end in {quoted(name)}"
            raise other_machine("a FlexFringe model with mixed classes, or others than 0 and 1", evidence)
        states.append(state._replace(name=name, accepting=endings == {"1"}))
    labels = {}
    for label in {arrow.label for arrow in drawing.arrows if arrow.label.strip()}:
        if re.search(r"\n.*(>=|<) ", label):
            raise other_machine("a FlexFringe model with guards", f"the label {quoted(label)} tests a number")
        labels[label] = att_label(label.split()[0])
    note = "This is FlexFringe's drawing. A state accepts if strings labelled 1 end in it."
    return _relabelled(drawing, states, labels), [note]


def _refuse_markov(drawing: Drawing, labels: list[str]) -> None:
    """Every label ends in a probability, as in `go:0.5` or `0.5`."""
    if not any(re.search(rf"{_FRACTION}\s*$", label[-40:]) for label in labels):
        return
    accepts = any(state.accepting for state in drawing.states)
    # With accepting states, `b/0.5` is OpenFst's weight, and a bare number may be a symbol.
    action = r"[^:]++:" if accepts else r"(?:[^:/]++[:/])?"
    if all(re.fullmatch(rf"{action}\s*+(?:{_FRACTION}|[01])\s*+", label) for label in labels):
        raise other_machine("a Markov model", f"labels such as {quoted(labels[0])} give a probability")


def _is_openfst(graph: Graph, labels: list[str]) -> bool:
    """Whether the labels are `input:output/weight`, or a part of that."""
    parts = [match for label in labels if (match := _OPENFST_LABEL.fullmatch(label))]
    has_our_escapes = any("\\/" in label or "\\:" in label for label in labels)
    if not labels or len(parts) < len(labels) or has_our_escapes:
        return False
    has_weights = any("." in (part["weight"] or "") for part in parts)
    return graph.name == "FST" or has_weights or all(part["output"] for part in parts)


def _read_openfst(drawing: Drawing, labels: list[str]) -> tuple[Drawing, list[str]]:
    symbols = {}
    for part in filter(None, map(_OPENFST_LABEL.fullmatch, labels)):
        if part["output"] not in (None, part["input"]):
            raise other_machine("a transducer", f"the label {quoted(part[0])} reads one symbol and writes another")
        symbols[part[0]] = att_label(part["input"])
    states = [state._replace(name=re.sub(rf"^(\d+)(/{NUMBER})?$", r"q\1", state.name)) for state in drawing.states]
    notes = ["Labels were read as OpenFst writes them: a:a is the symbol a, and a weight after / is ignored."]
    if "0" in symbols.values():
        notes.append("0 was read as a symbol. If it is OpenFst's number for an empty move, write <eps> instead.")
    return _relabelled(drawing, states, symbols), notes


def _refuse_output_on_arrows(graph: Graph, drawing: Drawing, labels: list[str]) -> None:
    with_output = [label for label in labels if _WITH_OUTPUT.search(label)]
    for label in with_output:
        if re.search(r"[,;] ?[LR]$", label):
            raise other_machine("a Turing machine", f"the label {quoted(label)} moves a head")
        if re.search(r"(push|pop)\(|^[^,/→]++, ?[^,/→ ]{1,3} ?(/|→|->)[^/→]*$", label):
            raise other_machine("a pushdown automaton", f"the label {quoted(label)} uses a stack")
    accepts = any(state.accepting for state in drawing.states)
    if with_output and (2 * len(with_output) > len(labels) or not accepts):
        raise other_machine("a Mealy machine", f"labels such as {quoted(with_output[0])} give an output")
    as_written = {given.get("label", "") for _, _, given in graph.edges} - {""}
    if as_written and all(label.count(HTML_BREAK) == 1 for label in as_written):
        raise InputError(
            f"This looks like a Mealy machine: every label, such as {quoted(labels[0] if labels else '')}, has an "
            "input above an output. If both lines are symbols of a DFA or an NFA, put a comma between them."
        )


def _refuse_output_in_states(graph: Graph, drawing: Drawing) -> None:
    records = [given.get("label", "") for given in graph.nodes.values() if "record" in given.get("shape", "").lower()]
    names = [state.name for state in drawing.states]
    in_fields = [label for label in records if "|" in label]
    in_fields += [name for name in names if re.fullmatch(r"\{ [^|]++\|[^|]+ \}", name)]
    if in_fields:
        raise other_machine("a Moore machine", f"states such as {quoted(in_fields[0])} give an output")
    accepts = any(state.accepting for state in drawing.states)
    if names and not accepts and all(re.search(r"\S ?[|/] ?\S", name) for name in names):
        raise other_machine("a Moore machine", f"states such as {quoted(names[0])} give an output")
