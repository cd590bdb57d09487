"""The names that a person gave their states, carried over to the minimal DFA."""

from regkern_core import DFA
from regkern_core.dfa.labels import printable
from regkern_core.dfa.subsets import Conversion
from regkern_core.formats import Drawing

_MOST_JOINED = 3  # Names of merged states that are spelt out.


def _minimal_state_of(dfa: DFA, minimal: DFA) -> dict[int, int]:
    """For each state of `dfa` that can be reached, the state of `minimal` that it became."""
    became = {0: 0}
    queue = [0]
    for state in queue:
        row = dfa.transitions[state].tolist()
        minimal_row = minimal.transitions[became[state]].tolist()
        for successor, minimal_successor in zip(row, minimal_row, strict=True):
            if successor not in became:
                became[successor] = minimal_successor
                queue.append(successor)
    return became


def _joined(names: list[str]) -> str:
    if not names:
        return "sink"  # Only the missing arrows lead here.
    if len(names) > _MOST_JOINED:
        return f"{names[0]},…"
    return ",".join(names)


def minimal_state_names(drawing: Drawing, conversion: Conversion, minimal: DFA) -> tuple[str, ...]:
    """A name for each state of `minimal`; or none, if the drawing's names would not tell them apart.

    States that were merged share their names, as in "p,q". Names that look like symbols get a q in front.
    """
    if conversion.determinized or drawing.start is None:
        return ()
    # A conversion keeps a deterministic drawing's states in order, but puts the start first and any sink last.
    own = [printable(state.name.strip()) for state in drawing.states]
    own.insert(0, own.pop(drawing.start))
    if not all(own):
        return ()
    if any(name.isdigit() or name in minimal.alphabet for name in own):
        own = [f"q{name}" for name in own]

    members: list[list[str]] = [[] for _ in range(minimal.n_states)]
    for state, minimal_state in sorted(_minimal_state_of(conversion.dfa, minimal).items()):
        if state < len(own):
            members[minimal_state].append(own[state])
    names = tuple(map(_joined, members))
    return names if len(set(names)) == len(names) else ()
