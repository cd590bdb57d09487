"""Find the strings and the labels in a table that a person or a spreadsheet saved."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from regkern_core import limits
from regkern_core.errors import InputError, quoted

LABELS: dict[str, bool | None] = {
    **dict.fromkeys(
        ["1", "+1", "+", "true", "t", "yes", "y", "accept", "accepted", "accepting", "positive", "pos"], True
    ),
    **dict.fromkeys(
        ["0", "-1", "-", "false", "f", "no", "n", "reject", "rejected", "rejecting", "negative", "neg"], False
    ),
    **dict.fromkeys(["", "?", "na", "n/a", "#n/a", "nan", "none", "null", "unlabelled", "unlabeled", "unknown"]),
}
# In order of preference. Our own files put symbols that are words under "symbols".
STRING_NAMES = [
    "string",
    "strings",
    "word",
    "words",
    "symbols",
    "sequence",
    "sequences",
    "seq",
    "input",
    "trace",
    "text",
    "x",
    "w",
    "s",
]
LABEL_NAMES = [
    "label",
    "labels",
    "class",
    "accepted",
    "accept",
    "accepts",
    "accepting",
    "in_language",
    "member",
    "target",
    "output",
    "result",
    "y",
]
DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
WIDEST = 100
LOOKED_AT = 200  # The rows from which the table's shape is told.

Row = tuple[int, list[str]]  # A line number and that line's cells.


class Table(NamedTuple):
    lines: list[int]
    strings: list[str]
    labels: list[bool | None]
    string_column: str  # Its heading, if any.
    format: str
    notes: list[str]


def _label_key(cell: str) -> str:
    return re.sub(r"(?<=\d)[.,]0++$", "", cell.strip().lower().replace("−", "-").replace("–", "-"))


def _is_label(cell: str) -> bool:
    """Whether the cell says accepted or rejected."""
    return len(cell) < 30 and LABELS.get(_label_key(cell)) is not None


def _heading(cell: str) -> str:
    return cell.lower().replace(" ", "_")


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that are not blank."""
    csv.field_size_limit(2**31 - 1)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=False)
    line = 1
    for cells in reader:
        if joined := "".join(cells).strip():
            if len(cells) > WIDEST:
                raise InputError(f"Line {line} has {len(cells):,} columns. Keep each string in one cell, with a label.")
            if "\n" in joined and any(delimiter in cell and "\n" in cell for cell in cells):
                raise InputError(f'Line {line} opens a quotation mark (") and does not close it. Close or remove it.')
            yield line, [cell.strip() for cell in cells]
        line = reader.line_num + 1


def _delimiter(lines: list[str]) -> str:
    """The one that sets off the most labels; or else one that is in most lines; or else none."""

    def evidence(delimiter: str) -> tuple[int, bool]:
        rows = [line.split(delimiter, WIDEST) for line in lines if delimiter in line]
        cells = ([cell.strip(' "') for cell in row] for row in rows)
        count = sum(any(_is_label(cell) or _heading(cell) in ("string", "label") for cell in row) for row in cells)
        return count, delimiter != "|" and 2 * len(rows) > len(lines)

    best = max(DELIMITERS, key=evidence)
    return best if any(evidence(best)) else ""


def _split_at_space(lines: list[str]) -> str:
    """Where the label is in lines such as `0110 1` or `accept a b`: "first", "last", or "" if nowhere."""
    rows = [line.split(None, WIDEST) for line in lines[len(lines) > 2 :]]  # The first may be a header.
    pairs = all(len(row) <= 2 for row in rows) and any(len(row) == 2 and len("".join(row)) > 2 for row in rows)
    for side, place in ("last", -1), ("first", 0):
        labels = [row[place] for row in rows if _is_label(row[place]) or row[place] == "?"]
        if len(labels) > 0.8 * len(rows) and (pairs or all(len(label) > 1 or label == "?" for label in labels)):
            return side
    return ""


def _split(text: str, limited: bool) -> tuple[list[Row], str]:
    """The rows, and what parts their cells."""
    head = [match[0] for match in islice(re.finditer(r"(?m)^[^\S\n]*+\S.*", text), LOOKED_AT)]
    delimiter = _delimiter(head)
    side = "" if delimiter else _split_at_space(head)
    most = limits.STRINGS.most + LOOKED_AT
    rows = list(islice(_rows(text, delimiter or "\0"), most if limited else None))
    if limited and len(rows) == most:
        limits.STRINGS.check(text.rstrip().count("\n") + 1, "Use part of the sample.")
    if side == "first":
        rows = [(line, [*cells[0].split(None, 1), ""][:2]) for line, cells in rows]
    elif side == "last":
        rows = [(line, ["", *cells[0].rsplit(None, 1)][-2:]) for line, cells in rows]
    return rows, "spaces" if side else DELIMITERS.get(delimiter, "")


def _named_columns(rows: list[Row]) -> tuple[int, int | None, int | None]:
    """The place of a header with names that we know (or -1), and its string and label columns."""
    for place, (_, cells) in enumerate(rows[:20]):
        headings = [_heading(cell) for cell in cells]
        string, label = (
            next((headings.index(name) for name in names if name in headings), None)
            for names in (STRING_NAMES, LABEL_NAMES)
        )
        names = [headings[column] for column in (string, label) if column is not None]
        if any(map(_is_label, cells)) and names != ["x", "y"]:
            break
        if len(names) == 2 or (names and len(names[0]) > 1 and (string is not None or sum(map(bool, cells)) > 1)):
            return place, string, label
    return -1, None, None


