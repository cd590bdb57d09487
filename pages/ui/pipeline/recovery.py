"""From a classifier back to an automaton."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pages.ui.pipeline import runs
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.families import target, target_inputs
from pages.ui.pipeline.samples import distribution, sample_seed
from pages.ui.settings.kinds import Field
from pages.ui.settings.sample import is_generated, is_random
from pages.ui.settings.values import Settings
from pages.ui.settings.views.recover import TEACHER
from regkern_core import Distribution, limits, recover, shortest_difference
from regkern_core.dfa.alphabet import Word
from regkern_core.recovery.lstar import Recovery, lstar
from regkern_core.recovery.teachers import TargetTeacher
from regkern_core.samples.sample import distribution_for_test
from regkern_core.samples.words import Words
from regkern_core.streams import derive

FRESH_STRINGS = 1000


class Outcome(NamedTuple):
    recovery: Recovery
    budget: str
    difference: Word | None  # From the target, if one is known: `None` means equivalent.


def recovery_inputs(s: Settings) -> list[Field[Any]]:
    return [TEACHER, *(target_inputs(s) if s[TEACHER] == "target" else runs.run_inputs(s))]


def _fresh_words(s: Settings, draw: int) -> Words:
    """New strings like the training ones."""
    words = runs.data(s).train.words
    if is_random(s):
        source = distribution(s)
    elif is_generated(s):  # The sample has every short string, so only longer ones are new.
        source = distribution_for_test(distribution(s), longer=False)
    else:  # A file's own distribution is unknown, so only its mean length is kept.
        source = Distribution("poisson", float(words.lengths.mean()))
    return source.draw(words.alphabet, FRESH_STRINGS, derive(sample_seed(s), "fresh", draw))


@cached(recovery_inputs)
def outcome(s: Settings) -> Outcome:
    """L*, with room for twice the target's states, and for as many queries as a fiftieth of the work limit buys."""
    known = target(s).dfa
    states = min(max(32, 2 * known.n_states if known else 64), limits.RECOVERED_STATES.most)
    queries = limits.QUERIES.most
    if s[TEACHER] == "target":
        recovery = lstar(TargetTeacher(target(s).need()), states, queries)
    else:
        model = runs.run(s).model
        queries = int(np.clip(round(limits.WORK.most / 50 / (runs.cost(s).per_word + 1), -3), 1000, queries))
        fresh = partial(_fresh_words, s) if s[TEACHER] == "fresh" else None
        recovery = recover(model, runs.data(s).train.words, fresh=fresh, max_states=states, max_queries=queries)
    difference = shortest_difference(recovery.dfa, known) if known else None
    return Outcome(recovery, f"{states} states and {queries:,} membership queries", difference)


def papers_outcome(s: Settings) -> Outcome:
    """L* on the classifier and its sample, as the paper runs it, whatever was chosen on the Recover page."""
    return outcome(s.without([TEACHER]))
