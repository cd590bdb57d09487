"""The rows at the top of a table that are not data: titles, a header, and a row of units."""

import re
from typing import NamedTuple

from regkern_core.errors import InputError, quoted
from regkern_core.formats.samples.cells import LOOKED_AT, Row
from regkern_core.formats.samples.listing import Answers
from regkern_core.formats.samples.notation import is_empty_name
from regkern_core.formats.samples.verdicts import VERDICTS, is_verdict, plain, style_of

# Headings, in order of preference. Our own files put symbols that are words under "symbols".
STRING_NAMES = "string strings word words symbols sequence sequences seq input trace text x w s".split()  # noqa: SIM905
LABEL_NAMES = [
    *("label", "labels", "class", "expected", "accepted", "accept", "accepts", "accepting", "positive", "pos"),
    *("in_language", "member", "target", "output", "result", "y"),
]
ID_NAMES = ["id", "index", "#", "nr", "number", "key", "name"]
MOST_TITLES = 20  # Rows.

_REJECTED_NAMES = ["rejected", "reject", "rejects", "rejecting", "negative", "neg"]
_NEGATED_HEADING = re.compile(r"(?:is_?)?(?:reject(?:ed|s|ing)?|negative|invalid|(?:not|non)[-_]\w++)")
_COMMENT = re.compile(r"(?:#|//).*[A-Za-z].*|\.\.\.|…", re.DOTALL)
_FEW_SYMBOLS = 4  # As in 01, abc or ACGT.
_MANY_NEW = 4  # Characters that make a row stand out among those.
_UNIT = re.compile(r"[-–—−:]++|\(.+\)|\[.+\]")


class Columns(NamedTuple):
    """The places of a table's columns, counted from 0. `None` is a column that it lacks, or that is not yet known."""

    string: int | None = None
    label: int | None = None
    id: int | None = None


def heading(cell: str) -> str:
    """A heading in the form that the lists of names have."""
    return cell[:40].lower().replace(" ", "_").rstrip("?:")


def named_columns(header: list[str]) -> Columns:
    """The columns whose headings we know."""
    headings = [heading(cell) for cell in header]

    def find(names: list[str]) -> int | None:
        return next((headings.index(name) for name in names if name in headings), None)

    other_ids = [name for name in headings if name.endswith("_id")]
    return Columns(find(STRING_NAMES), find(LABEL_NAMES), find(ID_NAMES[:1] + other_ids + ID_NAMES[1:]))


def find_header(rows: list[Row], answers: Answers) -> int | None:
    """The place of the row that names the columns, if there is one before the data."""
    for place, row in enumerate(rows[:MOST_TITLES]):
        below = [each for each in rows[place + 1 : LOOKED_AT] if each.cells != row.cells]
        if any(map(is_verdict, row.cells)):
            return place if _is_header_with_verdict(row, below, answers) else None
        string, label, _ = named_columns(row.cells)
        if string is not None and (label is not None or len(row.cells[string]) > 1):
            return place
        if label is not None and len(row.cells[label]) > 1 and sum(map(bool, row.cells)) > 1:
            return place
    return None


def characters_in(rows: list[Row], column: int) -> set[str]:
    """The characters at the beginnings of a column's cells."""
    return set("".join(row.cell(column)[:200] for row in rows))


def _is_header_with_verdict(row: Row, below: list[Row], answers: Answers) -> bool:
    """Whether `string,accepted` is a header, or the string "string", accepted. Two signs settle it, and one asks."""
    string, label, _ = named_columns(row.cells)
    if label is not None and string is not None and not is_verdict(row.cells[label]):
        return True  # As in string,label,y.
    column = label if label is not None else next(place for place, cell in enumerate(row.cells) if is_verdict(cell))
    name = heading(row.cells[column])
    others = [place for place, cell in enumerate(row.cells) if place != column and cell]
    if not others:
        return False
    styles_below = {style_of(each.cell(column)) for each in below} - {None}
    has_other_style = bool(styles_below) and style_of(name) not in styles_below
    has_new_characters = any(not set(row.cells[place]) <= characters_in(below, place) for place in others)
    has_string_name = string is not None
    if (
        label is not None
        and any(heading(row.cells[place]) in _REJECTED_NAMES for place in others)
        and has_new_characters
    ):
        raise two_lists(row)
    if name in _REJECTED_NAMES and has_other_style and (has_string_name or has_new_characters):
        raise _may_mean_rejected(name)
    if label is None:
        is_doubtful = string is not None and len(row.cells[string]) > 1 and (has_other_style or has_new_characters)
    elif has_string_name + has_other_style + has_new_characters >= 2:
        return True
    else:
        is_doubtful = has_string_name or has_other_style
    return is_doubtful and answers.need(
        "has_header",
        f"Line {row.line}, {quoted(','.join(row.cells))}, could name the columns, or be a labelled string. "
        "Begin the file with the row “string,label”.",
        yes="It names the columns",
        no="It is a labelled string",
    )


