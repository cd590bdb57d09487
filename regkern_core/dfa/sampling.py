"""Random automata, drawn as in Lemma 18. Nothing is minimised or filtered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args, overload

import numpy as np
import pandas as pd

from regkern_core.dfa.alphabet import Alphabet, as_alphabet
from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.minimize import minimal_tables
from regkern_core.errors import InputError, quoted, whole_number
from regkern_core.progress import pieces
from regkern_core.streams import RandomState, derive, stream

# "lemma18": every automaton of at most n states is equally likely, so nearly all have n.
# "equal": every size from 1 to n is equally likely.
Sizes = Literal["lemma18", "equal"]

# Fewer than 2⁶¹ automata can be numbered in 64 bits. Among more, a million draws repeat one with a chance of 2·10⁻⁷.
_MOST_BITS = 61
_MINIMIZING_STEPS = 200  # For each arrow, at a generous guess.


@dataclass(frozen=True, eq=False)
class Automata(Sequence[DFA]):
    """Many automata in three arrays. Rows past an automaton's size are unreachable."""

    alphabet: Alphabet
    transitions: np.ndarray  # automata × states × symbols
    accepting: np.ndarray  # automata × states
    sizes: np.ndarray

    @classmethod
    def of(cls, automata: Sequence[DFA]) -> "Automata":
        """Stack automata that share an alphabet."""
        if isinstance(automata, Automata):
            return automata
        alphabet = automata[0].alphabet
        sizes = np.array([dfa.n_states for dfa in automata])
        transitions = np.zeros((len(sizes), sizes.max(), len(alphabet)), np.min_scalar_type(sizes.max() - 1))
        accepting = np.zeros(transitions.shape[:2], bool)
        for index, dfa in enumerate(automata):
            transitions[index, : dfa.n_states] = dfa.transitions
            accepting[index, : dfa.n_states] = dfa.accepting
        return cls(alphabet, transitions, accepting, sizes)

    def __len__(self) -> int:
        return len(self.sizes)

    @overload
    def __getitem__(self, index: int) -> DFA: ...
    @overload
    def __getitem__(self, index: slice) -> "Automata": ...
    def __getitem__(self, index: int | slice) -> "DFA | Automata":
        if isinstance(index, slice):
            return Automata(self.alphabet, self.transitions[index], self.accepting[index], self.sizes[index])
        size = self.sizes[index]
        return DFA(self.alphabet, self.transitions[index, :size], self.accepting[index, :size])

    def keys(self) -> list[bytes]:
        """One hashable value for each automaton, equal for those whose tables are equal."""
        in_use = np.arange(self.accepting.shape[1]) < self.sizes[:, None]
        rows = np.dstack([self.transitions, self.accepting]) * in_use[:, :, None]
        return rows.reshape(len(self), -1).view(f"V{rows[0].nbytes}")[:, 0].tolist()

    def take(self, indices: np.ndarray) -> "Automata":
        """The automata at `indices`, in that order."""
        return Automata(self.alphabet, self.transitions[indices], self.accepting[indices], self.sizes[indices])

    def joined(self, others: "Automata") -> "Automata":
        """These automata and then the `others`, whose arrays have room for as many states."""
        transitions = np.concatenate([self.transitions, others.transitions])
        accepting = np.concatenate([self.accepting, others.accepting])
        return Automata(self.alphabet, transitions, accepting, np.concatenate([self.sizes, others.sizes]))

    def complements(self, where: np.ndarray | bool = True) -> "Automata":
        """The same automata with accepting and rejecting states swapped: all of them, or those marked in `where`."""
        return Automata(self.alphabet, self.transitions, self.accepting ^ np.reshape(where, (-1, 1)), self.sizes)

    def minimized(self) -> "Automata":
        """The minimal automaton of each language. Automata of one language get identical rows."""
        transitions = np.empty_like(self.transitions)
        accepting = np.empty_like(self.accepting)
        sizes = np.empty(len(self), np.int64)
        for start, stop in pieces(len(self), _MINIMIZING_STEPS * self.transitions[:1].size):
            piece = self[start:stop]
            sizes[start:stop], tables = minimal_tables(piece.transitions, piece.accepting)
            transitions[start:stop] = tables[:, :, :-1]
            accepting[start:stop] = tables[:, :, -1]
        return Automata(self.alphabet, transitions, accepting, sizes)


