"""When a run falls short, try the settings next to it, and keep those that really help."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pages.ui.pipeline import runs
from pages.ui.pipeline.families import target
from pages.ui.pipeline.learners import chosen_learner, learner_controls
from pages.ui.pipeline.recovery import papers_outcome
from pages.ui.settings.kinds import Number
from pages.ui.settings.learner import CAP, GENERATIONS, SOFT, C, N, T
from pages.ui.settings.sample import LENGTH, NOISE, M, is_generated, is_random
from pages.ui.settings.values import Changes, Settings
from regkern_core import InputError

GOOD_ENOUGH = 0.99
_MOST_STEPS = 1.5e9  # For one neighbour, with all its generations. Nobody asked for it, so it has to be quick.
_ERRORS_LEFT = 0.7  # A cure leaves at most this share of the mistakes,
_LEAST_GAIN = 0.01  # and gains more than a different draw might.
_GENERATIONS_TRIED = 8
_LONG = 12  # Random automata forget the start of strings longer than this.


class Cure(NamedTuple):
    label: str
    changes: Changes
    accuracy: float
    recovers_target: bool = False  # Only looked into when accuracy was not what was lacking.


def _stop_from(field: Number[int], least: int) -> int:
    """The first stop of the field's slider from `least` on, or else its last."""
    return next((stop for stop in field.stops if stop >= least), field.most)


def _more_strings(s: Settings) -> Iterator[tuple[str, Changes]]:
    if is_random(s) and s[M] < M.most:
        more = _stop_from(M, 3 * s[M])
        yield f"Show it {more:,} strings", {M: more}


def _shorter_strings(s: Settings, length: int) -> Iterator[tuple[str, Changes]]:
    if is_random(s) and s[LENGTH] > length:
        yield f"Use strings of about {length} symbols", {LENGTH: length}


def _neighbours(s: Settings) -> Iterator[tuple[str, Changes]]:
    """Each change that might help, in words and as settings."""
    controls = learner_controls(s)
    is_bred = runs.generations_bred(s) > 0
    if chosen_learner(s).can_breed and not is_bred:
        yield f"Breed for {_GENERATIONS_TRIED} generations", {GENERATIONS: _GENERATIONS_TRIED}
    yield from _more_strings(s)
    if T in controls and not is_bred:
        more = _stop_from(T, max(3 * s[T], T.default))
        yield f"Draw {more:,} automata", {T: more}
    if N in controls:
        # Breeding needs room for the target. Among random automata, small ones resemble it more often.
        size = min(2 * s[N], N.most) if is_bred or s[N] <= 3 else max(3, s[N] // 3)
        yield f"Use automata of {size} states", {N: size}
    if is_random(s) and s[LENGTH] > _LONG:
        yield from _shorter_strings(s, 5)
    if SOFT in controls and not s[SOFT] and (not is_generated(s) or s[NOISE] > 0):
        yield "Let it miss some labels", {SOFT: True, C: 1.0 if is_bred else 10.0}
    if CAP in controls and s[CAP]:
        yield "Allow subsequences of any length", {CAP: 0}


def _tried(s: Settings, neighbours: Iterable[tuple[str, Changes]]) -> Iterator[tuple[Cure, Settings]]:
    for label, changes in neighbours:
        there = s.but(changes)
        try:
            if there != s and runs.total_cost(there).steps <= _MOST_STEPS:
                yield Cure(label, changes, runs.run(there).result.test.value), there
        except InputError:  # Such as a sample that now has one class.
            continue


def cures(s: Settings) -> list[Cure]:
    """The one or two changes that help most, best first. There are none if nothing is wrong, or nothing helps."""
    now = runs.run(s).result.test.value
    if now < GOOD_ENOUGH:
        needed = max(1 - _ERRORS_LEFT * (1 - now), now + _LEAST_GAIN)
        helpful = [cure for cure, _ in _tried(s, _neighbours(s)) if cure.accuracy >= needed]
        return sorted(helpful, key=lambda cure: -cure.accuracy)[:2]
    if target(s).dfa is None or papers_outcome(s).difference is None:
        return []
    # The score is good, and yet L* did not find the target. Rare strings are what is missing.
    neighbours = [*_more_strings(s), *_shorter_strings(s, 4)]
    return [
        cure._replace(recovers_target=True)
        for cure, there in _tried(s, neighbours)
        if papers_outcome(there).difference is None
    ]
