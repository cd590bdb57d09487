"""Learn's timeline. Every place on it is the same experiment with one more setting, so it has its own link.

First the learner grows: it draws its automata, is shown its strings, or goes through its stages. That ends at the
*mark*. A learner that can breed then goes on, one generation at a time.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pages.ui.pipeline import runs, subsequence_weights
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.learners import chosen_learner
from pages.ui.pipeline.portrait import portrait
from pages.ui.pipeline.samples import split
from pages.ui.settings.kinds import Number
from pages.ui.settings.learner import DRAWN, GENERATIONS, SHOWN, STAGE, T
from pages.ui.settings.values import Settings
from regkern_core import DFA, limits, shuffle_ideal
from regkern_core.dfa.alphabet import Word
from regkern_core.learners.evaluation import Accuracy
from regkern_core.samples.sample import Sample
from regkern_core.samples.words import accepted

HEAVIEST = 3  # How many voters are shown.
LAST_GENERATION = 40  # Play stops here, or once breeding has settled.
_FEWEST_PLACES = 12
_SHARE_OF_THE_LIMIT = 0.5
_ROUND_NUMBERS = [digit * 10**power for power in range(5) for digit in (1, 2, 3, 5)]


@dataclass(frozen=True)
class Place:
    """A place on the timeline: how many automata, strings, stages or generations, and the settings that lead there."""

    count: int
    settings: Settings


def _counts(first: int, last: int) -> list[int]:
    """Round numbers from `first` up to `last`; at least a dozen, where there are so many."""
    counts = {count for count in _ROUND_NUMBERS if first <= count < last} | {last}
    wanted = min(_FEWEST_PLACES, last - first + 1)
    tries = wanted
    while len(counts) < wanted:
        counts = set(np.geomspace(first, last, tries).round().astype(int).tolist())
        tries += 1
    return sorted(counts)


def _growth(s: Settings) -> tuple[Number[int], list[int]]:
    """The field that moves before the mark, and its values."""
    timeline = chosen_learner(s).timeline
    if timeline == "stages":
        return STAGE, list(range(1, len(runs.stages(s)) + 1))
    if timeline == "automata":
        # With few states, there may be fewer than T automata to draw.
        return DRAWN, _counts(1, min(s[T], len(runs.run(runs.finished(s)).model.automata_)))
    labels = split(s).train.labels
    first_with_both_classes = int(np.argmax(labels != labels[0])) + 1
    return SHOWN, _counts(first_with_both_classes, len(labels))


def _affordable(places: list[Place], asked_for: int) -> list[Place]:
    """Each place is a fit of its own. Together they may cost a part of the limit on one run, cheapest first."""
    steps_left = _SHARE_OF_THE_LIMIT * limits.WORK.most
    kept = []
    for place in places:
        steps_left -= runs.cost(place.settings).steps
        if place.count == asked_for or (steps_left >= 0 and runs.can_afford(place.settings)):
            kept.append(place)
    return kept


def up_to_the_mark(s: Settings) -> list[Place]:
    """The places up to and including the mark. The one that `s` names is among them."""
    field, counts = _growth(s)
    if counts[0] <= s[field] < counts[-1]:
        counts = sorted({*counts, s[field]})
    at_the_mark = runs.finished(s)
    places = [Place(count, at_the_mark.but({field: count})) for count in counts[:-1]]
    if field is not STAGE:  # The stages of a search come with it.
        places = _affordable(places, asked_for=s[field])
    return [*places, Place(counts[-1], at_the_mark)]


def generation(s: Settings, count: int) -> Place:
    return Place(count, runs.finished(s).but({GENERATIONS: count}))


def generations(s: Settings) -> Iterator[Place]:
    """The places after the mark, until breeding has nothing more to gain. Each is bred before the next is named."""
    if not chosen_learner(s).can_breed:
        return
    for count in range(1, max(LAST_GENERATION, s[GENERATIONS]) + 1):
        place = generation(s, count)
        if not runs.can_afford(place.settings):
            return
        yield place
        if runs.run(place.settings).model.settled_ and count >= s[GENERATIONS]:
            return


def position(s: Settings, places: list[Place]) -> int:
    """How far along the timeline `s` is, counting from 0. `places` are those up to the mark."""
    if runs.generations_bred(s):
        return len(places) - 1 + runs.generations_bred(s)
    field, _ = _growth(s)
    if s[field] == 0:
        return len(places) - 1
    return next((index for index, place in enumerate(places) if place.count >= s[field]), len(places) - 1)


class Voter(NamedTuple):
    """One of the heaviest parts of a score: an automaton, and what it adds for each of its two answers."""

    dfa: DFA
    if_accepts: float
    if_rejects: float
    subsequence: Word | None = None  # What the automaton looks for, if it stands for a subsequence.


def match(dfa: DFA, sample: Sample) -> float:
    """How like the labels an automaton's answers are. Both classes count equally, so guessing gets about a half."""
    is_right = accepted(dfa, sample.words) == sample.labels
    return float(np.mean([is_right[sample.labels == label].mean() for label in np.unique(sample.labels)]))


class Moment(NamedTuple):
    """What Learn shows of the classifier at one place."""

    train: Accuracy
    test: Accuracy
    unseen: Accuracy
    majority: Accuracy
    margin: float | None  # There is none if the sample is not separable, or if the learner has no margin.
    misplaced: int  # The training strings that it gets wrong; or, if there are none, those with a score of 0.
    voters: list[Voter]
    n_voters: int | None  # How many there are in all, if they can be counted.
    scores: np.ndarray  # Of the portrait's strings.


def _voters(s: Settings) -> tuple[list[Voter], int | None]:
    run = runs.run(s)
    if run.learner.votes_of == "automata":
        vote = runs.vote(s)
        return [Voter(voter.dfa, voter.weight, -voter.weight) for voter in vote.top(HEAVIEST)], len(vote)
    if run.learner.votes_of == "subsequences":
        alphabet = run.model.alphabet_
        heaviest = subsequence_weights.heaviest(s, HEAVIEST).weights
        return [Voter(shuffle_ideal(word, alphabet), weight, 0.0, word) for word, weight in heaviest], None
    return [], None


@cached(runs.run_inputs)
def moment(s: Settings) -> Moment:
    run = runs.run(s)
    result = run.result
    wrong = result.train.total - result.train.right
    voters, n_voters = _voters(s)
    return Moment(
        train=result.train,
        test=result.test,
        unseen=result.unseen,
        majority=result.majority,
        margin=run.model.margin_ if run.learner.has_margin else None,
        misplaced=wrong or int(np.count_nonzero(result.train_scores == 0)),
        voters=voters,
        n_voters=n_voters,
        scores=run.model.decision_function(portrait(s).words),
    )
