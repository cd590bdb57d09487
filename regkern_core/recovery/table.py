"""The observation table, in which L* keeps all that it knows.

Angluin calls it (S, E, T). S is a list of prefixes and E a list of suffixes. There is a row for each prefix, and for
each prefix followed by one symbol. The cell in row s and column e says whether s followed by e is in the language.
Prefixes with equal rows have behaved alike so far, so L* takes them to lead to the same state.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from regkern_core.dfa.alphabet import Alphabet, Word, spell
from regkern_core.dfa.automaton import DFA

Codes = tuple[int, ...]  # A word, as indices into the alphabet.
Row = tuple[bool, ...]

EMPTY_WORD: Codes = ()


class Inconsistency(NamedTuple):
    """Two prefixes with equal rows, and a suffix that tells them apart although it is not a column yet."""

    one: Codes
    other: Codes
    suffix: Codes


class TableRow(NamedTuple):
    """A row as a person reads it."""

    prefix: Word
    in_s: bool  # If not, it is a prefix of S followed by one symbol.
    cells: tuple[bool | None, ...]  # `None` has not been answered yet.
    state: int | None  # The number of the row of S that it equals, if there is one.


class TableView(NamedTuple):
    """The table as a person reads it: its columns, and its rows with those of S first."""

    suffixes: list[Word]
    rows: list[TableRow]


class ObservationTable:
    """`prefixes` is S, `suffixes` is E, and `rows` holds the answers, T.

    S and E only grow, so the table at an earlier step is a corner of this one.
    """

    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.prefixes: list[Codes] = []
        self.suffixes: list[Codes] = [EMPTY_WORD]
        self.rows: dict[Codes, Row] = {}
        self.add_prefixes([EMPTY_WORD])

    def extensions(self, prefix: Codes) -> Iterator[Codes]:
        """`prefix` followed by each symbol in turn."""
        return ((*prefix, symbol) for symbol in range(len(self.alphabet)))

    def add_prefixes(self, prefixes: list[Codes]) -> None:
        """Add those that are new to S. Their rows, and those of their extensions, are blank until `fill`."""
        known = set(self.prefixes)
        for prefix in prefixes:
            if prefix not in known:
                self.prefixes.append(prefix)
                for word in prefix, *self.extensions(prefix):
                    self.rows.setdefault(word, ())

    def add_suffix(self, suffix: Codes) -> None:
        """Add a column to E. It is blank until `fill`."""
        self.suffixes.append(suffix)

    def fill(self, ask: Callable[[list[Codes]], list[bool]]) -> None:
        """Fill in every blank cell, with one call of `ask` for them all."""
        blanks = [(word, suffix) for word, row in self.rows.items() for suffix in self.suffixes[len(row) :]]
        answers = ask([word + suffix for word, suffix in blanks])
        for (word, _), answer in zip(blanks, answers, strict=True):
            self.rows[word] += (answer,)

    def states(self) -> dict[Row, Codes]:
        """Each distinct row of S, with the first prefix that has it."""
        states: dict[Row, Codes] = {}
        for prefix in self.prefixes:
            states.setdefault(self.rows[prefix], prefix)
        return states

    def unclosed(self) -> Codes | None:
        """A word whose row is no row of S, so that an arrow would lead nowhere. `None` if the table is closed."""
        states = self.states()
        return next((word for word, row in self.rows.items() if row not in states), None)

    def inconsistency(self) -> Inconsistency | None:
        """Equal rows of S that one more symbol makes unequal, so that an arrow would lead to two states.

        `None` if the table is consistent.
        """
        states = self.states()
        for other in self.prefixes:
            one = states[self.rows[other]]
            for symbol in range(len(self.alphabet)):
                after_one = self.rows[(*one, symbol)]
                after_other = self.rows[(*other, symbol)]
                if after_one != after_other:
                    column = next(j for j, answer in enumerate(after_one) if answer != after_other[j])
                    return Inconsistency(one, other, (symbol, *self.suffixes[column]))
        return None

    def hypothesis(self) -> DFA:
        """The automaton of a closed, consistent table: one state for each distinct row, in the order of S."""
        states = self.states()
        number = {row: state for state, row in enumerate(states)}
        transitions = [[number[self.rows[word]] for word in self.extensions(prefix)] for prefix in states.values()]
        # The first column is the empty suffix, so it says whether the prefix itself is in the language.
        accepting = [row[0] for row in states]
        return DFA(self.alphabet, transitions, accepting)

    def view(
        self, n_prefixes: int | None = None, n_suffixes: int | None = None, known: Mapping[Word, bool] | None = None
    ) -> TableView:
        """The table as it is, or as it was with so many prefixes and suffixes.

        A blank cell takes its answer from `known`, if its word is there.
        """
        prefixes = self.prefixes[:n_prefixes]
        suffixes = self.suffixes[:n_suffixes]
        words = dict.fromkeys(prefixes + [word for prefix in prefixes for word in self.extensions(prefix)])

        def cells_of(word: Codes) -> tuple[bool | None, ...]:
            filled = self.rows[word][: len(suffixes)]
            blanks = [spell(word + suffix, self.alphabet) for suffix in suffixes[len(filled) :]]
            return *filled, *map((known or {}).get, blanks)

        cells = {word: cells_of(word) for word in words}
        distinct = dict.fromkeys(cells[prefix] for prefix in prefixes if None not in cells[prefix])
        number = {row: state for state, row in enumerate(distinct)}
        rows = [
            TableRow(spell(word, self.alphabet), place < len(prefixes), row, number.get(row))
            for place, (word, row) in enumerate(cells.items())
        ]
        return TableView([spell(suffix, self.alphabet) for suffix in suffixes], rows)
