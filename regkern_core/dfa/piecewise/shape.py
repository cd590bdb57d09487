"""The shape of a minimal DFA: whether its language is piecewise testable, and the traits that may make it hard."""

from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from regkern_core.dfa.alphabet import Word, spell
from regkern_core.dfa.automaton import DFA, require_dfa
from regkern_core.dfa.language import sinks
from regkern_core.jit import jit


class Cycle(NamedTuple):
    """Reading `word` goes round `states`, which are not all one state."""

    states: list[int]
    word: Word


class Fork(NamedTuple):
    """From `state`, the two `symbols` lead apart for good: to two `ends` that neither symbol leaves."""

    state: int
    symbols: tuple[str, str]
    ends: tuple[int, int]


def _backward_order(dfa: DFA) -> list[int]:
    """The states, each after its successors. Raises `CycleError` for any cycle but a self-loop."""
    successors = {state: set(row) - {state} for state, row in enumerate(dfa.transitions.tolist())}
    return list(TopologicalSorter(successors).static_order())


def piecewise_obstacle(dfa: DFA) -> Cycle | Fork | None:
    """Why the language of `dfa` is not piecewise testable; or `None` if it is.

    A language is piecewise testable if it is decided by which of finitely many subsequences a word contains. That is
    so exactly when its minimal DFA has no `Cycle` and no `Fork`. The states named are those of `dfa.minimize()`.

    >>> from regkern_core import count_ones
    >>> piecewise_obstacle(count_ones(2))
    Cycle(states=[0, 1], word='11')
    """
    dfa = require_dfa(dfa, "The automaton").minimize()
    try:
        order = _backward_order(dfa)
    except CycleError as error:
        states = error.args[1][::-1]  # The error lists the cycle backward, with its first state at both ends.
        codes = [dfa.transitions[p].tolist().index(q) for p, q in pairwise(states)]
        return Cycle(states[:-1], spell(codes, dfa.alphabet))
    state, a, b, end_by_a, end_by_b = _find_fork(dfa.transitions, np.array(order))
    if state < 0:
        return None
    return Fork(state, (dfa.alphabet[a], dfa.alphabet[b]), (end_by_a, end_by_b))


@jit
def _find_fork(transitions: np.ndarray, backward_order: np.ndarray) -> tuple[int, int, int, int, int]:
    """A state, two symbols, and the two ends to which they lead. The state is −1 if there is no fork."""
    rests = np.empty(len(backward_order), np.int64)  # Where each state comes to rest, reading a and b over and over.
    for b in range(transitions.shape[1]):
        for a in range(b):
            for state in backward_order:
                by_a = transitions[state, a]
                by_b = transitions[state, b]
                if by_a != state and by_b != state and rests[by_a] != rests[by_b]:
                    return state, a, b, rests[by_a], rests[by_b]
                if by_a != state:
                    rests[state] = rests[by_a]
                elif by_b != state:
                    rests[state] = rests[by_b]
                else:
                    rests[state] = state
    return -1, 0, 0, 0, 0


class Structure(NamedTuple):
    """The traits that Chaudhary's report suspects of making a language hard."""

    self_loops: int  # Outside the sink.
    accepting_sink: bool
    depth: int  # The longest path, not counting loops.
    finite: bool


def structure(dfa: DFA) -> Structure:
    """Describe the minimal DFA of a piecewise-testable language."""
    rows = dfa.transitions.tolist()
    depth: dict[int, int] = {}
    for state in _backward_order(dfa):
        depth[state] = max((depth[successor] + 1 for successor in rows[state] if successor != state), default=0)
    is_loop = dfa.transitions == np.arange(dfa.n_states)[:, None]
    is_sink = sinks(dfa)
    self_loops = int(is_loop[~is_sink].sum())
    accepting_sink = bool(dfa.accepting[is_sink].any())
    return Structure(self_loops, accepting_sink, depth[0], finite=not self_loops and not accepting_sink)
