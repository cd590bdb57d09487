"""From a classifier back to an automaton."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pages.ui.pipeline import runs
from pages.ui.pipeline.admission import room_for
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.cost import Cost
from pages.ui.pipeline.families import target, target_inputs
from pages.ui.pipeline.samples import distribution, sample_seed
from pages.ui.settings.kinds import Field
from pages.ui.settings.sample import is_generated, is_random
from pages.ui.settings.values import Settings
from pages.ui.settings.views.recover import HYPOTHESIS, METHOD, STEP, TEACHER
from regkern_core import DFA, Distribution, SearchedDFAClassifier, limits, recover, shortest_difference
from regkern_core.dfa.alphabet import Word
from regkern_core.recovery.lstar import lstar
from regkern_core.recovery.result import Hypothesis, Recovery
from regkern_core.recovery.teachers import TargetTeacher
from regkern_core.samples.sample import distribution_for_test
from regkern_core.samples.words import Words
from regkern_core.streams import derive

FRESH_STRINGS = 1000

_FEWEST_STATES = 32
_FEWEST_QUERIES = 1000
_STEPS_FOR_QUERIES = limits.WORK.most / 50  # Half a second, since Learn runs L* unasked.
_BYTES_PER_QUERY = 200  # For a word of about 15 symbols, and its answer.
_SEARCH_EFFORT = 0.5  # The search seldom stops early on a classifier's answers, and a class is waiting.
_STEPS_PER_EFFORT = 3e9
_BYTES_PER_SYMBOL = 40


class Outcome(NamedTuple):
    """A recovery, its budget in words, and how its automaton compares with the target."""

    recovery: Recovery
    budget: str
    difference: Word | None  # From the target, if one is known: `None` means equivalent.


def asks_classifier(s: Settings) -> bool:
    """Whether the answers come from the classifier. If not, they come from the target itself."""
    return s[METHOD] == "search" or s[TEACHER] != "target"


def recovery_inputs(s: Settings) -> list[Field[Any]]:
    """Every field that the recovery depends on."""
    source = runs.run_inputs(s) if asks_classifier(s) else target_inputs(s)
    return [*s.in_play([METHOD, TEACHER]), *source]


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


def _most_states(known: DFA | None) -> int:
    """L*'s budget of states: twice the target's, but enough to show what happens when it goes astray."""
    wanted = max(_FEWEST_STATES, 2 * known.n_states) if known else 2 * _FEWEST_STATES
    return min(wanted, limits.RECOVERED_STATES.most)


def _most_queries(s: Settings) -> int:
    """L*'s budget of queries: fewer for a classifier that takes longer to answer."""
    affordable = round(_STEPS_FOR_QUERIES / (runs.cost(s).per_word + 1), -3)
    return int(np.clip(affordable, _FEWEST_QUERIES, limits.QUERIES.most))


def _largest_table(states: int, words: Words) -> float:
    """About the most cells that L*'s table can get. Each state may cost a column, and a counterexample's prefixes."""
    prefixes = states * (words.lengths.mean() + 1)
    return float(prefixes * (len(words.alphabet) + 1) * states)


def _by_lstar(s: Settings) -> tuple[Recovery, str]:
    states = _most_states(target(s).dfa)
    if s[TEACHER] == "target":
        queries = limits.QUERIES.most
        recovery = lstar(TargetTeacher(target(s).need()), states, queries)
    else:
        model = runs.run(s).model
        words = runs.data(s).train.words
        queries = _most_queries(s)
        fresh = partial(_fresh_words, s) if s[TEACHER] == "fresh" else None
        memory = _BYTES_PER_QUERY * min(queries, _largest_table(states, words))
        with room_for(Cost(_STEPS_FOR_QUERIES, memory)):
            recovery = recover(model, words, fresh=fresh, max_states=states, max_queries=queries)
    return recovery, f"{states} states and {queries:,} membership queries"


def _by_search(s: Settings) -> tuple[Recovery, str]:
    """The search reads the answers on fresh strings. Those on the training strings would only repeat the labels."""
    model = runs.run(s).model
    train = runs.data(s).train
    answering = Cost(FRESH_STRINGS * runs.cost(s).per_word)
    symbols = FRESH_STRINGS * len(train.words.codes) / len(train)
    cost = answering.plus(Cost(_SEARCH_EFFORT * _STEPS_PER_EFFORT, memory=_BYTES_PER_SYMBOL * symbols))
    cost.check("Use shorter strings, or L*.")
    search = SearchedDFAClassifier(_SEARCH_EFFORT, random_state=derive(sample_seed(s), "recovery"))
    with room_for(cost):
        return recover(model, _fresh_words(s, 0), learner=search), f"effort {_SEARCH_EFFORT:g}"


@cached(recovery_inputs)
def outcome(s: Settings) -> Outcome:
    """Recover an automaton by the chosen method."""
    recovery, budget = _by_search(s) if s[METHOD] == "search" else _by_lstar(s)
    return Outcome(recovery, budget, _difference(s, recovery.dfa))


def _difference(s: Settings, dfa: DFA) -> Word | None:
    known = target(s).dfa
    return shortest_difference(dfa, known) if known else None


def papers_outcome(s: Settings) -> Outcome:
    """L* on the classifier and its sample, as the paper runs it, whatever was chosen on the Recover page."""
    return outcome(s.without([METHOD, TEACHER]))


def step_number(s: Settings) -> int:
    """The step of L* that is shown, counted from 1."""
    return min(s[STEP], len(outcome(s).recovery.steps))


def is_finished(s: Settings) -> bool:
    """Whether the result is shown: at the last step of L*, and at once for the search."""
    return s[METHOD] == "search" or s[STEP] >= len(outcome(s).recovery.steps)


class Choice(NamedTuple):
    """The hypothesis that is shown as the result."""

    number: int  # Counted from 1.
    hypothesis: Hypothesis
    difference: Word | None  # As in `Outcome`.


def chosen(s: Settings) -> Choice:
    """The hypothesis that the visitor chose, or else the method's own result."""
    recovery = outcome(s).recovery
    number = s[HYPOTHESIS]
    if not asks_classifier(s) or not 1 <= number <= len(recovery.hypotheses):
        number = recovery.hypotheses.index(recovery.chosen) + 1
    hypothesis = recovery.hypotheses[number - 1]
    return Choice(number, hypothesis, _difference(s, hypothesis.dfa))


@cached(recovery_inputs)
def right_hypothesis(s: Settings) -> int | None:
    """The number of the first hypothesis that is equivalent to the target, if there is one."""
    if target(s).dfa is None:
        return None
    numbered = enumerate(outcome(s).recovery.hypotheses, 1)
    return next((number for number, hypothesis in numbered if _difference(s, hypothesis.dfa) is None), None)
