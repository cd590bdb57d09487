"""The deterministic finite automaton (DFA)."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from regkern_core import limits
from regkern_core.dfa.alphabet import Alphabet, Word, as_alphabet, unknown_symbol
from regkern_core.dfa.minimize import minimal_tables
from regkern_core.errors import InputError, counted, quoted

State = TypeVar("State", bound=Hashable)

_MOST_ARROWS_PRINTED = 64  # A larger table would take more than a few lines, so its size is printed in its place.
_MOST_STATES_DRAWN = 60  # Nothing can be read from a larger picture.


@dataclass(frozen=True, init=False, eq=False, repr=False)
class DFA:
    """An immutable, complete automaton that starts in state 0.

    Automata are equal when their tables are, so two minimised automata over one alphabet are equal exactly when
    their languages are. In a notebook, one of up to 60 states draws itself.

    Parameters
    ----------
    alphabet
        The symbols, each a string. A single string gives one symbol for each character.
    transitions
        `transitions[state][i]` is the state that the i-th symbol leads to.
    accepting
        For each state, whether a word that ends there is in the language.

    Attributes
    ----------
    alphabet, transitions, accepting
        The same, as a tuple and two read-only arrays.
    n_states
        The number of states.

    Examples
    --------
    >>> even_ones = DFA("01", [[0, 1], [1, 0]], [True, False])
    >>> even_ones.accepts("0110"), even_ones.accepts("1")
    (True, False)
    """

    alphabet: Alphabet
    transitions: np.ndarray
    accepting: np.ndarray
    _draw: ClassVar[Callable[[DFA], str]]  # Makes an SVG picture. The package's __init__ sets it.

    def __init__(self, alphabet: Iterable[str], transitions: ArrayLike, accepting: ArrayLike) -> None:
        symbols = as_alphabet(alphabet)
        wrong_shape = f"The transitions need one row per state, each with {len(symbols)} states, one per symbol."
        try:
            table = np.asarray(transitions)
            flags = np.asarray(accepting)
        except ValueError:
            raise InputError(wrong_shape) from None
        if table.ndim != 2 or len(table) == 0 or table.shape[1] != len(symbols):
            raise InputError(wrong_shape)
        if table.size and (table.dtype.kind not in "iu" or table.min() < 0 or table.max() >= len(table)):
            raise InputError(f"Every transition must lead to a state from 0 to {len(table) - 1}.")
        if flags.shape != (len(table),) or (flags.dtype != bool and not set(flags.tolist()) <= {0, 1}):
            raise InputError(f"`accepting` needs True or False for each of the {len(table)} states.")
        object.__setattr__(self, "alphabet", symbols)
        for name, array in ("transitions", table.astype(np.int32, "C")), ("accepting", flags.astype(bool)):
            array.flags.writeable = False
            object.__setattr__(self, name, array)

    @classmethod
    def explore(
        cls,
        alphabet: Iterable[str],
        start: State,
        step: Callable[[State, int], State],
        accepts: Callable[[State], bool],
        max_states: int = limits.TARGET_STATES.most,
    ) -> DFA:
        """The automaton of all that `step(state, symbol_index)` reaches from `start`, breadth first."""
        symbols = as_alphabet(alphabet)
        states = [start]
        number = {start: 0}
        rows = []
        for state in states:  # The list grows as new states are met.
            row = []
            for code in range(len(symbols)):
                successor = step(state, code)
                if successor not in number:
                    number[successor] = len(states)
                    states.append(successor)
                row.append(number[successor])
            if len(states) > max_states:
                raise InputError(
                    f"This automaton needs more than {max_states:,} states, which is the limit. "
                    "Choose a simpler language."
                )
            rows.append(row)
        return cls(symbols, rows, [bool(accepts(state)) for state in states])

    @property
    def n_states(self) -> int:
        return len(self.accepting)

    def path(self, word: Word) -> list[int]:
        """The states that `word` passes through, the start included."""
        if not isinstance(word, Iterable):
            raise not_a_word(word)
        states = [0]
        for symbol in word:
            if not isinstance(symbol, str) or symbol not in self._codes:
                raise unknown_symbol(symbol, self.alphabet)
            states.append(self.transitions.item(states[-1], self._codes[symbol]))
        return states

    def accepts(self, word: Word) -> bool:
        """Whether `word` is in the language."""
        return bool(self.accepting[self.path(word)[-1]])

    def minimize(self) -> DFA:
        """The smallest complete DFA for the same language, with its states in breadth-first order."""
        sizes, tables = minimal_tables(self.transitions[None].copy(), self.accepting[None].copy())
        table = tables[0, : sizes[0]]
        return DFA(self.alphabet, table[:, :-1], table[:, -1] == 1)

    def over(self, alphabet: Iterable[str]) -> DFA:
        """The same language over a reordered or larger alphabet. New symbols lead to a rejecting sink."""
        symbols = as_alphabet(alphabet)
        for symbol in self.alphabet:
            if symbol not in symbols:
                raise unknown_symbol(symbol, symbols)
        table = np.full((self.n_states + 1, len(symbols)), self.n_states)
        table[:-1, [symbols.index(symbol) for symbol in self.alphabet]] = self.transitions
        size = self.n_states + 1 if len(symbols) > len(self.alphabet) else self.n_states
        return DFA(symbols, table[:size], np.append(self.accepting, False)[:size])

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {symbol: code for code, symbol in enumerate(self.alphabet)}

    @cached_property
    def _identity(self) -> tuple[Alphabet, bytes, bytes]:
        return self.alphabet, self.transitions.tobytes(), self.accepting.tobytes()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DFA) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __reduce__(self) -> tuple[Any, ...]:
        return DFA, (self.alphabet, self.transitions, self.accepting)

    def __repr__(self) -> str:
        if self.transitions.size > _MOST_ARROWS_PRINTED:
            return f"<DFA: {counted(self.n_states, 'state')}, {counted(len(self.alphabet), 'symbol')}>"
        return f"DFA({self.alphabet!r}, {self.transitions.tolist()}, {self.accepting.tolist()})"

    def _repr_svg_(self) -> str | None:
        """What a notebook shows. With `None`, it falls back on `repr`."""
        return DFA._draw(self) if self.n_states <= _MOST_STATES_DRAWN else None


def not_a_word(value: object) -> InputError:
    """The error for a value, such as the number 11, that was given in place of a word."""
    return InputError(f'A word must be a string or a sequence of symbols, such as "01", not {quoted(value)}.')


def require_dfa(value: object, name: str) -> DFA:
    """`value`, if it is an automaton. `name` begins the message if it is not."""
    if isinstance(value, DFA):
        return value
    holder = next((attribute for attribute in ("dfa", "dfa_") if hasattr(value, attribute)), None)
    advice = f" Pass its `.{holder}`." if holder else ""
    raise InputError(f"{name} must be a DFA, such as divisible(3), not {quoted(value)}.{advice}")
