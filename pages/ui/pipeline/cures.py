"""When a run falls short, try the settings next to it, and keep those that really help."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from pages.ui.pipeline import runs
from pages.ui.pipeline.families import target
from pages.ui.pipeline.learners import chosen_learner, learner_controls
from pages.ui.pipeline.recovery import papers_outcome
from pages.ui.pipeline.timeline import LAST_GENERATION
from pages.ui.settings.kinds import Number
from pages.ui.settings.learner import CAP, GENERATIONS, SOFT, C, N, T
from pages.ui.settings.sample import LENGTH, NOISE, M, is_generated, is_random
from pages.ui.settings.values import Changes, Settings
from regkern_core import InputError

GOOD_ENOUGH = 0.99
_MOST_STEPS = 2.5e9  # For one neighbour, with all its generations. Nobody asked for it, so it has to be quick.
_ERRORS_LEFT = 0.7  # A cure leaves at most this share of the mistakes,
_LEAST_GAIN = 0.01  # and gains more than a different draw might.
_GENERATIONS_TRIED = 16
_LONG = 12  # Random automata forget the start of strings longer than this.


class Cure(NamedTuple):
    label: str
    changes: Changes
    accuracy: float
    recovers_target: bool = False  # Only looked into when accuracy was not what was lacking.


def _stop_from(field: Number[int], least: int) -> int:
    """The first stop of the field's slider from `least` on, or else its last."""
    return next((stop for stop in field.stops if stop >= least), field.most)


def _is_quick(s: Settings) -> bool:
    return runs.total_cost(s).steps <= _MOST_STEPS


def _more_breeding(s: Settings) -> Iterator[tuple[str, Changes]]:
    """Breeding on until the score is good, or for as long as is quick."""
    if not chosen_learner(s).can_breed:
        return
    reached = s[GENERATIONS]
    last = min(reached + _GENERATIONS_TRIED, LAST_GENERATION)
    while reached < last and _is_quick(s.but({GENERATIONS: reached + 1})):
        reached += 1
        if runs.run(s.but({GENERATIONS: reached})).result.test.value >= GOOD_ENOUGH:
            break
    yield f"Breed up to generation {reached}", {GENERATIONS: reached}


def _more_strings(s: Settings) -> Iterator[tuple[str, Changes]]:
    if is_random(s) and s[M] < M.most:
        more = _stop_from(M, 3 * s[M])
        yield f"Show it {more:,} strings", {M: more}


def _shorter_strings(s: Settings, length: int) -> Iterator[tuple[str, Changes]]:
    if is_random(s) and s[LENGTH] > length:
        yield f"Use strings of about {length} symbols", {LENGTH: length}


def _neighbours(s: Settings) -> Iterator[tuple[str, Changes]]:
    """Each change that might help, in words and as settings. Those that answer a plain cause come first."""
    controls = learner_controls(s)
    is_bred = runs.generations_bred(s) > 0
    if CAP in controls and s[CAP]:
        yield "Allow subsequences of any length", {CAP: 0}
    if is_random(s) and s[LENGTH] > _LONG:
        yield from _shorter_strings(s, 5)
    if T in controls and s[T] < T.default:
        yield f"Draw {T.default:,} automata", {T: T.default}
    yield from _more_breeding(s)
    if SOFT in controls and not s[SOFT] and (not is_generated(s) or s[NOISE] > 0):
        yield "Let it miss some labels", {SOFT: True, C: 1.0 if is_bred else C.default}
    yield from _more_strings(s)
    if N in controls:
        # Breeding needs room for the target. Among random automata, small ones resemble it more often.
        size = min(2 * s[N], N.most) if is_bred or s[N] <= 3 else max(3, s[N] // 3)
        yield f"Use automata of {size} states", {N: size}
    if T in controls and s[T] >= T.default and not is_bred:
        more = _stop_from(T, 3 * s[T])
        yield f"Draw {more:,} automata", {T: more}


def _tried(s: Settings, neighbours: Iterable[tuple[str, Changes]]) -> Iterator[tuple[Cure, Settings]]:
    for label, changes in neighbours:
        there = s.but(changes)
        try:
            if there != s and _is_quick(there):
                yield Cure(label, changes, runs.run(there).result.test.value), there
        except InputError:  # Such as a sample that now has one class.
            continue


def cures(s: Settings) -> list[Cure]:
    """The first one or two changes that help, best first. There are none if nothing is wrong, or nothing helps."""
    now = runs.run(s).result.test.value
    if now < GOOD_ENOUGH:
        needed = max(1 - _ERRORS_LEFT * (1 - now), now + _LEAST_GAIN)
        helpful = (cure for cure, _ in _tried(s, _neighbours(s)) if cure.accuracy >= needed)
        return sorted(islice(helpful, 2), key=lambda cure: -cure.accuracy)
    if target(s).dfa is None or papers_outcome(s).difference is None:
        return []
    # The score is good, and yet L* did not find the target. Rare strings are what is missing.
    neighbours = [*_more_strings(s), *_shorter_strings(s, 4)]
    return [
        cure._replace(recovers_target=True)
        for cure, there in _tried(s, neighbours)
        if papers_outcome(there).difference is None
    ]
