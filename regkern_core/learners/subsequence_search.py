"""Finding the heaviest subsequences, when there are far too many to list.

Each support string has a weight, positive or negative. A subsequence's weight is the sum over the support strings
that contain it. Think of all subsequences as a tree, with ε at the root and u's children one symbol longer than u.
A child is in no string that its parent is not in. So nothing below u can outweigh the positive strings that contain
u, or the negative ones: the larger of those two totals is u's *ceiling*.

The search opens the subsequences with the highest ceilings first. It is finished, and certain of its answer, when no
ceiling is above the lightest of the weights that it has kept.
"""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from regkern_core.dfa.alphabet import Word, spell
from regkern_core.kernels.subsequence import first_places, next_places
from regkern_core.progress import checkpoint
from regkern_core.samples.words import Words, encode

_OPENED_AT_ONCE = 32  # Weighing many subsequences in one NumPy call costs little more than weighing one.
_ROUNDING = 1e-9  # A weight this small beside its ceiling is a zero with rounding errors.

Codes = tuple[int, ...]  # A subsequence, as the indices of its symbols in the alphabet.


class TopSubsequences(NamedTuple):
    """The heaviest subsequences that a search found."""

    weights: list[tuple[Word, float]]  # Heaviest first.
    certain: bool  # Whether the search proved that none is heavier, or ran out of budget first.


class _Kept(NamedTuple):
    """A subsequence among the heaviest so far. These sort lightest first and, of equal weights, longest first."""

    size: float  # The weight without its sign.
    shortness: int
    codes: Codes
    weight: float


class _Waiting(NamedTuple):
    """A subsequence whose children have not been weighed. These sort highest ceiling first."""

    minus_ceiling: float
    codes: Codes
    places: np.ndarray  # For each string, where the earliest match of the subsequence ends. See `next_places`.


class _Search:
    """The state of one search: the heaviest subsequences so far, and those that wait to be opened."""

    def __init__(self, words: Words, weights: np.ndarray, count: int, max_length: int | None, inside_last: bool):
        self.count = count
        self.max_length = max_length
        self.inside_last = inside_last  # Whether only subsequences of the last of the words are wanted.
        self.next_place = next_places(words)
        self.weights_by_sign = np.stack([np.maximum(weights, 0), np.maximum(-weights, 0)], axis=1)
        self.kept: list[_Kept] = []  # A heap.
        self.waiting: list[_Waiting] = []  # A heap.

    def weigh(self, subsequences: Sequence[Codes], places: np.ndarray) -> None:
        """Keep the heavy ones, and let them all wait to be opened. `places` has a row for each subsequence."""
        nowhere = len(self.next_place) - 1
        contained = places < nowhere
        totals = (contained @ self.weights_by_sign).tolist()
        for row, codes in enumerate(subsequences):
            if self.inside_last and not contained[row, -1]:
                continue
            positive, negative = totals[row]
            weight = positive - negative
            ceiling = max(positive, negative)
            if abs(weight) > _ROUNDING * ceiling:
                heapq.heappush(self.kept, _Kept(abs(weight), -len(codes), codes, weight))
            if len(self.kept) > self.count:
                heapq.heappop(self.kept)
            if len(codes) != self.max_length:
                heapq.heappush(self.waiting, _Waiting(-ceiling, codes, places[row]))

    def most_promising(self) -> list[_Waiting]:
        """Take a few of the waiting subsequences, below which something heavy enough to be kept may still lie."""
        weight_to_beat = self.kept[0].size if len(self.kept) == self.count else 0
        taken: list[_Waiting] = []
        while self.waiting and len(taken) < _OPENED_AT_ONCE and -self.waiting[0].minus_ceiling > weight_to_beat:
            taken.append(heapq.heappop(self.waiting))
        return taken

    def children(self, parents: Sequence[_Waiting]) -> tuple[list[Codes], np.ndarray]:
        """Each of `parents` followed by each symbol, and the places where those matches end."""
        symbols = range(self.next_place.shape[1])
        subsequences = [(*parent.codes, symbol) for parent in parents for symbol in symbols]
        places = np.concatenate([self.next_place[parent.places].T for parent in parents])
        return subsequences, places


def heaviest_subsequences(
    words: Words, weights: np.ndarray, count: int, *, within: Word | None, max_length: int | None, budget: int
) -> TopSubsequences:
    """The `count` heaviest subsequences of `words`, which have these `weights`. About `budget` are looked at.

    Only those of at most `max_length` symbols count and, if a word `within` is given, only those that it contains.
    """
    if within is not None:
        # It comes along as one more string, of no weight, so that the search sees which subsequences it contains.
        words = encode([*words, within], words.alphabet)
        weights = np.append(weights, 0)
    search = _Search(words, weights, count, max_length, inside_last=within is not None)

    subsequences: list[Codes] = [()]  # The search starts at ε, whose match ends where each string starts.
    places = first_places(words)[np.newaxis]
    certain = False
    while budget > 0:
        checkpoint()
        search.weigh(subsequences, places)
        budget -= len(subsequences)
        parents = search.most_promising()
        if not parents:
            certain = True
            break
        subsequences, places = search.children(parents)

    heaviest_first = sorted(search.kept, reverse=True)
    return TopSubsequences([(spell(kept.codes, words.alphabet), kept.weight) for kept in heaviest_first], certain)
