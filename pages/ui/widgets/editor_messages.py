"""A drawing as the editor in the browser holds it, and back. assets/editor/drawing.js describes that form.

The browser knows no spellings of its own, so it is also told what each label means.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from regkern_core import InputError
from regkern_core.dfa.alphabet import Alphabet, show_alphabet
from regkern_core.dfa.labels import read_label, split_label, write_symbol
from regkern_core.errors import quoted
from regkern_core.formats import FORMAT, SPELLINGS, VERSION, Arrow, Drawing, State, read_json

# What a label means: its "symbols", each spelt as a label, and perhaps a "remark" on what is wrong with it.
Reading = dict[str, Any]

# From the library's one table of spellings. A cell of the table may also have a dash, or braces round its states.
SPELLINGS_FOR_BROWSER = {
    "emptyMove": SPELLINGS["empty"],
    "anySymbol": SPELLINGS["any"],
    "noState": [*SPELLINGS["nothing"], "-", "–", "—"],
    "betweenStates": [*SPELLINGS["separators"], *SPELLINGS["union"], "{", "}"],
}


def with_parallel_arrows_merged(drawing: Drawing) -> Drawing:
    """The editor shows one arrow from each state to each other."""
    parallel: dict[tuple[int, int], list[str]] = {}
    for source, target, label in drawing.arrows:
        parallel.setdefault((source, target), []).append(label)
    arrows = [Arrow(source, target, _merged(labels)) for (source, target), labels in parallel.items()]
    return replace(drawing, arrows=tuple(arrows))


def _merged(labels: list[str]) -> str:
    if len(labels) == 1:
        return labels[0]
    parts = (part for label in labels for part in split_label(label))
    return ",".join(dict.fromkeys(parts))


def to_browser(drawing: Drawing) -> dict[str, Any]:
    """A drawing that has no parallel arrows, in the editor's form."""
    return {
        "states": [_state_fields(state) for state in drawing.states],
        "start": drawing.start,
        "arrows": [arrow._asdict() for arrow in drawing.arrows],
        "alphabet": [write_symbol(symbol) for symbol in drawing.alphabet],
    }


def _state_fields(state: State) -> dict[str, Any]:
    """A blank label is left out, as it is from the states that the editor makes."""
    fields = state._asdict()
    if not state.label:
        del fields["label"]
    return fields


def from_browser(document: dict[str, Any]) -> Drawing:
    """What the editor sent, checked as a file would be."""
    as_file = {**document, "format": FORMAT, "version": VERSION, "alphabet": []}
    drawing, _ = read_json(json.dumps(as_file), limited=True)
    symbols = dict.fromkeys(symbol for label in document["alphabet"] for symbol in read_label(label))
    symbols.pop("", None)  # The table's column of empty moves.
    return replace(drawing, alphabet=tuple(symbols))


def label_readings(drawing: Drawing, allowed: Alphabet | None = None) -> dict[str, Reading]:
    """The reading of each label in `drawing`. One with a symbol that is not `allowed` gets a remark."""
    try:
        _, symbols_of = drawing.read_labels(limited=True)
    except InputError:  # The page says what is wrong, when it asks for the drawing's DFA.
        return {}
    readings: dict[str, Reading] = {}
    for label, symbols in symbols_of.items():
        readings[label] = {"symbols": [write_symbol(symbol) for symbol in sorted(symbols)]}
        if allowed is not None and (strangers := symbols - {"", *allowed}):
            readings[label]["remark"] = (
                f"{quoted(min(strangers))} is not in the alphabet, which is {show_alphabet(allowed)}. "
                "To put several symbols on one arrow, part them with commas."
            )
    return readings


def heading_readings(headings: Iterable[str]) -> dict[str, Reading]:
    """The reading of each text that was typed over a heading of the table."""
    readings: dict[str, Reading] = {}
    for heading in headings:
        try:
            readings[heading] = {"symbols": [write_symbol(symbol) for symbol in read_label(heading)]}
        except InputError as error:
            readings[heading] = {"symbols": [], "remark": str(error)}
    return readings
