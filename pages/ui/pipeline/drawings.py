"""Making drawings ready for the editor."""

import cmath
from dataclasses import replace
from itertools import count

import numpy as np

from pages.ui.pipeline.cache import remember
from pages.ui.pipeline.cost import Cost
from regkern_core import DFA
from regkern_core.formats import Drawing, Reading, placed

# To read or make an arrow of a drawing, which is several Python objects.
_STEPS_PER_ARROW = 5000
_BYTES_PER_ARROW = 400

_STEP = 110  # Pixels from an added state to the one before it, and at least to any other.
_DIRECTIONS = [cmath.rect(1, eighth * cmath.pi / 4) for eighth in range(8)]
_MOST_FITTED_IN = 50  # With more added states than this, the whole drawing is laid out afresh.


def drawing_cost(n_arrows: int) -> Cost:
    """What it takes to make or read a drawing of this size."""
    return Cost(_STEPS_PER_ARROW * n_arrows, _BYTES_PER_ARROW * n_arrows)


def count_arrows(dfa: DFA) -> int:
    """How many arrows its drawing would have: one from each state to each different successor."""
    successors = np.sort(dfa.transitions, axis=1)
    return dfa.n_states + int(np.count_nonzero(np.diff(successors, axis=1)))


def laid_out(dfa: DFA) -> Drawing:
    """`dfa` as a drawing, with a place for every state."""
    return remember((laid_out, dfa), lambda: placed(dfa), drawing_cost(count_arrows(dfa)))


def _free_place(origin: complex, goal: complex, taken: list[complex]) -> complex:
    """A place with room for a state: as near to `origin` as there is one, and on the side of `goal`."""
    for steps in count(1):
        ring = [origin + steps * _STEP * direction for direction in _DIRECTIONS]
        free = [place for place in ring if all(abs(place - other) > _STEP - 1 for other in taken)]
        if free:
            break
    return min(free, key=lambda place: abs(place - goal))


def _with_added_states_fitted_in(drawing: Drawing) -> Drawing:
    """Place the states that spell out a label such as 01, each with one arrow in and one out. The others stay put."""
    states = list(drawing.states)
    places = {index: complex(state.x, state.y or 0) for index, state in enumerate(states) if state.x is not None}
    if not places or len(states) - len(places) > _MOST_FITTED_IN:
        return placed(drawing)
    successor = {arrow.source: arrow.target for arrow in drawing.arrows}
    for source, added, _ in drawing.arrows:  # They are listed in order along each chain.
        if added not in places:
            end = added
            while end not in places:
                end = successor[end]
            place = _free_place(places[source], places[end], list(places.values()))
            places[added] = place
            states[added] = states[added]._replace(x=round(place.real), y=round(place.imag))
    return replace(drawing, states=tuple(states))


def answered(drawing: Drawing, reading: Reading) -> Drawing:
    """The drawing once a question about its labels is answered with `reading`."""
    mended = reading.answer.get("drawing") or replace(drawing, **reading.answer)
    return _with_added_states_fitted_in(mended) if drawing.is_placed else placed(mended)
