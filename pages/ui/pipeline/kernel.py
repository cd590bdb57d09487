"""The numbers of the Kernel page: the kernel of two strings, of a sample, and a vote of three automata."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pages.ui.pipeline import runs
from pages.ui.pipeline.admission import room_for
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.cost import Cost
from pages.ui.pipeline.families import target, target_inputs
from pages.ui.pipeline.learners import feature_seed
from pages.ui.pipeline.typed_pair import Pair, read_pair
from pages.ui.settings.kinds import Field
from pages.ui.settings.language import SEED
from pages.ui.settings.learner import FEATURE_DRAW, LEARNER
from pages.ui.settings.values import Settings
from pages.ui.settings.views.kernel import FIRST_DIVISOR, KERNEL_N, SECOND_DIVISOR, X, Y
from regkern_core import DFA, divisible, exact_kernel, limits, shortest_difference
from regkern_core.dfa.alphabet import Word
from regkern_core.dfa.language import weighted_sum
from regkern_core.dfa.sampling import Automata, random_automata
from regkern_core.experiments import illustrations
from regkern_core.samples.sample import Sample

COUNTED = 400  # Enough to tell like pairs from unlike ones: chance moves the share by about 0.025.
COUNTED_STATES = 4  # Small enough to follow by eye.
_EXAMPLE_SIZES = (3, 4, 2, 1)  # The best to look at first. Many random automata need only one state.

_MOST_ESTIMATED = 20_000
_MOST_ARROWS = 2_560_000  # Of all the automata of an estimate together. Large automata are drawn in smaller numbers.
_ESTIMATE_POINTS = 120
_GRAM_STRINGS = 100
_PLANE_STRINGS = 600


def pair(s: Settings) -> Pair:
    """The two strings of the page."""
    return read_pair(s[X], s[Y])


def pair_inputs(s: Settings) -> list[Field[Any]]:
    """The two strings, and what decides which automata are drawn."""
    return [X, Y, SEED, FEATURE_DRAW]


@cached(lambda s: [X, Y])
def exact(s: Settings, max_states: int) -> float:
    """The share of all automata of at most `max_states` states that accept both strings."""
    x, y, alphabet = pair(s)
    with room_for(Cost(steps=5 * limits.EXACT_KERNEL_STEPS.most)):
        return exact_kernel(x, y, max_states, alphabet, at_most=True)


class Pile(NamedTuple):
    """The random automata that give the same two answers."""

    accepts_x: bool
    accepts_y: bool
    size: int
    example: DFA | None  # One of them, minimised.


def _example(automata: Automata) -> DFA | None:
    """The first of those whose minimal automaton has the best size to look at."""
    if len(automata) == 0:
        return None
    minimal = automata.minimized()
    return minimal[int(np.argmin([_EXAMPLE_SIZES.index(size) for size in minimal.sizes]))]


@cached(pair_inputs)
def piles(s: Settings) -> list[Pile]:
    """Random automata, sorted by whether they accept both strings, only x, only y, or neither. None is left out."""
    x, y, alphabet = pair(s)
    automata = random_automata(COUNTED, COUNTED_STATES, alphabet, feature_seed(s))
    _, of_x = illustrations.ends_and_answers(automata, x)
    _, of_y = illustrations.ends_and_answers(automata, y)
    found = []
    for accepts_x in True, False:
        for accepts_y in True, False:
            members = np.flatnonzero((of_x == accepts_x) & (of_y == accepts_y))
            found.append(Pile(accepts_x, accepts_y, len(members), _example(automata.take(members))))
    return found


@cached(lambda s: [*pair_inputs(s), KERNEL_N])
def estimates(s: Settings) -> pd.DataFrame:
    """The two estimates of `illustrations.running_estimates`, at numbers of automata spaced for a log axis."""
    x, y, alphabet = pair(s)
    arrows = s[KERNEL_N] * len(alphabet)
    count = min(_MOST_ESTIMATED, _MOST_ARROWS // arrows)
    with room_for(Cost(steps=20 * count * arrows, memory=8 * count * arrows)):
        table = illustrations.running_estimates(x, y, random_automata(count, s[KERNEL_N], alphabet, feature_seed(s)))
    counts = np.geomspace(min(5, len(table)), len(table), _ESTIMATE_POINTS).round().astype(int)
    return table.iloc[np.unique(counts) - 1]


def papers_run(s: Settings) -> Settings:
    """The same sample, learned by the paper's vote of random automata, whichever learner is chosen."""
    return runs.finished(s).but({LEARNER: "svm"})


def papers_inputs(s: Settings) -> list[Field[Any]]:
    """The fields that `papers_run` depends on."""
    return [field for field in runs.experiment_inputs(papers_run(s)) if field is not LEARNER]


@cached(runs.run_inputs)
def gram(s: Settings) -> tuple[Sample, np.ndarray]:
    """Some training strings, sorted by class, and the share of the run's automata that accept each two of them."""
    sample = illustrations.by_class(runs.data(s).train, _GRAM_STRINGS)
    features = runs.run(s).model.features_
    with room_for(Cost(steps=len(sample.words.codes) * len(features.automata_))):
        bits = features.bits(sample.words)
        return sample, bits.gram().astype(float) / bits.width


@cached(runs.run_inputs)
def plane(s: Settings) -> tuple[Sample, np.ndarray, np.ndarray]:
    """Some training strings, and their places across the run's hyperplane and along it."""
    sample = runs.data(s).train[:_PLANE_STRINGS]
    model = runs.run(s).model
    steps = (len(sample.words.codes) + len(sample) ** 2 / 64) * len(model.coef_)
    with room_for(Cost(steps, memory=len(sample) * (len(model.coef_) + 32 * len(sample)))):
        return sample, *illustrations.flatten(model, sample.words)


@cached(target_inputs)
def perfect_scores(s: Settings) -> list[illustrations.PerfectScore]:
    """A few strings under a vote that describes the target exactly."""
    return illustrations.perfect_scores(target(s).need())


class Voter(NamedTuple):
    """The automaton of the multiples of `divisor` in binary, with its weight."""

    divisor: int
    weight: int
    dfa: DFA


class Sum(NamedTuple):
    """A vote that accepts the multiples of both a and b."""

    voters: list[Voter]
    dfa: DFA  # The minimal automaton of the strings that score above 0.
    difference: Word | None  # The shortest string on which that differs from the multiples of a·b.


@cached(lambda s: [FIRST_DIVISOR, SECOND_DIVISOR])
def sum_of_languages(s: Settings) -> Sum:
    """Multiples of a, plus multiples of b, minus every string."""
    a = s[FIRST_DIVISOR]
    b = s[SECOND_DIVISOR]
    voters = [Voter(divisor, weight, divisible(divisor)) for divisor, weight in [(a, 1), (b, 1), (1, -1)]]
    total = weighted_sum([voter.dfa for voter in voters], [voter.weight for voter in voters])
    return Sum(voters, total, shortest_difference(total, divisible(a * b)))
