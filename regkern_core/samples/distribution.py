"""Distributions over words."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from scipy.special import gammaln, xlogy

from regkern_core.dfa.alphabet import Alphabet
from regkern_core.dfa.automaton import DFA
from regkern_core.errors import InputError, number_between, quoted, whole_number
from regkern_core.jit import jit
from regkern_core.progress import checkpoint
from regkern_core.samples.words import Words
from regkern_core.streams import stream

Lengths = Literal["poisson", "uniform", "geometric", "fixed", "all"]

_NEGLIGIBLE = 1e-9  # Lengths in a tail this light are never drawn.


@dataclass(frozen=True)
class Distribution:
    """How words are drawn: first a length, then each symbol on its own.

    The default is that of Kontorovich and Nadler's section 8.1.

    Parameters
    ----------
    lengths
        "poisson", "geometric", "fixed", or "uniform", which runs from `shortest` to as far above the mean.
        "all" is no draw, but every word up to `length` once.
    length
        The mean length.
    bias
        The last symbol of the alphabet is so many times as likely as each of the others.
    shortest
        No word that is drawn is shorter.

    Examples
    --------
    >>> list(Distribution("all", 2).draw(("a", "b"), count=0, seed=0))
    ['', 'a', 'b', 'aa', 'ab', 'ba', 'bb']
    """

    lengths: Lengths = "poisson"
    length: float = 15
    bias: float = 1.0
    shortest: int = 0

    def __post_init__(self) -> None:
        if self.lengths not in get_args(Lengths):
            raise InputError(f"Lengths are one of {', '.join(get_args(Lengths))}, not {quoted(self.lengths)}.")
        number_between(self.length, "The length", 0)
        number_between(self.bias, "The bias", 0)
        whole_number(self.shortest, "The shortest length", least=0)
        if not (self.shortest <= self.length < np.inf and 0 < self.bias < np.inf):
            raise InputError("The length must be at least the shortest length and 0, and the bias above 0.")

    def length_shares(self) -> np.ndarray:
        """The probability of each length from 0 up."""
        mean = self.length - self.shortest
        n = np.arange(int(25 * mean) + 25)  # Even the geometric tail is negligible beyond this.
        if self.lengths == "poisson":
            weights = np.exp(xlogy(n, mean) - mean - gammaln(n + 1))
        elif self.lengths == "geometric":
            weights = (mean / (mean + 1)) ** n
        elif self.lengths == "uniform":
            weights = np.where(n <= round(2 * mean), 1.0, 0.0)
        else:
            weights = np.where(n == round(mean), 1.0, 0.0)
        tails = np.cumsum(weights[::-1])[::-1]
        weights = weights[tails > _NEGLIGIBLE * tails[0]]
        return np.concatenate([np.zeros(self.shortest), weights / weights.sum()])

    def symbol_shares(self, n_symbols: int) -> np.ndarray:
        """The probability of each symbol."""
        if n_symbols == 0:
            raise InputError("The target has no symbols, so its only string is ε. Give it an arrow with a symbol.")
        weights = np.append(np.ones(n_symbols - 1), self.bias)
        return weights / weights.sum()

    def draw(self, alphabet: Alphabet, count: int, seed: int) -> Words:
        """`count` independent words. Raising `count` keeps those already drawn."""
        if self.lengths == "all":
            return all_words(alphabet, int(self.length))
        lengths = _pick(self.length_shares(), stream(seed, "lengths").random(count))
        codes = _pick(self.symbol_shares(len(alphabet)), stream(seed, "symbols").random(lengths.sum()))
        return Words.from_lengths(alphabet, codes, lengths)

    def draw_classes(self, target: DFA, labels: np.ndarray, seed: int) -> Words:
        """One word per label, drawn from this distribution given that `target` labels it so.

        The draw is exact and rejects nothing, so a rare class costs no more than a common one.
        """
        length_shares = self.length_shares()
        symbol_shares = self.symbol_shares(len(target.alphabet))
        # chance[label, left, state] is the chance that `left` more symbols lead from `state` to that label.
        chance = np.empty((2, len(length_shares), target.n_states))
        chance[:, 0] = ~target.accepting, target.accepting
        for left in range(1, len(length_shares)):
            checkpoint()
            chance[:, left] = chance[:, left - 1, target.transitions] @ symbol_shares

        lengths = np.zeros(len(labels), int)
        coins = stream(seed, "lengths").random(len(labels))
        for label in np.unique(labels):
            weights = length_shares * chance[int(label), :, 0]
            if weights.sum() < 1e-300:
                raise InputError(
                    f"The classes cannot be balanced: the target {'accepts' if label else 'rejects'} no string "
                    "of the lengths being drawn, or too few to find. Change the lengths or the target."
                )
            lengths[labels == label] = _pick(weights, coins[labels == label])
        coins = stream(seed, "symbols").random(lengths.sum())
        codes = _guided_walks(target.transitions, chance, symbol_shares, labels.astype(int), lengths, coins)
        return Words.from_lengths(target.alphabet, codes, lengths)


def _pick(weights: np.ndarray, coins: np.ndarray) -> np.ndarray:
    """An index for each coin in [0, 1), in proportion to `weights`."""
    totals = np.cumsum(weights)
    return np.searchsorted(totals / totals[-1], coins, side="right")


@jit
def _guided_walks(
    transitions: np.ndarray,
    chance: np.ndarray,
    symbol_shares: np.ndarray,
    labels: np.ndarray,
    lengths: np.ndarray,
    coins: np.ndarray,
) -> np.ndarray:
    """Spell each word, weighting every symbol by the chance that it leaves of ending in the right class."""
    codes = np.empty(len(coins), np.int32)
    at = 0
    for i in range(len(lengths)):
        state = 0
        for left in range(lengths[i], 0, -1):
            mass = coins[at] * chance[labels[i], left, state]
            for symbol in range(len(symbol_shares)):
                weight = symbol_shares[symbol] * chance[labels[i], left - 1, transitions[state, symbol]]
                if weight > 0:
                    codes[at] = symbol
                    mass -= weight
                    if mass < 0:
                        break
            state = transitions[state, codes[at]]
            at += 1
    return codes


def count_words(n_symbols: int, max_length: int) -> int:
    """How many words have at most `max_length` symbols."""
    return max_length + 1 if n_symbols == 1 else (n_symbols ** (max_length + 1) - 1) // (n_symbols - 1)


def all_words(alphabet: Alphabet, max_length: int) -> Words:
    """Every word of at most `max_length` symbols, shortest first and then in the alphabet's order."""
    k = len(alphabet)
    lengths = np.arange(max_length + 1)
    # The words of one length are the numbers below k to that power, written out in base k.
    codes = [(np.arange(k**length)[:, None] // k ** lengths[:length][::-1] % k).ravel() for length in lengths]
    return Words.from_lengths(alphabet, np.concatenate(codes), np.repeat(lengths, k**lengths))