def _guess_columns(rows: list[Row], string: int | None, label: int | None) -> tuple[int, int | None]:
    """Tell the columns that no header names from what they hold."""
    width = max(Counter(len(cells) for _, cells in rows if len(cells) > 1).most_common(1), default=(1, 0))[0]
    full = [cells for _, cells in rows if len(cells) == width]
    body = full[next((place for place, cells in enumerate(full[:20]) if any(map(_is_label, cells))), 0) :]
    columns = {place: values for place, values in enumerate(zip(*body, strict=True)) if any(values)}
    free = [place for place in columns if place not in (string, label)]

    def fit(place: int) -> tuple[float, bool]:
        """The share of cells that are labels, and whether they could not as well be strings of bits."""
        keys = [_label_key(cell[:30]) for cell in columns[place]]
        known = [key for key in keys if key in LABELS]
        return len(known) / len(keys), not set(known) <= {"0", "1", ""}

    # A column that counts the rows is an index, unless there would be nothing left but labels.
    counts = [tuple(str(first + step) for step in range(len(body))) for first in (0, 1)]
    others = [place for place in free if columns[place] not in counts]
    if len(free) > (string is None) + (label is None) or (
        len(body) > 2 and any(fit(place)[0] < 0.5 for place in others)
    ):
        free = others
    ranked = sorted(free, key=fit, reverse=True)
    unsure = InputError(
        f"It is not clear which column of line {rows[-1][0]} holds the string and which the label. "
        "Add a first row that names them “string” and “label”."
    )
    if label is None and len(free) > (string is None):
        if len(ranked) > 1 and fit(ranked[0]) == fit(ranked[1]) and fit(ranked[0])[0] > 0.5:
            raise unsure
        if fit(ranked[0])[0] >= 0.5 or (string is None and len(free) == 2):
            label = ranked[0] if fit(ranked[0])[0] >= 0.5 else free[1]
            free.remove(label)
    if string is None and len(free) != 1:
        raise unsure
    return free[0] if string is None else string, label


def _count_titles(rows: list[Row], string: int, label: int | None) -> int:
    """How many rows at the top are titles or headings: no label, and characters that no string below has."""
    count = 0
    for place, (_, cells) in enumerate(rows[: min(20, len(rows) - 1)]):
        text, mark = _cell(cells, string), _cell(cells, label)
        if _is_label(mark):
            break
        below = [row for _, row in rows[place + 1 : LOOKED_AT] if label is None or _is_label(_cell(row, label))]
        usual = set("".join(_cell(row, string)[:200] for row in below))
        # A row with no label could be an unlabelled string, so it has to stand out more.
        enough = 1 if _label_key(mark) not in LABELS else 3 if label is not None else 5
        if len(set(text or cells[0]) - usual) >= enough and (label is not None or len(below) > len(usual)):
            count = place + 1
    return count


def _cell(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _read_labels(lines: list[int], cells: list[str]) -> list[bool | None]:
    keys = [_label_key(cell) for cell in cells]
    for line, cell, key in zip(lines, cells, keys, strict=True):
        if key not in LABELS:
            raise InputError(
                f"Line {line} has the label {quoted(cell)}. Use 1 or 0, +1 or −1, + or −, true or false, "
                "yes or no, or accept or reject; or leave it empty if it is not known."
            )
    if "0" in keys and "-1" in keys:
        raise InputError(
            f"Line {lines[keys.index('0')]} has the label 0 and line {lines[keys.index('-1')]} has −1, so either "
            "could mean “not known”. Use one of them for rejected strings, and ? for unlabelled ones."
        )
    return [LABELS[key] for key in keys]


def read_table(text: str, limited: bool) -> Table:
    rows, delimiter = _split(text, limited)
    header, string, label = _named_columns(rows)
    headings = rows[header][1] if header >= 0 else []
    skipped, rows = rows[: header + 1], [row for row in rows[header + 1 :] if row[1] != headings]
    if not rows:
        raise InputError("The file has no strings. Add a row for each, such as “0110,1”.")
    if string is None or (label is None and len(headings) > 1 and "prediction" not in headings):
        string, label = _guess_columns(rows[:LOOKED_AT], string, label)
    if not headings:
        count = _count_titles(rows, string, label)
        skipped, rows = rows[:count], rows[count:]
    width = len(headings) or max(string, label or 0, *(len(cells) - 1 for _, cells in rows[:1])) + 1
    for line, cells in rows:
        if any(cells[width:]):
            raise InputError(
                f"Line {line} has {len(cells)} cells where {width} were expected. "
                'Put a string that contains the separator in quotation marks (").'
            )
        if len(cells) <= string or (len(cells) == 1 < width and re.search(r"[\t;,]", cells[0])):
            raise InputError(f"Line {line} is not divided by {delimiter} as the others are. Write it like them.")
    lines = [line for line, _ in rows]
    labels = _read_labels(lines, [_cell(cells, label) for _, cells in rows])
    notes = [f"Columns are separated by {delimiter}."] * bool(delimiter)
    if skipped:
        notes.append(f"Everything up to line {skipped[-1][0]} was read as a title or header.")
    if label is None:
        notes.append("There is no column of labels, so every string is unlabelled.")
    else:
        notes.append(f"Strings are in column {string + 1}, and labels in column {label + 1}.")
    name = {"tabs": "TSV", "": "list", "spaces": "list"}.get(delimiter, "CSV")
    if name == "TSV" and not skipped and all(cells[1:] in (["TRUE"], ["FALSE"]) for _, cells in rows):
        name = "MLRegTest"
    heading = _heading(_cell(headings, string))
    if heading in ("id", "index"):
        raise InputError(f"The header on line {skipped[-1][0]} has no column of strings. Add one, named “string”.")
    return Table(lines, [cells[string] for _, cells in rows], labels, heading, name, notes)
