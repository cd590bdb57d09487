"""Samples, predictions and tables as text to download."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from regkern_core.dfa.alphabet import EMPTY, Word, is_compact
from regkern_core.dfa.labels import escape

if TYPE_CHECKING:
    import pandas as pd

Labels = Iterable[bool | None]

# How a cell would begin if a spreadsheet ran it as a formula.
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


def sample_csv(words: Iterable[Word], labels: Labels) -> str:
    """Labels are 1, 0, or ? where there is none.

    >>> print(sample_csv(["007", ""], [True, None]), end="")
    string,label
    007,1
    ε,?
    """
    return _csv(words, label=[_digit(label, "?") for label in labels])


def predictions_csv(words: Iterable[Word], labels: Labels, scores: Iterable[float]) -> str:
    """A sample of predicted labels, each with the classifier's score."""
    return _csv(words, label=[_digit(label, "?") for label in labels], score=[repr(float(score)) for score in scores])


def sample_abbadingo(words: Iterable[Word], labels: Labels) -> str:
    """Symbols are written as they are, so a tool that wants numbers needs an alphabet of 0, 1, 2, …"""
    listed, write = list(words), cache(_symbol)
    symbols = set().union(*listed)
    numbered = all(re.fullmatch(r"0|[1-9][0-9]{0,5}", symbol) for symbol in symbols)
    lines = [f"{len(listed)} {max(map(int, symbols), default=0) + 1 if numbered else len(symbols)}"]
    for word, label in zip(listed, labels, strict=True):
        lines.append(" ".join([_digit(label, "-1"), str(len(word)), *map(write, word)]))
    return "\n".join([*lines, ""])


def table_csv(table: pd.DataFrame) -> str:
    """A chart's numbers, with the index if it has a name. Text that looks like a formula gets a leading '."""

    def guard(cell: object) -> object:
        return "'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else cell

    table = table.reset_index() if any(name is not None for name in table.index.names) else table
    return str(table.astype(object).map(guard).rename(columns=guard).to_csv(index=False, lineterminator="\n"))


def _digit(label: bool | None, unknown: str) -> str:
    return unknown if label is None else "1" if label > 0 else "0"


def _symbol(symbol: str) -> str:
    """Escaped as in a label, and also where it could be taken for the edge of a cell, or for a number."""
    return re.sub(r"\\.|[;|+]", lambda match: "\\" + match[0][-1], escape(symbol))


def _csv(words: Iterable[Word], **columns: list[str]) -> str:
    listed, write = list(words), cache(_symbol)
    compact = is_compact(tuple(set().union(*listed)))
    texts = (("" if compact else " ").join(map(write, word)) or EMPTY for word in listed)
    cells = ["\\" + text if _FORMULA.match(text) else text for text in texts]
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["string" if compact else "symbols", *columns])
    writer.writerows(zip(cells, *columns.values(), strict=True))
    return file.getvalue()
