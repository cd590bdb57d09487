"""Samples, predictions and tables as text to download.

`source` says where the numbers came from, such as the app's link. In CSV it is a last column, filled in the first row.
"""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

from regkern_core.dfa.alphabet import EMPTY, Word, is_compact
from regkern_core.dfa.automaton import not_a_word
from regkern_core.dfa.labels import escape, escape_character
from regkern_core.errors import InputError, quoted
from regkern_core.formats.samples.notation import is_empty_name, is_wrapped

if TYPE_CHECKING:
    import pandas as pd

Labels = Iterable[Any]  # True and False, 1 and 0, or +1 and −1. None or NaN is not known.

# How a cell would begin if a spreadsheet ran it as a formula.
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


def sample_csv(words: Iterable[Word], labels: Labels, ids: Iterable[str] | None = None, source: str = "") -> str:
    """Labels are written as 1, 0, or ? where there is none. `ids` become a first column.

    >>> print(sample_csv(["007", ""], [True, None]), end="")
    string,label
    007,1
    ε,?
    """
    return _csv(words, {"label": _digits(labels, unknown="?")}, ids, source)


def predictions_csv(
    words: Iterable[Word], labels: Labels, scores: Iterable[float], ids: Iterable[str] | None = None, source: str = ""
) -> str:
    """A sample of predicted labels, each with the classifier's score. `ids` become a first column."""
    columns = {"label": _digits(labels, unknown="?"), "score": [repr(float(score)) for score in scores]}
    return _csv(words, columns, ids, source)


def sample_abbadingo(words: Iterable[Word], labels: Labels, source: str = "") -> str:
    """Symbols are written as they are, so a tool that wants numbers needs an alphabet of 0, 1, 2, …

    The format has no comments, so `source` is left out.
    """
    digits = _digits(labels, unknown="-1")
    listed = _listed(words, label=digits)
    write = cache(_symbol)
    symbols = set().union(*listed)
    numbered = all(re.fullmatch(r"0|[1-9][0-9]{0,5}", symbol) for symbol in symbols)
    n_symbols = max(map(int, symbols), default=0) + 1 if numbered else len(symbols)
    lines = [f"{len(listed)} {n_symbols}"]
    for word, label in zip(listed, digits, strict=True):
        lines.append(" ".join([label, str(len(word)), *map(write, word)]))
    return "\n".join([*lines, ""])


def table_csv(table: pd.DataFrame, source: str = "") -> str:
    """A chart's numbers, with the index if it has a name. Text that looks like a formula gets a leading '."""
    table = table.reset_index() if any(name is not None for name in table.index.names) else table.copy()
    if source:
        table.insert(len(table.columns), "source", _in_first_row(source, len(table)), allow_duplicates=True)
    return str(table.astype(object).map(_guarded).rename(columns=_guarded).to_csv(index=False, lineterminator="\n"))


def _listed(words: Iterable[Word], **columns: list[str]) -> list[Word]:
    """The words as a list, if they are words and each of `columns` has a cell for each."""
    if isinstance(words, str):
        raise InputError('Pass a list of words, such as ["01", "110"], even for one word.')
    listed = list(words)
    for word in listed:
        if not isinstance(word, Iterable):
            raise not_a_word(word)
    for name, cells in columns.items():
        if len(cells) != len(listed):
            raise InputError(f"Each word needs one {name}: there are {len(listed):,} words and {len(cells):,} {name}s.")
    return listed


def _guarded(cell: object) -> object:
    return "'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _in_first_row(text: str, n_rows: int) -> list[str]:
    return [text if row == 0 else "" for row in range(n_rows)]


def _digits(labels: Labels, unknown: str) -> list[str]:
    from pandas import isna

    listed = [None if isna(label) else label for label in labels]
    for label in listed:
        if label not in (None, 1, 0, -1):
            raise InputError(
                f"The label {quoted(label)} does not say accepted or rejected. "
                "Use True and False, 1 and 0, or +1 and −1; and None where it is not known."
            )
    if 0 in listed and -1 in listed:
        raise InputError("The labels have both 0 and −1. Use one for rejected, and None where it is not known.")
    return [unknown if label is None else "1" if label == 1 else "0" for label in listed]


def _symbol(symbol: str) -> str:
    """Escaped as in a label, and also where it could be taken for the edge of a cell, a number or an attribute."""
    text = re.sub(r"\\.|[;|+:]", lambda match: "\\" + match[0][-1], escape(symbol))
    return "".join(f"\\U{ord(each):08x}" if _may_be_recomposed(each) else each for each in text)


def _may_be_recomposed(character: str) -> bool:
    """Whether reading would change the character or join it to another, as it does an accent or a Korean jamo."""
    is_jamo = "\u1100" <= character <= "\u11ff"
    return is_jamo or unicodedata.category(character)[0] == "M" or not unicodedata.is_normalized("NFC", character)


def _string_cell(text: str) -> str:
    """The text of a word, kept from being read as a formula, as a name for ε, or as something in quotes."""
    if not text:
        return EMPTY
    if not text.startswith("\\") and (_FORMULA.match(text) or is_empty_name(text) or is_wrapped(text)):
        return escape_character(text[0]) + text[1:]
    return text


def _csv(words: Iterable[Word], after: dict[str, list[str]], ids: Iterable[str] | None, source: str) -> str:
    """The table of `words`, with the columns that come `after` them."""
    listed = _listed(words, **after)
    write = cache(_symbol)
    name, gap = ("string", "") if is_compact(tuple(set().union(*listed))) else ("symbols", " ")
    columns: dict[str, Iterable[object]] = {}
    if ids is not None:
        columns["id"] = map(_guarded, ids)
    columns[name] = [_string_cell(gap.join(map(write, word))) for word in listed]
    columns |= after
    if source:
        columns["source"] = map(_guarded, _in_first_row(source, len(listed)))
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(zip(*columns.values(), strict=True))
    return file.getvalue()
