"""Tell the columns that no header names from what they hold.

First an index is set aside. Then the column that looks most like labels is the labels, and the one that is left is
the strings. Where that is not clear, the file is refused.
"""

from collections import Counter
from typing import NamedTuple

from regkern_core.errors import InputError
from regkern_core.formats.samples.cells import Row
from regkern_core.formats.samples.headers import MOST_TITLES, Columns
from regkern_core.formats.samples.verdicts import VERDICTS, is_verdict, plain

Unnamed = dict[int, tuple[str, ...]]  # The cells of each column that has no part yet, by its place.


class Likeness(NamedTuple):
    """How much a column looks like labels. Of two, the greater is the likelier."""

    share: float  # Of its cells that are labels.
    has_words: bool  # Whether it has a label such as "yes", which no string of bits could be.


def guess_columns(rows: list[Row], named: Columns) -> Columns:
    """`named`, with the string column filled in, and the other two if the table has them."""
    unnamed = {place: cells for place, cells in _columns(rows).items() if place not in named}
    string, label, index = named

    n_wanted = [string, label].count(None)
    for place in _indexes(unnamed, n_wanted):
        del unnamed[place]
        if index is None:
            index = place

    if label is None:
        label = _find_labels(unnamed, rows, strings_are_known=string is not None)
    if string is None:
        left = [place for place in unnamed if place != label]
        if not left and named.id is not None:
            raise InputError("The header has no column of strings. Add one, named “string”.")
        if len(left) != 1:
            raise _unclear(rows)
        string = left[0]
    return Columns(string, label, index)


def _columns(rows: list[Row]) -> Unnamed:
    """The columns that are not empty, taken from the rows of the usual width, from the first labelled one on."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    width = widths.most_common(1)[0][0] if widths else 1
    full = [row.cells for row in rows if len(row.cells) == width]
    first = next((place for place, cells in enumerate(full[:MOST_TITLES]) if any(map(is_verdict, cells))), 0)
    return {place: cells for place, cells in enumerate(zip(*full[first:], strict=True)) if any(cells)}


def _indexes(unnamed: Unnamed, n_wanted: int) -> list[int]:
    """The columns that count the rows. In a tiny table, 0, 1 may well be the labels, and 1, 2, 3 the strings."""
    counting = [place for place, cells in unnamed.items() if counts_rows(cells)]
    has_columns_to_spare = len(unnamed) > n_wanted
    strings_are_elsewhere = any(
        len(cells) > 2 and _likeness(cells).share < 0.5 for place, cells in unnamed.items() if place not in counting
    )
    return counting if has_columns_to_spare or strings_are_elsewhere else []


def counts_rows(cells: tuple[str, ...]) -> bool:
    """Whether the cells count up from 0 or from 1."""
    return any(all(cell == str(number) for number, cell in enumerate(cells, first)) for first in (0, 1))


def _find_labels(unnamed: Unnamed, rows: list[Row], strings_are_known: bool) -> int | None:
    """The place of the labels, or `None` if the strings are unlabelled."""
    if not unnamed or (len(unnamed) == 1 and not strings_are_known):
        return None
    likeness = {place: _likeness(cells) for place, cells in unnamed.items()}
    best = max(likeness, key=likeness.__getitem__)
    is_tied = list(likeness.values()).count(likeness[best]) > 1
    if is_tied and likeness[best].share > 0.5:
        raise _unclear(rows)
    if likeness[best].share >= 0.5:
        return best
    if len(unnamed) == 2 and not strings_are_known:
        return max(unnamed)  # Labels that we do not know. Reading them will say so, with the line.
    return None


def _likeness(cells: tuple[str, ...]) -> Likeness:
    labels = [plain(cell) for cell in cells if plain(cell) in VERDICTS]
    return Likeness(share=len(labels) / len(cells), has_words=not set(labels) <= {"0", "1", ""})


def _unclear(rows: list[Row]) -> InputError:
    return InputError(
        f"It is not clear which column of line {rows[-1].line} holds the string and which the label. "
        "Add a first row that names them “string” and “label”."
    )
