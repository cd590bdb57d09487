"""Training and testing: from a sample to a classifier, at any place on its timeline."""

import copy
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from pages.ui.pipeline.admission import room_for
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.cost import Cost, sample_cost
from pages.ui.pipeline.learner import Learner
from pages.ui.pipeline.learners import chosen_learner, learner_controls, place_controls
from pages.ui.pipeline.samples import sample_inputs, split
from pages.ui.settings.kinds import Field
from pages.ui.settings.learner import DRAWN, FEATURE_DRAW, GENERATIONS, PLACE, SHOWN, STAGE, T
from pages.ui.settings.values import Settings
from regkern_core import InputError
from regkern_core.learners.evaluation import Evaluation, evaluate
from regkern_core.learners.voters import PooledVote
from regkern_core.samples.sample import Split

_FITS_PER_GENERATION = 3  # Breeding a generation runs the parents and the children before it fits.


def experiment_inputs(s: Settings) -> list[Field[Any]]:
    """The fields that fix the whole timeline: the target, the sample and the learner."""
    fields = [*sample_inputs(s), *learner_controls(s)]
    if chosen_learner(s).is_random:
        fields.append(FEATURE_DRAW)
    return list(dict.fromkeys(fields))


def run_inputs(s: Settings) -> list[Field[Any]]:
    """Every field that the trained classifier depends on: the experiment, and the place on its timeline."""
    return [*experiment_inputs(s), *place_controls(s)]


def finished(s: Settings) -> Settings:
    """The same experiment, at the place where the learner has finished and has not bred."""
    return s.worked_out(_without_place)


def _without_place(s: Settings) -> Settings:
    return s.without(PLACE)


class Run(NamedTuple):
    """A trained classifier, and how it did."""

    learner: Learner
    model: Any
    result: Evaluation
    seconds: float  # Of processor time, to fit.


def generations_bred(s: Settings) -> int:
    return s[GENERATIONS] if chosen_learner(s).can_breed else 0


def _cost_of_first_strings(s: Settings, count: int) -> Cost:
    whole = split(s)
    return sample_cost(count + len(whole.test), whole.train.words.offsets[count] + len(whole.test.words.codes))


@cached(sample_inputs, cost=_cost_of_first_strings)
def _first_strings(s: Settings, count: int) -> Split:
    first = Split(split(s).train[:count], split(s).test)
    _ = first.pooled  # Worked out now, it is part of what the cache weighs.
    return first


def data(s: Settings) -> Split:
    """The strings that the learner has been shown by this place on its timeline, and the test strings."""
    if SHOWN in place_controls(s) and 0 < s[SHOWN] < len(split(s).train):
        return _first_strings(s, s[SHOWN])
    return split(s)


def _drawn_so_far(s: Settings) -> Settings:
    if DRAWN in place_controls(s) and 0 < s[DRAWN] < s[T]:
        return s.but({T: s[DRAWN]})
    return s


def unfitted(s: Settings) -> Any:
    """The estimator that, fitted on `data(s).train`, is the classifier at this place."""
    model = chosen_learner(s).build(_drawn_so_far(s))
    if generations_bred(s):
        model.set_params(generations=generations_bred(s))
    return model


def cost(s: Settings) -> Cost:
    """The cost of one fit."""
    return chosen_learner(s).cost(_drawn_so_far(s), data(s))


def total_cost(s: Settings) -> Cost:
    """The cost of the first fit and of every generation after it."""
    one_fit = cost(s)
    return one_fit._replace(steps=one_fit.steps * (1 + _FITS_PER_GENERATION * generations_bred(s)))


def can_afford(s: Settings) -> bool:
    try:
        total_cost(s).check("")
    except InputError:
        return False
    return True


def _timed(s: Settings, fit: Callable[[], Any], seconds_before: float = 0) -> Run:
    learner = chosen_learner(s)
    estimate = cost(s)
    estimate.check(learner.advice)
    with room_for(estimate):
        start = time.thread_time()
        model = fit()
        seconds = time.thread_time() - start
        return Run(learner, model, evaluate(model, data(s)), seconds_before + seconds)


class Stage(NamedTuple):
    """How a search stood after a share of its budget."""

    share: float
    run: Run


@cached(experiment_inputs)
def stages(s: Settings, *, watch: Callable[[list[Stage]], None] | None = None) -> list[Stage]:
    """Train a learner that works in stages, and judge it after each. `watch` sees them as they come."""
    learner = chosen_learner(s)
    sample = split(s)
    estimate = learner.cost(s, sample)
    estimate.check(learner.advice)
    model = learner.build(s)
    found: list[Stage] = []
    seconds = 0.0
    with room_for(estimate):
        start = time.thread_time()
        for share in model.staged_fit(sample.train.words, sample.train.labels):
            seconds += time.thread_time() - start
            found.append(Stage(share, Run(learner, copy.copy(model), evaluate(model, sample), seconds)))
            if watch:
                watch(list(found))
            start = time.thread_time()
    return found


@cached(run_inputs)
def run(s: Settings) -> Run:
    """Train and test."""
    if chosen_learner(s).timeline == "stages":
        return stages(s)[: s[STAGE] or None][-1].run
    train = data(s).train
    if generation := generations_bred(s):
        total_cost(s).check(f"Breed for fewer generations. {chosen_learner(s).advice}")
        parent = run(s.but({GENERATIONS: generation - 1, DRAWN: 0}))
        return _timed(s, lambda: parent.model.next_generation(train.words, train.labels), parent.seconds)
    return _timed(s, lambda: unfitted(s).fit(train.words, train.labels))


def uses_every_automaton(s: Settings) -> bool:
    """Whether there were fewer automata of the chosen size than the learner was asked to draw."""
    return chosen_learner(s).timeline == "automata" and len(run(s).model.automata_) < _drawn_so_far(s)[T]


@cached(run_inputs)
def vote(s: Settings) -> PooledVote:
    """The automata of a learner that has some, pooled by language and heaviest first. Any intercept is left out."""
    model = run(s).model
    return PooledVote.of(model.automata_, model.coef_)
