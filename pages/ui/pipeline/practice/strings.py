"""The strings of Beat the machine: those that are shown, and those on which a guess is judged.

They follow from the language alone, and a stored link must show the same ones in every release. So they are not
drawn by the library's samplers, which may improve, and only with `random.Random.random`, which Python keeps the same.
"""

import random
from collections.abc import Collection
from typing import NamedTuple

from pages.ui.pipeline.cache import remember
from regkern_core import DFA
from regkern_core.dfa.alphabet import Word, spell
from regkern_core.dfa.language import shortest_words
from regkern_core.progress import checkpoint

# These counts are for each of the two classes: the strings in the language, and the others.
_SHORTEST = 7  # The very shortest strings say most about an automaton, so they are always shown.
_SHOWN = 20
_UNSEEN = 250
_SHOWN_LENGTHS = 8  # A shown string has one of the first so many lengths that its class has.
_UNSEEN_LENGTHS = 16
_TRIES = 4  # For each string that is wanted. A class may have too few.

Labelled = dict[Word, bool]


class Strings(NamedTuple):
    shown: Labelled
    unseen: Labelled


class _Class:
    """The strings that `dfa` accepts or, if not `is_in`, those that it rejects."""

    def __init__(self, dfa: DFA, is_in: bool) -> None:
        self.dfa = dfa
        self.rows = dfa.transitions.tolist()
        self.coin = random.Random(int(is_in))
        # can_end[left][state] says whether exactly `left` more symbols can lead from `state` into the class.
        can_end = [dfa.accepting == is_in]
        for _ in range(dfa.n_states + 2 * _UNSEEN_LENGTHS):
            can_end.append(can_end[-1][dfa.transitions].any(axis=1))
        self.can_end = [states.tolist() for states in can_end]
        self.lengths = [length for length, states in enumerate(self.can_end) if states[0]]

    def _pick(self, choices: list[int]) -> int:
        return choices[int(self.coin.random() * len(choices))]

    def _word(self, length: int) -> Word:
        state = 0
        codes = []
        for left in reversed(range(length)):
            row = self.rows[state]
            codes.append(self._pick([code for code, successor in enumerate(row) if self.can_end[left][successor]]))
            state = row[codes[-1]]
        return spell(codes, self.dfa.alphabet)

    def draw(self, count: int, n_lengths: int, taken: Collection[Word]) -> list[Word]:
        """Up to `count` different strings that are not `taken`."""
        found: list[Word] = []
        for _ in range(_TRIES * count):
            checkpoint()
            word = self._word(self._pick(self.lengths[:n_lengths]))
            if word not in taken and word not in found:
                found.append(word)
            if len(found) == count:
                break
        return found


def _draw(dfa: DFA) -> Strings:
    strings = Strings({}, {})
    for is_in in True, False:
        words = _Class(dfa, is_in)
        shown = shortest_words(dfa, is_in, _SHORTEST)
        shown += words.draw(_SHOWN - len(shown), _SHOWN_LENGTHS, shown)
        strings.shown.update(dict.fromkeys(shown, is_in))
        strings.unseen.update(dict.fromkeys(words.draw(_UNSEEN, _UNSEEN_LENGTHS, shown), is_in))
    return strings


def strings_for(dfa: DFA) -> Strings:
    """The strings for a minimal `dfa` that accepts some and rejects some."""
    return remember((strings_for, dfa), lambda: _draw(dfa))
