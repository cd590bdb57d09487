"""The formats of three contests in learning automata. Each has spaces between its symbols.

Abbadingo: `1 3 a b a`, a label and a length. PAutomaC: `3 a b a`, only a length. StaMinA: `+ a b a`, only a label.
The first two begin with a header of two numbers: how many strings, and how many symbols.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from regkern_core.errors import InputError, quoted
from regkern_core.formats.samples.cells import LOOKED_AT, Row
from regkern_core.formats.samples.listing import Answers, Entry, Listing

_ABBADINGO_LABELS = {"1": True, "0": False, "-1": None, "?": None}
_STAMINA_LABELS = {"+": True, "-": False, "−": False, "?": None}
_HEADER = re.compile(r"([1-9]\d{0,8}) \d{1,9}(:\S*+)?")  # FlexFringe declares its attributes after a colon.
_ALL_WITH_ATTRIBUTES = re.compile(r"(?:[^\s:/\\]++(?::[-\d.,]++|/\S++)\s*+)++")  # As in a:0.5, or a/output.
_N_CHECKED = 20  # The rows whose lengths are checked to tell the format.


def _rows(text: str) -> Iterator[Row]:
    """The rows that are not blank or comments. The third cell is all the rest of the line."""
    for number, line in enumerate(re.finditer(r"(?m)^.*", text), 1):
        cells = line[0].split(None, 2)
        if cells and not cells[0].startswith("#"):
            yield Row(number, cells)


def _promised(row: Row) -> int | None:
    """The number of strings that a header promises, or `None` if the row is no header."""
    header = _HEADER.fullmatch(" ".join(row.cells).strip())
    return int(header[1]) if header else None


def _fits_abbadingo(row: Row) -> bool:
    return row.cell(1).partition(":")[0] == str(len(row.cell(2).split()))


def _fits_pautomac(row: Row) -> bool:
    return row.cells[0] == str(len(" ".join(row.cells[1:]).split()))


def _has_lengths(text: str, fits: Callable[[Row], bool], length_column: int) -> bool:
    """Whether too many rows give their own length for it to be chance."""
    rows = list(islice(_rows(text), _N_CHECKED + 1))
    promised = _promised(rows[0]) if len(rows) > 1 else None
    body = rows if promised is None else rows[1:]
    lengths = [row.cells[length_column] for row in body if fits(row)]
    all_fit = len(lengths) == len(body)
    most_fit = 2 * len(lengths) > len(body)
    if promised is None or (rows[0].cells == ["1", "0"] and len(body) > 1):
        # With no header, rows of bits such as "1 1 0" fit by chance, so it takes a longer string.
        return most_fit and any(length not in ("0", "1") for length in lengths) and (all_fit or len(set(lengths)) > 2)
    keeps_promise = promised == sum(1 for _ in _rows(text)) - 1
    if any(length != "0" for length in lengths):
        return most_fit or (keeps_promise and length_column == 1)
    return all_fit and keeps_promise and "\t" not in text


def is_abbadingo(text: str) -> bool:
    """Whether rows give a label and then their length."""
    is_a_whole_pautomac_file = is_pautomac(text) and all(map(_fits_pautomac, _split_header(text)[1]))
    is_a_whole_abbadingo_file = all(map(_fits_abbadingo, islice(_rows(text), 1, _N_CHECKED)))
    return _has_lengths(text, _fits_abbadingo, 1) and (is_a_whole_abbadingo_file or not is_a_whole_pautomac_file)


def is_pautomac(text: str) -> bool:
    """Whether rows begin with their length."""
    return _has_lengths(text, _fits_pautomac, 0)


def is_stamina(text: str) -> bool:
    """Whether most rows begin with a sign. Rows such as `+ 011` are a table of two columns instead."""
    rows = list(islice(_rows(text), LOOKED_AT))
    signed = [row.cells for row in rows if row.cells[0] in _STAMINA_LABELS]
    is_unspaced = all(len(cells) < 3 for cells in signed) and any(len(cells[-1]) > 1 for cells in signed)
    return 2 * len(signed) > len(rows) and "\t" not in text and not is_unspaced


def _split_header(text: str) -> tuple[list[str], list[Row]]:
    """Sentences about the header, and the rows after it."""
    rows = list(_rows(text))
    promised = _promised(rows[0]) if len(rows) > 1 else None
    if promised is None or (rows[0].cells == ["1", "0"] and len(rows) > 2):  # That is Abbadingo's row for ε.
        return ["There is no header."], rows
    if ":" in rows[0].cells[1]:
        raise _attributes(rows[0])
    if promised != len(rows) - 1:
        warning = f"The header promises {promised:,} strings, but there are {len(rows) - 1:,}."
        return [f"{warning} The file may be cut short."], rows[1:]
    return [], rows[1:]


def _attributes(row: Row) -> InputError:
    return InputError(
        f"Line {row.line}, {quoted(' '.join(row.cells))}, is Abbadingo with attributes after : or /, as FlexFringe "
        "reads it. RegKern learns from the symbols alone, so remove the attributes."
    )


def read_abbadingo(text: str, answers: Answers) -> Listing:
    """The label −1 means that it is not known."""
    notes, rows = _split_header(text)
    for row in rows:
        if ":" in row.cell(0) + row.cell(1) or _ALL_WITH_ATTRIBUTES.fullmatch(row.cell(2)):
            raise _attributes(row)
        if row.cells[0] not in _ABBADINGO_LABELS or not _fits_abbadingo(row):
            raise InputError(
                f"Line {row.line}, {quoted(' '.join(row.cells))}, does not fit the Abbadingo format. "
                "Write the label (1, 0, or -1 if not known), the length, and then that many symbols."
            )
    entries = [Entry(row.line, row.cell(2).strip(), _ABBADINGO_LABELS[row.cells[0]]) for row in rows]
    notes.insert(0, "Each row is a label (−1 for unlabelled), a length and the symbols.")
    return Listing(entries, "Abbadingo", notes, is_spaced=True, is_counted=True)


def read_pautomac(text: str, answers: Answers) -> Listing:
    """Its strings have no labels."""
    notes, rows = _split_header(text)
    for row in rows:
        if not _fits_pautomac(row):
            raise InputError(
                f"Line {row.line}, {quoted(' '.join(row.cells))}, does not fit the PAutomaC format. "
                "Write the length, and then that many symbols."
            )
    entries = [Entry(row.line, " ".join(row.cells[1:]).strip()) for row in rows]
    notes.insert(0, "Each row is a length and the symbols. PAutomaC has no labels, so every string is unlabelled.")
    return Listing(entries, "PAutomaC", notes, is_spaced=True, is_counted=True)


def read_stamina(text: str, answers: Answers) -> Listing:
    """The label ? means that it is not known."""
    entries = []
    for line, cells in _rows(text):
        if cells[0] not in _STAMINA_LABELS:
            raise InputError(f"Line {line} starts with {quoted(cells[0])}. In StaMinA, start with +, - or ?.")
        entries.append(Entry(line, " ".join(cells[1:]).strip(), _STAMINA_LABELS[cells[0]]))
    return Listing(entries, "StaMinA", ["Each row is +, - or ? for unlabelled, and then its symbols."], is_spaced=True)
