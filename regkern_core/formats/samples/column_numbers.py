"""The header that pandas writes for columns with no names: `0,1`, or `,0,1` above an index.

The same row is also the string 0 with the label 1. So it is a header only if the rows below show that it is one.
"""

from regkern_core.errors import InputError, quoted
from regkern_core.formats.samples.cells import LOOKED_AT, Row
from regkern_core.formats.samples.columns import counts_rows, guess_columns
from regkern_core.formats.samples.headers import Columns, characters_in
from regkern_core.formats.samples.listing import Answers
from regkern_core.formats.samples.notation import is_wrapped
from regkern_core.formats.samples.verdicts import VERDICTS, is_verdict, plain, style_of

_CORNERS = ("", "index", "Unnamed: 0")  # What pandas writes above an index. The last is from saving a file twice.
_ENOUGH_ROWS = 5  # What fewer rows have in common may be chance.


def split_column_numbers(rows: list[Row], answers: Answers) -> tuple[Columns, list[Row]] | None:
    """The columns and the rows of data, if the first row only numbers the columns. If it may be data, this asks."""
    first, *rest = rows
    n_corners = _count_corners(first)
    numbers = [cell for cell in first.cells[n_corners:] if cell]
    if not numbers or numbers != [str(number) for number in range(len(numbers))] or answers.has_header is False:
        return None
    others = [row for row in rest if row.cells != first.cells]  # Appending to a file repeats its header.
    below = others[:LOOKED_AT]
    if not below:
        return None
    if n_corners > 0 and _has_index(below, len(numbers)):
        return _columns_after_index(below, n_corners), others
    try:
        columns = guess_columns(below, Columns())
    except InputError:  # The first row may be just what tells the columns apart.
        return None
    if _is_surely_no_data(first, below, columns):
        return columns, others
    is_doubtful = answers.has_header is not None or _is_unlike_the_data(first, others, columns)
    if is_doubtful and answers.need(
        "has_header",
        f"Line {first.line}, {quoted(','.join(first.cells))}, could number the columns, as pandas does, or be data. "
        "Name the columns “string” and “label” in the first row.",
        yes="It numbers the columns",
        no="It is data",
    ):
        return columns, rest
    return None


def _count_corners(row: Row) -> int:
    """How many cells at the start of a row could stand above an index."""
    return next((place for place, cell in enumerate(row.cells) if cell not in _CORNERS), len(row.cells))


def _has_index(below: list[Row], n_numbered: int) -> bool:
    """Whether the first column names the rows. Under `,0` it could well be the strings, so it must also count them."""
    names = tuple(row.cell(0) for row in below)
    if n_numbered > 1:
        return all(names)
    return counts_rows(names) and not all(plain(row.cell(1)) in VERDICTS for row in below)


def _columns_after_index(below: list[Row], n_corners: int) -> Columns:
    without_index = [Row(row.line, [""] * n_corners + row.cells[n_corners:]) for row in below]
    return guess_columns(without_index, Columns(id=0))


def _is_surely_no_data(first: Row, below: list[Row], columns: Columns) -> bool:
    """Whether the row is written in another way than all the others: 1 among True and False, or 0 among letters."""
    assert columns.string is not None
    label = first.cell(columns.label)
    labels = {row.cell(columns.label) for row in below}
    if label and label not in labels:
        meanings = {VERDICTS.get(plain(other)) for other in labels}
        if label not in VERDICTS or VERDICTS[label] in meanings:
            return True
    if not first.cell(columns.string):
        return False
    if all(is_wrapped(row.cell(columns.string)) for row in below):
        return True
    return len(below) >= _ENOUGH_ROWS and not any(map(str.isdigit, characters_in(below, columns.string)))


def _is_unlike_the_data(first: Row, others: list[Row], columns: Columns) -> bool:
    """Whether the row alone has its symbol, its length or its kind of label, or another row contradicts it."""
    string = first.cell(columns.string)
    label = first.cell(columns.label)
    strings = [row.cell(columns.string) for row in others]
    labels = {row.cell(columns.label) for row in others}
    lengths = set(map(len, strings))
    are_many = len(others) >= _ENOUGH_ROWS
    have_only_letters = len(others) > 1 and "".join(strings).isalpha()
    has_own_symbol = (are_many or have_only_letters) and not any(string in other for other in strings)
    has_own_length = are_many and len(lengths) == 1 and len(string) not in lengths
    has_own_style = style_of(label) not in set(map(style_of, labels)) and any(map(is_verdict, labels))
    is_contradicted = any(row.cell(columns.string) == string and is_verdict(row.cell(columns.label)) for row in others)
    return has_own_symbol or has_own_length or has_own_style or is_contradicted
