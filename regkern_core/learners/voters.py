"""Which automata matter in a weighted vote."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from regkern_core.dfa.alphabet import Word
from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.sampling import Automata
from regkern_core.kernels.running import acceptance
from regkern_core.samples.words import encode

_DIGITS = 9  # Weights that agree to this many digits differ only by rounding.


class Voter(NamedTuple):
    """One language of a `PooledVote`."""

    dfa: DFA  # Minimal.
    weight: float  # Above zero, and summed over its copies.
    copies: int  # Those of its complement included.
    share: float  # Of the weight of all voters.


@dataclass(frozen=True, eq=False)
class PooledVote:
    """A vote as people would hold it: each voter adds its weight if it accepts a word, and takes it away if not.

    A word's score is `constant` plus those amounts. Automata of one language are pooled into one voter, together with
    those of its complement, and the voter is whichever of the two languages then has a positive weight.
    Voters come heaviest first. Those that weigh the same keep their order, in which breeding puts the better first.
    """

    automata: Automata  # One minimal automaton for each voter.
    weights: np.ndarray  # All above zero.
    copies: np.ndarray  # How many of the classifier's automata each voter stands for.
    constant: float

    @classmethod
    def of(cls, automata: Sequence[DFA], weights: np.ndarray, intercept: float = 0.0) -> "PooledVote":
        """Pool the vote in which a word scores `intercept` plus the weights of the automata that accept it."""
        stack = Automata.of(automata)
        # Adding w on acceptance is adding w/2 always, and then w/2 more on acceptance or w/2 less on rejection.
        constant = intercept + weights.sum() / 2
        # Of a language and its complement, the one without ε stands for both.
        has_empty_word = stack.accepting[:, 0]
        stack = stack.complements(where=has_empty_word)
        halves = np.where(has_empty_word, -weights, weights) / 2

        # Equal tables are pooled before minimising as well as after, because bred automata are mostly copies.
        stack, halves, copies = _pool_equal(stack, halves, np.ones(len(stack)))
        stack, totals, copies = _pool_equal(stack.minimized(), halves, copies)
        # An automaton of one state now rejects every word, so it only shifts the score.
        constant -= totals[stack.sizes == 1].sum()

        heaviness = np.round(np.abs(totals) / (np.abs(weights).max() or 1), _DIGITS)
        order = np.argsort(-heaviness, kind="stable")
        order = order[(stack.sizes[order] > 1) & (heaviness[order] > 0)]
        voters = stack.take(order).complements(where=totals[order] < 0)
        return cls(voters, np.abs(totals[order]), copies[order].astype(int), float(constant))

    def __len__(self) -> int:
        return len(self.weights)

    def top(self, count: int) -> list[Voter]:
        """The `count` heaviest voters, or all if there are fewer."""
        shares = self.weights / self.weights.sum()
        return [
            Voter(self.automata[rank], float(self.weights[rank]), int(self.copies[rank]), float(shares[rank]))
            for rank in range(min(count, len(self)))
        ]

    def ballots(self, words: Iterable[Word], count: int | None = None) -> np.ndarray:
        """A row for each word and a column for each of the `count` heaviest voters: 1 if it accepts, and −1 if not.

        With every voter, `constant + ballots(words) @ weights` is the classifier's score.
        """
        answers = acceptance(self.automata[:count], encode(words, self.automata.alphabet))
        return 2 * answers.unpack(np.float32) - 1


def _pool_equal(stack: Automata, weights: np.ndarray, copies: np.ndarray) -> tuple[Automata, np.ndarray, np.ndarray]:
    """The distinct tables in order of first appearance, with the total of the weights and of the copies of each."""
    first_with: dict[bytes, int] = {}
    firsts = np.array([first_with.setdefault(key, index) for index, key in enumerate(stack.keys())])
    kept = np.array(list(first_with.values()))
    return stack.take(kept), np.bincount(firsts, weights)[kept], np.bincount(firsts, copies)[kept]