def class_size(n_states: int, n_symbols: int) -> int:
    """|DFA(n)|: the number of automata with exactly `n_states` states."""
    return 2**n_states * n_states ** (n_symbols * n_states)


def size_shares(max_states: int, n_symbols: int, sizes: Sizes = "lemma18") -> np.ndarray:
    """The probability of drawing each size from 1 to `max_states`: Lemma 18's π."""
    if sizes not in get_args(Sizes):
        raise InputError(f'`sizes` must be "lemma18" or "equal", not {quoted(sizes)}.')
    n = np.arange(1, max_states + 1)
    log_counts = n * np.log(2) + n_symbols * n * np.log(n) if sizes == "lemma18" else np.zeros(max_states)
    weights = np.exp(log_counts - log_counts.max())
    return weights / weights.sum()


def random_dfa(n_states: int, alphabet: Iterable[str] = "01", random_state: RandomState = None) -> DFA:
    """A uniform draw from the automata of exactly `n_states` states over `alphabet`. It is not minimised.

    A seed as `random_state` gives the same automaton each time.

    >>> random_dfa(5, "abc", random_state=0).transitions.shape
    (5, 3)
    """
    n = whole_number(n_states, "The number of states")
    symbols = as_alphabet(alphabet)
    rng = stream(random_state, "dfa")
    return DFA(symbols, rng.integers(n, size=(n, len(symbols))), rng.random(n) < 0.5)


def random_automata(
    count: int, max_states: int, alphabet: Iterable[str], random_state: RandomState, sizes: Sizes = "lemma18"
) -> Automata:
    """`count` automata of at most `max_states` states. Raising `count` keeps those already drawn.

    Lemma 18 draws without replacement, so a class of fewer than `count` automata is returned whole.
    """
    count = whole_number(count, "The number of automata")
    n = whole_number(max_states, "The number of states")
    symbols = as_alphabet(alphabet)
    k = len(symbols)
    seed = derive(random_state, "automata")
    shares = size_shares(n, k, sizes)
    if sizes == "lemma18" and n * (1 + k * np.log2(n)) < _MOST_BITS:
        return _without_replacement(count, n, symbols, seed)

    drawn = 1 + np.searchsorted(np.cumsum(shares)[:-1], stream(seed, "sizes").random(count), side="right")
    transitions = np.empty((count, n, k), np.min_scalar_type(n - 1))
    rng = stream(seed, "transitions")
    for start, stop in pieces(count, n * k, budget=2**16):
        transitions[start:stop] = rng.random((stop - start, n, k)) * drawn[start:stop, None, None]
    accepting = stream(seed, "accepting").integers(2, size=(count, n), dtype=bool)
    return Automata(symbols, transitions, accepting, drawn)


def _without_replacement(count: int, n: int, alphabet: Alphabet, seed: int) -> Automata:
    """Number the whole class, draw distinct numbers, and read each automaton off its number's digits."""
    k = len(alphabet)
    starts = np.cumsum([0] + [class_size(size, k) for size in range(1, n + 1)])
    count = draws = min(count, int(starts[-1]))
    numbers = np.empty(0, int)
    while len(numbers) < count:
        draws *= 2
        numbers = pd.unique(stream(seed, "numbers").integers(starts[-1], size=draws))[:count]  # In the order drawn.

    sizes = np.searchsorted(starts, numbers, side="right")
    numbers -= starts[sizes - 1]
    transitions = np.empty((count, n, k), np.uint8)
    accepting = np.empty((count, n), bool)
    for state in range(n):
        numbers, accepting[:, state] = np.divmod(numbers, 2)
        for symbol in range(k):
            numbers, transitions[:, state, symbol] = np.divmod(numbers, sizes)
    return Automata(alphabet, transitions, accepting, sizes)
