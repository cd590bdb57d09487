"""AT&T text, as OpenFst, foma and MLRegTest write it: rows of `source target symbol`, and of accepting states."""

import re

from regkern_core import limits
from regkern_core.dfa.drawing import Arrow, Drawing, State
from regkern_core.dfa.labels import EMPTY_NAMES, write_symbol
from regkern_core.errors import InputError, quoted
from regkern_core.formats.source import check_pieces, other_machine

_SPECIAL = dict.fromkeys([*EMPTY_NAMES, "<epsilon>", "@0@", "@_EPSILON_SYMBOL_@"], "")
_SPECIAL |= {"@_SPACE_@": " ", "<space>": " ", "@_TAB_@": "\t"}
_WEIGHT = re.compile(r"-?\d++(\.\d*+)?(e[-+]?\d++)?|inf(inity)?", re.IGNORECASE)


def read_att(text: str, limited: bool) -> tuple[Drawing, list[str]]:
    """The first row's first state is the start."""
    check_pieces(4 * text.count("\n"), limited)
    places: dict[str, int] = {}
    accepting, moves, weighted = set(), [], False
    for number, line in enumerate(text.split("\n"), 1):
        cells = line.split(None, 5)
        if not cells or cells[0].startswith("#"):
            continue
        if "\t \t" in line:  # foma writes the space symbol as it is.
            cells = line.split("\t", 5)
        n_states = 2 if len(cells) > 2 else 1
        n_symbols = 0 if n_states == 1 else 1 if len(cells) == 3 or _has_weight_for_output(cells) else 2
        symbols, weights = cells[2 : 2 + n_symbols], cells[n_states + n_symbols :]
        if len(weights) > 1 or not (cells[0] + cells[n_states - 1]).isdigit() or not all(map(_is_weight, weights)):
            raise InputError(
                f"Line {number}, {quoted(line)}, is not AT&T text. "
                "Write an arrow as “0 1 a”, and an accepting state as its number alone."
            )
        if symbols[:1] != symbols[-1:]:
            raise other_machine("a transducer", f"line {number} reads {quoted(cells[2])} and writes {quoted(cells[3])}")
        ends = [places.setdefault(name, len(places)) for name in cells[:n_states]]
        weighted |= bool(weights)
        if weights and weights[0].lower().startswith("inf"):  # An infinite cost means "never".
            continue
        if symbols:
            moves.append((ends[0], ends[1], symbols[0]))
        else:
            accepting.add(ends[0])
        if limited and len(moves) > limits.ARROWS.most:
            limits.ARROWS.check(len(moves), "Use a smaller automaton.")
    if not moves:
        raise InputError("The file has no arrows. In AT&T text, an arrow is a row such as “0 1 a”.")
    labels = {symbol: write_symbol(_SPECIAL.get(symbol, symbol)) for symbol in {move[2] for move in moves}}
    notes = ["Weights were ignored."] * weighted
    if "0" in labels:
        notes.append("0 was read as a symbol. If it is OpenFst's number for an empty move, write <eps> instead.")
    states = [State(name, place in accepting) for name, place in places.items()]
    return Drawing(states, 0, [Arrow(source, target, labels[symbol]) for source, target, symbol in moves]), notes


def _is_weight(cell: str) -> bool:
    return bool(_WEIGHT.fullmatch(cell))


def _has_weight_for_output(cells: list[str]) -> bool:
    """Whether the row is `source target symbol weight`. Two different whole numbers are input and output."""
    return len(cells) == 4 and cells[2] != cells[3] and _is_weight(cells[3]) and not "".join(cells).isdigit()
