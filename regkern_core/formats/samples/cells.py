"""Cut the text of a table into rows and cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from regkern_core.errors import InputError
from regkern_core.formats.samples.verdicts import is_verdict

DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "，": "commas", "|": "bars"}
# What people type between a string and its label, as in `ab: accept`. A string may hold these too.
MARKS = {
    ":": "colons",
    "->": "arrows",
    "=>": "arrows",
    "→": "arrows",
    " = ": "equals signs",
    " - ": "dashes",
    " is ": "the word “is”",
}
WIDEST = 100  # Columns.
LOOKED_AT = 200  # The rows from which the table's shape is told.
_NEARLY_ALL = 0.8  # The share of rows that must fit a shape. The others may be titles, or mistakes to report.


class Row(NamedTuple):
    """The cells on one line of the file."""

    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        """The cell in `column`, or "" if the row has none."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def split_rows(text: str) -> tuple[list[Row], str]:
    """The rows that are not blank, and the name of what parts their cells. It is "" if each row is one cell."""
    lines = [match[0].strip(" ") for match in islice(re.finditer(r"(?m)^[^\S\n]*+\S.*", text), LOOKED_AT)]
    delimiter = max(DELIMITERS, key=lambda each: (_count_labels(lines, each), _is_common(lines, each)))
    n_labels = _count_labels(lines, delimiter)
    for mark, name in MARKS.items():
        if side := _side_of_label(lines, mark, digits_count=n_labels < len(lines) * _NEARLY_ALL):
            return [_cut(row, mark, side) for row in _rows(text, "\0")], name
    if n_labels or _is_common(lines, delimiter):
        return list(_rows(text, delimiter)), DELIMITERS[delimiter]
    if side := _side_of_label(lines, None, digits_count=_are_pairs(lines)):
        return [_cut(row, None, side) for row in _rows(text, "\0")], "spaces"
    return list(_rows(re.sub(r'(?m)^""$', "ε", text), "\0")), ""


def _count_labels(lines: list[str], delimiter: str) -> int:
    """In how many lines `delimiter` sets off a label, or the heading that we advise."""
    count = 0
    for line in lines:
        cells = [cell.strip(' "') for cell in line.split(delimiter, WIDEST)]
        if len(cells) > 1 and any(is_verdict(cell) or cell.lower() in ("string", "label") for cell in cells):
            count += 1
    return count


def _is_common(lines: list[str], delimiter: str) -> bool:
    """Whether most lines have `delimiter`. That is not enough for a bar, which is often a symbol."""
    return delimiter != "|" and 2 * sum(delimiter in line for line in lines) > len(lines)


def _without_header(lines: list[str]) -> list[str]:
    return lines[1:] if len(lines) > 2 else lines


def _are_pairs(lines: list[str]) -> bool:
    """Whether the lines are like `0110 1`, and not strings with spaces between their symbols, like `0 1 1`."""
    rows = [line.split(None, 2) for line in _without_header(lines)]
    return all(len(row) <= 2 for row in rows) and any(len(row) == 2 and len("".join(row)) > 2 for row in rows)


def _side_of_label(lines: list[str], mark: str | None, digits_count: bool) -> str:
    """Whether nearly every line has a label "last", after `mark`, or "first", before it; or else "".

    A `mark` of `None` is any space. A label of one character could be a symbol, so it needs `digits_count`.
    """
    body = _without_header(lines)
    for side, column in ("last", 1), ("first", 0):
        cells = [_cut(Row(0, [line]), mark, side).cells[column] for line in body if mark is None or mark in line]
        labels = [cell for cell in cells if is_verdict(cell) or cell == "?"]
        are_words = all(len(label) > 1 or label == "?" for label in labels)
        if len(labels) > _NEARLY_ALL * len(body) and (digits_count or are_words):
            return side
    return ""


def _cut(row: Row, mark: str | None, side: str) -> Row:
    """A row of one cell, cut in two at the `mark` that is nearest to `side`. What has no mark is all label."""
    if side == "first":
        label, *string = row.cells[0].split(mark, 1)
        return Row(row.line, [label.strip(), "".join(string).strip()])
    *string, label = row.cells[0].rsplit(mark, 1)
    return Row(row.line, ["".join(string).strip(), label.strip()])


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    csv.field_size_limit(2**31 - 1)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=False)
    line = 1
    for cells in reader:
        if joined := "".join(cells).strip():
            if len(cells) > WIDEST:
                raise InputError(f"Line {line} has {len(cells):,} columns. Keep each string in one cell, with a label.")
            if "\n" in joined and any(delimiter in cell and "\n" in cell for cell in cells):
                raise InputError(f'Line {line} opens a quotation mark (") and does not close it. Close or remove it.')
            yield Row(line, [cell.strip() for cell in cells])
        line = reader.line_num + 1
