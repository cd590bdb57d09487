"""The strings of a language's portrait.

Row ℓ of a portrait holds every string of length ℓ in alphabetical order, so each lies under its prefix. Such rows soon
grow too wide. The rows below them each hold a range of lengths, with some of the sample's own strings in order.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.cost import Cost
from pages.ui.pipeline.families import target
from pages.ui.pipeline.samples import sample_inputs, split
from pages.ui.settings.values import Settings
from regkern_core.samples.distribution import all_words
from regkern_core.samples.sample import Split
from regkern_core.samples.words import Words, accepted

_WIDEST_ROW = 128  # A string needs a pixel or two.
_WIDEST_ROW_WITH_LONG_STRINGS = 16  # If the sample has hardly any short strings, they get less of the picture.
_STRINGS_IN_A_RANGE = 72
_ROWS = 10
_LONGEST_COMPLETE_ROW = 7

NEVER_SHOWN = -1


@dataclass(frozen=True)
class Row:
    shortest: int
    longest: int
    count: int
    is_complete: bool  # It has every string of its length.


class Portrait(NamedTuple):
    """The strings, row after row, and what is known of each."""

    rows: list[Row]
    words: Words
    truth: np.ndarray  # Whether each is in the language.
    shown_at: np.ndarray  # Its first place among the training strings, or NEVER_SHOWN.
    shown_label: np.ndarray  # Its label there, which may be a wrong one.


def _complete_rows(data: Split) -> list[Row]:
    n_symbols = len(data.train.words.alphabet)
    lengths = [length for length in range(_LONGEST_COMPLETE_ROW + 1) if n_symbols**length <= _WIDEST_ROW]
    if np.mean(data.train.words.lengths <= lengths[-1]) < 0.2:
        lengths = [length for length in lengths if n_symbols**length <= _WIDEST_ROW_WITH_LONG_STRINGS]
    return [Row(length, length, n_symbols**length, is_complete=True) for length in lengths]


def _ranges(words: Words, shortest: int, count: int) -> list[np.ndarray]:
    """Up to `count` rows of the `words` from a length on, by their indices. The rows are about equally common."""
    lengths = words.lengths
    long_enough = np.flatnonzero(lengths >= shortest)
    if len(long_enough) == 0:
        return []
    upper_ends = np.unique(np.quantile(lengths[long_enough], np.arange(1, count + 1) / count, method="lower"))
    rows = []
    for number in range(len(upper_ends)):
        members = long_enough[np.searchsorted(upper_ends, lengths[long_enough]) == number]
        # Taking them evenly keeps training and test strings in their proportion.
        taken = members[np.unique(np.linspace(0, len(members) - 1, _STRINGS_IN_A_RANGE).astype(int))]
        rows.append(np.array(sorted(taken, key=lambda index: _codes(words, index))))
    return rows


def _codes(words: Words, index: int) -> list[int]:
    return words.codes[words.offsets[index] : words.offsets[index + 1]].tolist()


def _joined(first: Words, second: Words) -> Words:
    codes = np.concatenate([first.codes, second.codes])
    return Words.from_lengths(first.alphabet, codes, np.concatenate([first.lengths, second.lengths]))


@cached(sample_inputs, cost=lambda s: Cost(steps=0, memory=10 * len(split(s).train.words.codes)))
def portrait(s: Settings) -> Portrait:
    data = split(s)
    known = target(s).dfa
    distinct, place_in_distinct = data.pooled

    # Without a target, only the strings of the file have an answer.
    rows = _complete_rows(data) if known else []
    ranges = _ranges(distinct, shortest=len(rows), count=max(2, _ROWS - len(rows)))
    from_sample = np.concatenate([np.empty(0, int), *ranges])
    words = distinct[from_sample]
    if known:
        words = _joined(all_words(distinct.alphabet, len(rows) - 1), words)
        truth = accepted(known.over(distinct.alphabet), words)
    else:
        _, first_place = np.unique(place_in_distinct, return_index=True)
        truth = np.concatenate([data.train.labels, data.test.labels])[first_place[from_sample]]
    for members in ranges:
        lengths = distinct.lengths[members]
        rows.append(Row(int(lengths.min()), int(lengths.max()), len(members), is_complete=False))

    first_shown: dict[bytes, int] = {}
    for place, key in enumerate(data.train.words.keys()):
        first_shown.setdefault(key, place)
    keys = words.keys()
    shown_at = np.array([first_shown.get(key, NEVER_SHOWN) for key in keys])
    return Portrait(rows, words, truth, shown_at, data.train.labels[shown_at])
