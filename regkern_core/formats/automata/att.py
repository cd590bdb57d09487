"""AT&T text, as OpenFst, foma and MLRegTest write it: rows of `source target symbol`, and of accepting states."""

import re
from collections.abc import Iterable
from functools import cache

from regkern_core.dfa.drawing import Arrow, Drawing, State
from regkern_core.dfa.labels import write_symbol
from regkern_core.dfa.spellings import EMPTY_STRING
from regkern_core.errors import InputError, quoted
from regkern_core.formats.automata.other_machines import other_machine
from regkern_core.formats.source import Source

NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"

_WEIGHT = re.compile(rf"{NUMBER}|inf(inity)?", re.IGNORECASE)
_SPECIAL = {
    **dict.fromkeys([*EMPTY_STRING, "@0@", "@_EPSILON_SYMBOL_@"], ""),
    "@_SPACE_@": " ",
    "<space>": " ",
    "@_TAB_@": "\t",
}


def is_att(text: str) -> bool:
    """Whether the text, after any comments, begins with a state's number."""
    return bool(re.match(r"(?:\s++|\#[^\n]*+)*+\d++\s", text))


def count_cells(text: str) -> int:
    """About how many cells there are."""
    return 4 * text.count("\n")


def read_att(source: Source) -> tuple[Drawing, list[str]]:
    """The first row's first state is the start. State 3 is named q3."""
    places: dict[str, int] = {}
    accepting: set[int] = set()
    arrows: list[Arrow] = []
    is_weighted = False
    label = cache(att_label)
    for number, line in enumerate(source.text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        names, symbol, weight = _read_row(number, line)
        ends = [places.setdefault(name, len(places)) for name in names]
        is_weighted |= bool(weight)
        if weight.lower().startswith("inf"):  # An infinite cost means "never".
            continue
        if symbol:
            arrows.append(Arrow(ends[0], ends[1], label(symbol)))
        else:
            accepting.add(ends[0])
    if not arrows:
        raise InputError("The file has no arrows. In AT&T text, an arrow is a row such as “0 1 a”.")
    notes = []
    if is_weighted:
        notes.append("Weights were ignored.")
    if any(arrow.label == "0" for arrow in arrows):
        notes.append("0 was read as a symbol. If it is OpenFst's number for an empty move, write <eps> instead.")
    states = [State(f"q{name}", place in accepting) for name, place in places.items()]
    return Drawing(states, 0, arrows, numbered_symbols(arrows)), notes


def numbered_symbols(arrows: Iterable[Arrow]) -> set[str]:
    """Labels such as 10. These tools number their symbols, so a drawing declares them and nobody is asked."""
    return {label for label in {arrow.label for arrow in arrows} if re.fullmatch(r"[1-9][0-9]++", label)}


def att_label(symbol: str) -> str:
    """The label for one symbol as these tools spell it."""
    return write_symbol(_SPECIAL.get(symbol, symbol))


def _read_row(number: int, line: str) -> tuple[list[str], str, str]:
    """The states that a row names, its symbol and its weight. The last two are "" if it has none."""
    cells = line.split("\t", 5) if "\t \t" in line else line.split(None, 5)  # foma writes a space as it is.
    if len(cells) <= 2:
        names, symbols, weights = cells[:1], [], cells[1:]
    elif _has_weight_for_output(cells):
        names, symbols, weights = cells[:2], cells[2:3], cells[3:]
    else:
        names, symbols, weights = cells[:2], cells[2:4], cells[4:]
    if len(weights) > 1 or not all(map(str.isdigit, names)) or not all(map(_WEIGHT.fullmatch, weights)):
        raise InputError(
            f"Line {number}, {quoted(line)}, is not AT&T text. "
            "Write an arrow as “0 1 a”, and an accepting state as its number alone."
        )
    if len(set(symbols)) > 1:
        raise other_machine("a transducer", f"line {number} reads {quoted(symbols[0])} and writes {quoted(symbols[1])}")
    return names, "".join(symbols[:1]), "".join(weights)


def _has_weight_for_output(cells: list[str]) -> bool:
    """Whether the row is `source target symbol weight`. Two different whole numbers are input and output."""
    if len(cells) != 4 or cells[2] == cells[3]:
        return False
    return bool(_WEIGHT.fullmatch(cells[3])) and not (cells[2] + cells[3]).isdigit()
