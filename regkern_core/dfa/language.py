"""Exact questions about the languages of automata."""

from collections import deque
from collections.abc import Callable, Sequence

import numpy as np

from regkern_core import limits
from regkern_core.dfa.alphabet import Word, spell
from regkern_core.dfa.automaton import DFA, require_dfa

# A word as (the trail so far, the last symbol's index), so that a search does not copy words.
Trail = tuple


def _follow(trail: Trail, dfa: DFA) -> Word:
    """The word that a trail stands for."""
    codes = []
    while trail:
        trail, code = trail
        codes.append(code)
    return spell(reversed(codes), dfa.alphabet)


def _aligned(automata: Sequence[DFA]) -> list[DFA]:
    """The automata over one alphabet: the symbols of them all."""
    alphabet = tuple(dict.fromkeys(symbol for dfa in automata for symbol in dfa.alphabet))
    return [dfa if dfa.alphabet == alphabet else dfa.over(alphabet) for dfa in automata]


def product(
    automata: Sequence[DFA], rule: Callable[[list[bool]], bool], max_states: int = limits.TARGET_STATES.most
) -> DFA:
    """The minimal DFA that accepts a word when `rule` holds of the automata's answers (Theorem 17)."""
    automata = _aligned(automata)
    tables = [dfa.transitions.tolist() for dfa in automata]
    return DFA.explore(
        automata[0].alphabet,
        (0,) * len(automata),
        lambda states, code: tuple(table[state][code] for table, state in zip(tables, states, strict=True)),
        lambda states: rule([bool(a.accepting[state]) for a, state in zip(automata, states, strict=True)]),
        max_states,
    ).minimize()


def weighted_sum(automata: Sequence[DFA], weights: Sequence[float]) -> DFA:
    """The minimal DFA of a vote: the words on which the weights of the accepting automata add up to more than 0."""
    return product(automata, lambda answers: np.dot(weights, answers) > 0)


def shortest_difference(first: DFA, second: DFA) -> Word | None:
    """A shortest word that just one of the automata `first` and `second` accepts, or `None` if there is none.

    The empty string is a possible answer, so test the result with `is None`.

    >>> from regkern_core import divisible
    >>> shortest_difference(divisible(2), divisible(4))
    '10'
    """
    first, second = _aligned([require_dfa(first, "The first automaton"), require_dfa(second, "The second automaton")])
    # This is Hopcroft and Karp's test, breadth first. The states of both automata are numbered in one list, and those
    # that must be equivalent are put in one group, under a leader. Each pair that is visited has joined two groups.
    rows = first.transitions.tolist() + (second.transitions + first.n_states).tolist()
    accepting = first.accepting.tolist() + second.accepting.tolist()
    leader = list(range(len(rows)))

    def find(state: int) -> int:
        while leader[state] != state:
            leader[state] = leader[leader[state]]
            state = leader[state]
        return state

    queue: deque[tuple[int, int, Trail]] = deque([(0, first.n_states, ())])
    leader[0] = first.n_states
    while queue:
        p, q, trail = queue.popleft()
        if accepting[p] != accepting[q]:
            return _follow(trail, first)
        for code, (p_next, q_next) in enumerate(zip(rows[p], rows[q], strict=True)):
            if find(p_next) != find(q_next):
                leader[find(p_next)] = find(q_next)
                queue.append((p_next, q_next, (trail, code)))
    return None


def shortest_words(dfa: DFA, accepted: bool, count: int) -> list[Word]:
    """The first `count` words that are accepted (or rejected), shortest first; fewer if there are no more."""
    # Only the first `count` words to reach a state can begin one of the first `count` answers.
    rows = dfa.transitions.tolist()
    wanted = (dfa.accepting == accepted).tolist()
    visits = [1] + [0] * (dfa.n_states - 1)
    queue: deque[tuple[int, Trail]] = deque([(0, ())])
    found: list[Word] = []
    while queue and len(found) < count:
        state, trail = queue.popleft()
        if wanted[state]:
            found.append(_follow(trail, dfa))
        for code, successor in enumerate(rows[state]):
            if visits[successor] < count:
                visits[successor] += 1
                queue.append((successor, (trail, code)))
    return found


def sinks(dfa: DFA) -> np.ndarray:
    """Which states no symbol leaves."""
    return (dfa.transitions == np.arange(dfa.n_states)[:, None]).all(axis=1)
