"""Find the strings and the labels in a table that a person or a spreadsheet saved."""

import re

from regkern_core.errors import InputError
from regkern_core.formats.samples.cells import LOOKED_AT, MARKS, Row, split_rows
from regkern_core.formats.samples.column_numbers import split_column_numbers
from regkern_core.formats.samples.columns import guess_columns
from regkern_core.formats.samples.headers import (
    Columns,
    count_titles,
    find_header,
    heading,
    is_units,
    named_columns,
    refuse_negated_labels,
    without_comments,
    without_remarks,
)
from regkern_core.formats.samples.listing import Answers, Entry, Listing
from regkern_core.formats.samples.lists import one_string_each, refuse_sections, with_blank_lines
from regkern_core.formats.samples.verdicts import is_verdict, read_verdicts


def read_table(text: str, answers: Answers) -> Listing:
    """The rows of a CSV or TSV file, or of a plain list."""
    rows, separator = split_rows(text)
    if not rows:
        raise _no_strings()
    if not separator:
        refuse_sections([Entry(row.line, row.cells[0]) for row in rows])
    header, columns, body = _find_parts(rows, answers)
    _check_widths(body, header, columns, separator)
    _refuse_missing_strings(body, header, columns)
    refuse_negated_labels(Row(0, header).cell(columns.label), [row.cell(columns.label) for row in body[:LOOKED_AT]])
    labels = read_verdicts({row.line: row.cell(columns.label) for row in body})
    entries = [
        Entry(row.line, row.cell(columns.string), label, row.cell(columns.id))
        for row, label in zip(body, labels, strict=True)
    ]
    skipped = [row.line for row in rows if row.line < body[0].line]
    if not separator:
        first_line = skipped[-1] + 1 if header else body[0].line if skipped else 1
        entries = with_blank_lines(entries, first_line, answers)
    elif separator in MARKS.values() and columns.label == 0:  # As in "accept: 01, 10".
        entries = one_string_each(entries, answers)

    notes = [f"Columns are separated by {separator}."] if separator else []
    if skipped:
        notes.append(f"Everything up to line {skipped[-1]} was read as a title or header.")
    if columns.string is None or columns.label is None:
        notes.append("There is no column of labels, so every string is unlabelled.")
    else:
        notes.append(f"Strings are in column {columns.string + 1}, and labels in column {columns.label + 1}.")
    is_spaced = heading(Row(0, header).cell(columns.string)) == "symbols"
    return Listing(entries, _format_name(rows, separator), notes, is_spaced=is_spaced)


def _find_parts(rows: list[Row], answers: Answers) -> tuple[list[str], Columns, list[Row]]:
    """The header's cells (none if there is no header), the columns, and the rows of data."""
    if numbered := split_column_numbers(rows, answers):
        return rows[0].cells, *numbered
    place = find_header(rows, answers)
    header = [] if place is None else rows[place].cells
    body = rows if place is None else [row for row in rows[place + 1 :] if row.cells != header]
    if not body:
        raise _no_strings()
    columns = named_columns(header)
    if columns.string is None and len(header) == 2 and heading(Row(0, header).cell(columns.id)) in ("name", "number"):
        columns = Columns(string=columns.id, label=columns.label)  # In `number,label`, the numbers are the strings.
    may_have_labels = len(header) > 1 and "prediction" not in header
    if columns.string is None or (columns.label is None and may_have_labels):
        columns = guess_columns(body[:LOOKED_AT], columns)
    if columns.id is None and header[:1] == [""] and 0 not in columns:  # pandas leaves its index unnamed.
        columns = columns._replace(id=0)
    assert columns.string is not None
    if not header:
        body = body[count_titles(body, columns.string, columns.label) :]
        if body[0] != rows[0] and (numbered := split_column_numbers(body, answers)):
            return body[0].cells, *numbered
    if (header or body[0] != rows[0]) and is_units(body[0], body[1:LOOKED_AT], columns.string, columns.label):
        body = body[1:]
    if heading(Row(0, header).cell(columns.string)) != "symbols":
        body = without_remarks(without_comments(body, answers), columns.string, answers)
    return header, columns, body


def _no_strings() -> InputError:
    return InputError("The file has no strings. Add a row for each, such as “0110,1”.")


def _check_widths(body: list[Row], header: list[str], columns: Columns, separator: str) -> None:
    string = columns.string or 0
    width = len(header) or max(string + 1, (columns.label or 0) + 1, len(body[0].cells))
    for line, cells in body:
        if any(cells[width:]):
            raise InputError(
                f"Line {line} has {len(cells)} cells where {width} were expected. "
                'Put a string that contains the separator in quotation marks (").'
            )
        has_other_separator = len(cells) == 1 < width and re.search(r"[\t;,]", cells[0])
        if len(cells) <= string or has_other_separator:
            raise InputError(f"Line {line} is not divided by {separator} as the others are. Write it like them.")


def _refuse_missing_strings(body: list[Row], header: list[str], columns: Columns) -> None:
    """Refuse a table whose strings were lost: their cells are all blank, or only the labels are left."""
    strings = [row.cell(columns.string) for row in body]
    if len(set(strings)) == len(strings):
        return
    are_labels = all(len(string) > 1 and string.isalpha() and is_verdict(string) for string in strings)
    if not any(strings) or (are_labels and not header and columns.label is None):
        raise InputError("The file has labels but no strings. Put each string beside its label, as in “0110,1”.")


def _format_name(rows: list[Row], separator: str) -> str:
    if separator == "tabs":
        return "MLRegTest" if all(row.cells[1:] in (["TRUE"], ["FALSE"]) for row in rows) else "TSV"
    return "CSV" if separator in ("commas", "semicolons", "bars") else "list"
