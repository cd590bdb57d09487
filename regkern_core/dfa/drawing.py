"""An automaton as a person drew it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from regkern_core import limits
from regkern_core.dfa.alphabet import Alphabet, as_alphabet
from regkern_core.dfa.automaton import DFA, require_dfa
from regkern_core.dfa.labels import read_term, split_item, split_label, write_symbol
from regkern_core.dfa.questions import which_alphabet
from regkern_core.dfa.spellings import ANY_SYMBOL
from regkern_core.dfa.subsets import Conversion, determinize
from regkern_core.errors import InputError, quoted

FARTHEST = 1e9  # The largest coordinate, in pixels.


class State(NamedTuple):
    """A circle. Its centre is in pixels, with y growing downwards. `label` is a remark on it, as in JFLAP."""

    name: str
    accepting: bool = False
    x: float | None = None
    y: float | None = None
    label: str = ""


class Arrow(NamedTuple):
    """`source` and `target` are places in the drawing's list of states. The label is as it was typed."""

    source: int
    target: int
    label: str = ""


@dataclass(frozen=True, init=False)
class Drawing:
    """States and arrows, which may be half-finished, partial or nondeterministic.

    `alphabet` declares symbols, whether or not an arrow uses them.

    >>> ends_in_1 = Drawing([State("p"), State("q", True)], 0, [Arrow(0, 0, "0,1"), Arrow(0, 1, "1")])
    >>> dfa, added_sink, determinized = ends_in_1.to_dfa()
    >>> dfa.accepts("01"), added_sink, determinized
    (True, False, True)
    """

    states: tuple[State, ...]
    start: int | None
    arrows: tuple[Arrow, ...]
    alphabet: Alphabet

    def __init__(
        self,
        states: Iterable[State] = (),
        start: int | None = None,
        arrows: Iterable[Arrow] = (),
        alphabet: Iterable[str] = (),
    ) -> None:
        object.__setattr__(self, "states", tuple(states))
        object.__setattr__(self, "start", start)
        object.__setattr__(self, "arrows", tuple(arrows))
        object.__setattr__(self, "alphabet", as_alphabet(alphabet))
        for name, accepting, x, y, remark in self.states:
            if not isinstance(name, str) or not isinstance(accepting, bool):
                raise InputError(f"The state {quoted(name)} needs text as its name, and true or false for accepting.")
            if not isinstance(remark, str):
                raise InputError(f"The state {quoted(name)} needs text as its label, not {quoted(remark)}.")
            if (x, y) != (None, None) and not (_is_coordinate(x) and _is_coordinate(y)):
                raise InputError(f"The state {quoted(name)} needs two ordinary numbers as its x and y, or neither.")
        if start is not None:
            self._check_place(start, "The start")
        for source, target, label in self.arrows:
            self._check_place(source, "An arrow")
            self._check_place(target, "An arrow")
            if not isinstance(label, str):
                raise InputError(f'A label must be text, such as "0", not {quoted(label)}.')

    def _check_place(self, place: object, user: str) -> None:
        if type(place) is not int or not 0 <= place < len(self.states):
            raise InputError(
                f"{user} refers to state {quoted(place)}, which does not exist: "
                f"there are {len(self.states):,} states, numbered from 0."
            )

    @classmethod
    def from_dfa(cls, dfa: DFA) -> Drawing:
        """States q0, q1, … with no positions yet, and one arrow for each pair that is joined."""
        written = [write_symbol(symbol) for symbol in dfa.alphabet]
        joined: dict[tuple[int, int], list[str]] = {}
        for source, row in enumerate(dfa.transitions.tolist()):
            for text, target in zip(written, row, strict=True):
                joined.setdefault((source, target), []).append(text)
        states = [State(f"q{state}", accepting) for state, accepting in enumerate(dfa.accepting.tolist())]
        return cls(states, 0, [Arrow(*ends, ",".join(texts)) for ends, texts in joined.items()], dfa.alphabet)

    @property
    def is_placed(self) -> bool:
        """Whether every state has a position."""
        return all(state.x is not None for state in self.states)

    def read_labels(self, *, limited: bool = False) -> tuple[Alphabet, dict[str, frozenset[str]]]:
        """The whole alphabet, and each label's symbols. The declared order is kept if it lists every symbol."""
        if limited:
            self.check_size()
        named = set(self.alphabet)
        symbols: dict[str, frozenset[str]] = {}
        reading_any = []  # The labels that have Σ.
        size = 0
        split, read = cache(split_item), cache(read_term)
        for label in dict.fromkeys(arrow.label for arrow in self.arrows):
            terms = [term for item in split_label(label) for term in split(item)]
            symbols[label] = frozenset(symbol for term in terms for symbol in read(term))
            named |= symbols[label] - {""}
            size += len(symbols[label])
            if not set(terms).isdisjoint(ANY_SYMBOL):
                reading_any.append(label)
                size += limits.ALPHABET.most
            if limited:  # As we go, since a short range stands for many symbols.
                limits.ALPHABET.check(len(named), "Use fewer symbols.")
                limits.LABEL_TEXT.check(size, "Use fewer ranges.")
        if limited:
            limits.ALPHABET.check(len(named), "Use fewer symbols.")
        if reading_any and not self.alphabet:
            named = self._undeclared_alphabet(named, symbols)
        for label in reading_any:
            symbols[label] |= named
        return self.alphabet if len(named) == len(self.alphabet) else as_alphabet(named), symbols

    def _undeclared_alphabet(self, named: set[str], symbols: dict[str, frozenset[str]]) -> set[str]:
        """What Σ stands for: 0 and 1, or the symbols of a state that lists them all, as a DFA's states do."""
        if named <= {"0", "1"}:
            return {"0", "1"}
        listed_at: dict[int, set[str]] = {}
        for arrow in self.arrows:
            listed_at.setdefault(arrow.source, set()).update(symbols[arrow.label])
        if len(named) > 1 and any(listed >= named for listed in listed_at.values()):
            return named
        raise which_alphabet("Σ", named)

    def check_size(self) -> None:
        """Refuse a drawing past the app's limits on states, arrows and labels."""
        limits.TARGET_STATES.check(len(self.states), "Use a smaller automaton.")
        limits.ARROWS.check(len(self.arrows), "Use a smaller automaton.")
        limits.LABEL_TEXT.check(sum(map(len, {arrow.label for arrow in self.arrows})), "Shorten the labels.")

    def to_dfa(self, *, limited: bool = False) -> Conversion:
        """The drawing's DFA. The subset construction always has a budget; `limited` adds the app's other limits."""
        if self.start is None:
            raise InputError("The automaton has no start state. Mark one state as the start.")
        alphabet, symbols = self.read_labels(limited=limited)
        for source, target, label in self.arrows:
            if not symbols[label]:
                raise InputError(
                    f"The arrow from {quoted(self.states[source].name)} to {quoted(self.states[target].name)} "
                    "has no label. Give it a symbol, or ε for an empty move."
                )
        moves = [(source, symbols[label], target) for source, target, label in self.arrows]
        budget = max(limits.TARGET_STATES.most, len(self.states))
        return determinize(alphabet, moves, self.start, [state.accepting for state in self.states], budget)


def _is_coordinate(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= FARTHEST


def as_drawing(automaton: DFA | Drawing) -> Drawing:
    """A drawing as it is, or a DFA as a drawing."""
    return automaton if isinstance(automaton, Drawing) else Drawing.from_dfa(require_dfa(automaton, "The automaton"))
