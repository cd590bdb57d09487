"""What the words themselves say about the language, apart from their labels.

Suppose that each class was drawn evenly from its own side of the language, as in a balanced sample. If an
automaton accepts one word in a million, then an accepted word is a million times as probable as it would be
under an automaton that accepts everything. So of two automata that fit the labels, the tighter one is the
better explanation. If the labels came as they fell, each state gets just its share of the words, and
nothing is saved.
"""

import numpy as np
from scipy.special import gammaln

from regkern_core.jit import jit
from regkern_core.learners.search.compiling import lean
from regkern_core.learners.search.description import GRID, LOG, to_table
from regkern_core.learners.search.tally import Tally
from regkern_core.samples.words import Words

TINY = 1e-200  # A smaller share counts as this one, so that its logarithm and its reciprocal are finite.
_PLAIN = 0.1  # Nats saved on each word. A class that holds nine in ten of all words can save no more than this.
_ENOUGH_SYMBOLS = 30_000  # To see a pattern. Of a larger sample only every so many words are read.
_LONGEST_CONTEXT = 5  # In symbols. Few samples are large enough to show a pattern in longer ones.


def may_be_even(tally: Tally) -> bool:
    """Whether each class may have been drawn evenly from its own side of some language.

    If one class is rare, then the other holds nearly all words, and its sample must look like random ones.
    A pattern that both classes show, such as binary numbers that all start with 1, is no part of the language.
    """
    savings = [saving_per_word(tally.of_class(label)) for label in (0, 1)]
    return tally.n_symbols > 1 and min(savings) < _PLAIN


def saving_per_word(words: Words) -> float:
    """How much of a pattern the words show, in nats for each, whether they are read forwards or backwards."""
    words = words[:: 1 + len(words.codes) // _ENOUGH_SYMBOLS]
    backwards = Words.from_lengths(words.alphabet, words.codes[::-1], words.lengths[::-1])
    return max(_forward_saving(words), _forward_saving(backwards))


def _forward_saving(words: Words) -> float:
    """The most nats saved by predicting each symbol from the few before it, where before all were equally likely."""
    k = len(words.alphabet)
    if len(words.codes) == 0:
        return 0.0
    place = np.arange(len(words.codes)) - np.repeat(words.offsets[:-1], words.lengths)
    contexts = np.zeros(len(place), np.int64)
    shortest = len(place) * np.log(k)
    for back in range(1, _LONGEST_CONTEXT + 2):
        followers = np.unique(contexts * k + words.codes, return_counts=True)[1]
        totals = np.bincount(contexts)
        nats = (gammaln(totals + k / 2) - gammaln(k / 2)).sum() - (gammaln(followers + 0.5) - gammaln(0.5)).sum()
        shortest = min(shortest, nats)
        earlier = np.where(place >= back, np.roll(words.codes, back), k)  # k stands for "before the word began".
        contexts = np.unique(contexts * (k + 1) + earlier, return_inverse=True)[1]
    return (len(place) * np.log(k) - shortest) / len(words)


def length_shares(tally: Tally) -> np.ndarray:
    """The share of the sample that has each length, from 0 up."""
    return np.bincount(tally.words.lengths, tally.votes.sum(axis=1)) / tally.votes.sum()


def state_shares(transitions: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The chance that a random word ends in each state, if `lengths` gives the chance of each length."""
    n = len(transitions)
    shares = np.empty(n)
    end_shares(to_table(transitions, n), np.arange(n, dtype=np.uint8), n, lengths, shares)
    return shares


@jit
def end_shares(table: np.ndarray, order: np.ndarray, size: int, lengths: np.ndarray, shares: np.ndarray) -> int:
    """Fill `shares` with the chance that a random word ends in each state, and return the steps taken.

    `order[:size]` are the reachable states, and `lengths` gives the chance of each length.
    """
    n = len(order)
    k = (len(table) - 1) // n - 1
    # Gather the transitions that join the same two states into one arrow: over a large alphabet most do.
    most = size * min(size, k)
    sources, targets, chances = np.empty(most, np.uint8), np.empty(most, np.uint8), np.empty(most)
    now, later = np.empty(n), np.empty(n)
    for state in range(n):
        shares[state] = now[state] = later[state] = 0.0
    arrows = 0
    for at in range(size):
        for cell in range(order[at], k * n, n):
            later[table[cell]] += 1
        for cell in range(order[at], k * n, n):
            if later[table[cell]]:
                sources[arrows] = order[at]
                targets[arrows] = table[cell]
                chances[arrows] = later[table[cell]] / k
                later[table[cell]] = 0.0
                arrows += 1

    now[table[-1]] = 1.0
    for length in range(len(lengths)):
        for arrow in range(arrows):
            later[targets[arrow]] += now[sources[arrow]] * chances[arrow]
        for state in range(n):
            shares[state] += lengths[length] * now[state]
            now[state] = later[state] if later[state] > TINY else 0.0
            later[state] = 0.0
    return 400 + 6 * size * k + len(lengths) * (2 * arrows + n + 10)


@lean
def tightness_nats(counts: np.ndarray, shares: np.ndarray, logs: np.ndarray) -> float:
    """The nats saved by saying first where each word ends, and only then which of the words that end there it is.

    `counts[state]` are the sample's words that end in a state, and `shares[state]` its share of all words.
    Each state in use must pay for stating its frequency, so that chance differences save nothing.
    """
    total = 0
    for state in range(len(counts)):
        total += counts[state, 0] + counts[state, 1]
    saved = 0.0
    for state in range(len(counts)):
        here = counts[state, 0] + counts[state, 1]
        if here:
            saved += here * (logs[LOG, here] - logs[LOG, total] - np.log(shares[state] + TINY))
            saved -= 1 + logs[LOG, here] / 2
    return np.floor(max(saved, 0.0) * GRID) / GRID
