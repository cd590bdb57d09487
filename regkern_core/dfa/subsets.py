"""From any finite automaton to a complete DFA, by the subset construction where it is needed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from regkern_core import limits
from regkern_core.dfa.alphabet import Alphabet
from regkern_core.dfa.automaton import DFA
from regkern_core.errors import InputError

# A source, the symbols that lead on from it ("" is the empty move), and a target.
Move = tuple[int, frozenset[str], int]

# Few subsets can still be slow if each is huge, so the states visited are counted too.
STEPS_PER_STATE = 600


class Conversion(NamedTuple):
    """A DFA, and what it took to get one."""

    dfa: DFA
    added_sink: bool
    determinized: bool

    @property
    def notes(self) -> list[str]:
        """What was done, in sentences."""
        notes = []
        if self.determinized:
            notes.append(f"The automaton is nondeterministic, so it was determinised, to {self.dfa.n_states:,} states.")
        if self.added_sink:
            notes.append("Missing arrows lead to a rejecting sink.")
        return notes


def determinize(
    alphabet: Alphabet,
    moves: Sequence[Move],
    start: int,
    accepting: Sequence[bool],
    max_states: int = limits.TARGET_STATES.most,
) -> Conversion:
    """The DFA of an automaton. One that is deterministic keeps its states, in order but for the start."""
    return _complete(alphabet, moves, start, accepting) or _subsets(alphabet, moves, start, accepting, max_states)


def _complete(alphabet: Alphabet, moves: Sequence[Move], start: int, accepting: Sequence[bool]) -> Conversion | None:
    """The automaton with a sink for its missing arrows, or None if it is nondeterministic."""
    sink = len(accepting)
    order = [start, *(state for state in range(sink) if state != start)]
    number = {state: place for place, state in enumerate(order)}
    rows: list[dict[str, int]] = [{} for _ in order]
    for source, symbols, target in dict.fromkeys(moves):
        row = rows[number[source]]
        successor = number[target]
        for symbol in symbols:
            if not symbol or row.setdefault(symbol, successor) != successor:
                return None
    partial = any(len(row) < len(alphabet) for row in rows)
    accepts = [accepting[state] for state in order]
    if partial:
        rows.append({})
        accepts.append(False)
    table = [[row.get(symbol, sink) for symbol in alphabet] for row in rows]
    return Conversion(DFA(alphabet, table, accepts), added_sink=partial, determinized=False)


def _subsets(
    alphabet: Alphabet, moves: Sequence[Move], start: int, accepting: Sequence[bool], max_states: int
) -> Conversion:
    """The subset construction: each state of the DFA is a set of states that the automaton could be in."""
    free: list[list[int]] = [[] for _ in accepting]  # For each state, where its empty moves lead.
    reading: list[list[tuple[frozenset[str], int]]] = [[] for _ in accepting]
    for source, symbols, target in moves:
        if "" in symbols:
            free[source].append(target)
        if symbols != {""}:
            reading[source].append((symbols, target))
    steps_left = STEPS_PER_STATE * max_states
    found_sink = False

    def spend(steps: int) -> None:
        nonlocal steps_left
        steps_left -= steps
        if steps_left < 0:
            raise InputError(
                f"Determinising this takes more work than is allowed for the limit of {max_states:,} states. "
                "Choose a simpler language."
            )

    @cache
    def closure(states: frozenset[int]) -> frozenset[int]:
        """What empty moves reach, less the states that only pass on to others."""
        nonlocal found_sink
        seen = set(states)
        queue = list(states)
        steps = 0
        for state in queue:
            for target in free[state]:
                steps += 1
                if target not in seen:
                    seen.add(target)
                    queue.append(target)
        spend(steps + len(queue))
        kept = frozenset(state for state in queue if reading[state] or accepting[state])
        found_sink |= not kept
        return kept

    @cache
    def successors(subset: frozenset[int]) -> list[frozenset[int]]:
        """The subset that each symbol of the alphabet leads to."""
        by_label: dict[frozenset[str], list[int]] = defaultdict(list)
        for state in subset:
            for symbols, target in reading[state]:
                by_label[symbols].append(target)
        spend(sum(len(targets) + len(symbols) * (1 + len(targets) // 4) for symbols, targets in by_label.items()))
        by_symbol: dict[str, list[int]] = defaultdict(list)
        for symbols, targets in by_label.items():
            for symbol in symbols:
                by_symbol[symbol] += targets
        return [closure(frozenset(by_symbol.get(symbol, ()))) for symbol in alphabet]

    def accepts(subset: Iterable[int]) -> bool:
        return any(accepting[state] for state in subset)

    first = closure(frozenset([start]))
    dfa = DFA.explore(alphabet, first, lambda subset, code: successors(subset)[code], accepts, max_states)
    return Conversion(dfa, added_sink=found_sink, determinized=True)
