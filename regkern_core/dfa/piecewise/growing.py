"""Drawing a random piecewise-testable language.

Its minimal DFA must have no cycle but self-loops, and no fork: see `shape.py`. Nearly every random DFA has both, so
one is grown instead, backward from its sink. States are numbered in the order in which they are made.

- No cycle can arise, because each arrow of a new state is a self-loop or leads to an older state.
- No fork can arise, because an arrow may only lead where it agrees with the new state's other arrows.
- The DFA stays minimal, because a new state that behaves like an older one is thrown away.

The first state that reaches as many states as are wanted becomes the start.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from regkern_core.dfa.alphabet import as_alphabet
from regkern_core.dfa.automaton import DFA
from regkern_core.errors import InputError, whole_number
from regkern_core.progress import checkpoint
from regkern_core.streams import RandomState, stream

# Each language has its own chance that an arrow is a self-loop, drawn from this range. A draw below 0 counts as 0, so
# a quarter of the languages loop only where they must. Hardness is studied against this, so it should vary widely.
_LOOP_CHANCES = (-0.2, 0.6)
# An arrow leads to the newest state that it may with this chance; failing that, to the next newest with this chance;
# and so on. Newer states reach more, so the DFA grows deep in few tries.
_NEWEST_CHANCE = 0.35


class _State(NamedTuple):
    accepts: bool
    arrows: list[int]  # The state that each symbol leads to.
    reaches: frozenset[int]  # Every state that some word leads to, itself included.
    rests: np.ndarray  # rests[a, b] is the state in which it comes to rest, if symbols a and b are read over and over.


def random_piecewise(n_states: int, alphabet: Iterable[str] = "ab", random_state: RandomState = None) -> DFA:
    """A random piecewise-testable language over `alphabet`, whose minimal DFA has exactly `n_states` states.

    `random_state` is the seed. Not all such languages are equally likely: they are drawn so that their depth and their
    number of self-loops vary widely.

    >>> from regkern_core import piecewise_obstacle
    >>> language = random_piecewise(7, "ab", random_state=0)
    >>> language.n_states, piecewise_obstacle(language)
    (7, None)
    """
    n_states = whole_number(n_states, "The number of states")
    symbols = as_alphabet(alphabet)
    if not symbols:
        raise InputError("A random language needs at least one symbol.")
    rng = stream(random_state, "pt")
    loop_chance = max(0.0, rng.uniform(*_LOOP_CHANCES))

    sink = _draw_state_that_loops(0, len(symbols), rng)
    states = [sink]
    while len(states[-1].reaches) < n_states:
        checkpoint()
        candidate = _draw_state(states, loop_chance, rng)
        # One that reaches only itself would be a second sink.
        if 1 < len(candidate.reaches) <= n_states and not _has_twin(candidate, states):
            states.append(candidate)

    # A DFA starts in state 0, so number the states from the newest. Minimising drops those that it cannot reach.
    newest = len(states) - 1
    table = [[newest - successor for successor in state.arrows] for state in reversed(states)]
    return DFA(symbols, table, [state.accepts for state in reversed(states)]).minimize()


def _draw_state_that_loops(number: int, n_symbols: int, rng: np.random.Generator) -> _State:
    """A state whose every arrow is a self-loop. A coin says whether it accepts."""
    return _State(
        accepts=bool(rng.random() < 0.5),
        arrows=[number] * n_symbols,
        reaches=frozenset([number]),
        rests=np.full((n_symbols, n_symbols), number),
    )


def _draw_state(older: list[_State], loop_chance: float, rng: np.random.Generator) -> _State:
    """Begin with self-loops, and point some of them at `older` states."""
    number = len(older)
    n_symbols = len(older[0].arrows)
    accepts, arrows, reaches, rests = _draw_state_that_loops(number, n_symbols, rng)
    leaving: list[int] = []  # The symbols whose arrows already lead away.
    for a in rng.permutation(n_symbols).tolist():
        if rng.random() < loop_chance:
            continue
        # If b leaves too, then reading a and b over and over must end in one state, whichever is read first.
        allowed = [q for q in range(number) if all(older[q].rests[a, b] == rests[a, b] for b in leaving)]
        if not allowed:
            continue
        steps_back = min(rng.geometric(_NEWEST_CHANCE), len(allowed))
        arrows[a] = allowed[-steps_back]
        leaving.append(a)
        successor = older[arrows[a]]
        reaches |= successor.reaches
        rests[a, :] = successor.rests[a]
        rests[:, a] = successor.rests[a]
    return _State(accepts, arrows, reaches, rests)


def _has_twin(candidate: _State, older: list[_State]) -> bool:
    """Whether an older state accepts the same words: it has the same arrows, with its own loops for the candidate's."""
    number = len(older)
    for q, state in enumerate(older):
        arrows_as_q = [q if successor == number else successor for successor in candidate.arrows]
        if state.accepts == candidate.accepts and state.arrows == arrows_as_q:
            return True
    return False
