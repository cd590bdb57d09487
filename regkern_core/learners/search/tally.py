"""The training sample as the search reads it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from regkern_core.dfa.automaton import DFA
from regkern_core.samples.words import Words, end_states


@dataclass(frozen=True, eq=False)
class Tally:
    """Distinct words, shortest first. `votes[i]` says how often word i was rejected, and how often accepted."""

    words: Words
    votes: np.ndarray

    @classmethod
    def of(cls, words: Words, labels: np.ndarray, area: int) -> Tally:
        """Count the labels of each word, and keep the words that `shortest(area)` would."""
        number: dict[bytes, int] = {}
        numbers = np.array([number.setdefault(key, len(number)) for key in words.keys()])  # noqa: SIM118
        votes = np.bincount(2 * numbers + labels, minlength=2 * len(number)).reshape(-1, 2)
        first = np.unique(numbers, return_index=True)[1]
        order = np.argsort(words.lengths[first], kind="stable")
        kept = order[_shortest(words.lengths[first[order]], votes[order], area)]
        return cls(words[first[kept]], votes[kept])

    def __len__(self) -> int:
        return len(self.votes)

    def __getitem__(self, index: slice | np.ndarray) -> Tally:
        return Tally(self.words[index], self.votes[index])

    @property
    def n_symbols(self) -> int:
        return len(self.words.alphabet)

    def of_class(self, label: int) -> Words:
        """The distinct words that have this label."""
        return self.words[np.flatnonzero(self.votes[:, label])]

    def ends(self, transitions: np.ndarray) -> np.ndarray:
        """The state in which each word ends."""
        return end_states(DFA(self.words.alphabet, transitions, np.zeros(len(transitions), bool)), self.words)

    def end_counts(self, transitions: np.ndarray) -> np.ndarray:
        """For each state, how many rejected and how many accepted words end there."""
        ends, n = self.ends(transitions), len(transitions)
        return np.stack([np.bincount(ends, column, n) for column in self.votes.T], axis=1).astype(np.int64)

    def side_counts(self, inside: np.ndarray) -> np.ndarray:
        """`end_counts` as if there were two states: for the other words, and for those marked `inside`."""
        return np.array([self.votes[~inside].sum(axis=0), self.votes[inside].sum(axis=0)])

    def shortest(self, area: float = np.inf, count: float = np.inf) -> Tally:
        """The shortest words of each class: at most `count`, whose number times greatest length is within `area`."""
        kept = _shortest(self.words.lengths, self.votes, area, count)
        return self if len(kept) == len(self) else self[kept]


def _shortest(lengths: np.ndarray, votes: np.ndarray, area: float, count: float = np.inf) -> np.ndarray:
    """The classes keep their proportions, and the first word of each is kept whatever its length."""
    positive = votes[:, 1] > votes[:, 0]
    rank = np.empty(len(votes))
    for members in positive, ~positive:
        rank[members] = np.linspace(0, 1, members.sum(), endpoint=False)
    order = np.argsort(rank, kind="stable")
    areas = np.maximum.accumulate(lengths[order]) * np.arange(1, len(order) + 1)
    return np.sort(order[: max(2, int(min(count, (areas <= area).sum())))])