def refuse_negated_labels(name: str, labels: list[str]) -> None:
    """Under a heading such as `is_rejected`, 1 and yes could mean either class. `accept` and `reject` could not."""
    styles = {style_of(label) for label in labels} - {None, "verdicts", "classes"}
    if styles and _NEGATED_HEADING.fullmatch(heading(name)):
        raise _may_mean_rejected(name)


def _may_mean_rejected(name: str) -> InputError:
    return InputError(f"The labels are headed {quoted(name)}, so 1 may mean rejected. Head them “label”.")


def two_lists(row: Row) -> InputError:
    """The error for accepted and rejected strings that stand under headings of their own."""
    return InputError(
        f"Line {row.line}, {quoted(','.join(row.cells))}, heads a list of accepted or rejected strings. "
        "Give the two lists separately, or put each string on a row with its label, as in “0110,1”."
    )


def is_units(row: Row, below: list[Row], string: int, label: int | None) -> bool:
    """Whether the row under a header gives units, as `(text),-` does, or rules a line, as `---|---` does."""
    text, mark = row.cell(string), row.cell(label)
    if not below or (text and set(text) <= characters_in(below, string)):
        return False
    if style_of(mark) in {style_of(each.cell(label)) for each in below} - {None}:
        return plain(mark) == "-" and bool(_UNIT.fullmatch(text))
    return bool(_UNIT.fullmatch(mark) or (not mark and _UNIT.fullmatch(text)))


def without_remarks(rows: list[Row], string: int, answers: Answers) -> list[Row]:
    """`rows` without a first or last one such as "Total", among strings of a few quite other symbols. It asks first."""
    for row in rows[:1] + rows[-1:]:
        text = row.cell(string)
        if not re.match(r"[#\s]*+[A-Za-z]{4}", text) or is_empty_name(text):
            continue
        others = [each for each in rows if each is not row]
        usual = characters_in(others, string)
        stands_out = len(others) > 1 and len(usual) <= _FEW_SYMBOLS and len(set(text) - usual) >= _MANY_NEW
        if stands_out and answers.need(
            "has_remarks",
            f"Line {row.line} has {quoted(text)}, which is unlike every other string. Remove it if it is a remark.",
            yes="It is a remark",
            no="It is a string",
        ):
            rows = others
    return rows


def without_comments(rows: list[Row], answers: Answers) -> list[Row]:
    """`rows` without those such as `# longer ones` or `...`, where no string has such a mark. It asks first."""
    comments = [row for row in rows if _COMMENT.fullmatch(row.cells[0]) and not any(map(is_verdict, row.cells))]
    if not comments or len(comments) == len(rows):
        return rows
    lines = {row.line for row in comments}
    others = [row for row in rows if row.line not in lines]
    text = comments[0].cells[0]
    if text[0] not in characters_in(others, 0) and answers.need(
        "has_remarks",
        f"Line {comments[0].line} has {quoted(text)}, which is unlike the strings. Remove it if it is a remark.",
        yes="It is a remark",
        no="It is a string",
    ):
        return others
    return rows


def count_titles(rows: list[Row], string: int, label: int | None) -> int:
    """How many rows at the top are titles or unknown headings: no label, and characters that no string below has."""
    count = 0
    for place, row in enumerate(rows[: min(MOST_TITLES, len(rows) - 1)]):
        if is_verdict(row.cell(label)):
            break
        below = [each for each in rows[place + 1 : LOOKED_AT] if label is None or is_verdict(each.cell(label))]
        usual = characters_in(below, string)
        n_unusual = len(set(row.cell(string) or row.cells[0]) - usual)
        # The more a row could be an unlabelled string, the more it has to stand out.
        if label is None:
            is_title = n_unusual >= 5 and len(below) > len(usual)
        elif plain(row.cell(label)) in VERDICTS:
            is_title = n_unusual >= 3
        else:
            is_title = n_unusual >= 1
        if is_title:
            count = place + 1
    return count
