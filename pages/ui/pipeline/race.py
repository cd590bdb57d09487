"""The race: several learners on one sample, and the automata that they end with."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from pages.ui.pipeline import runs
from pages.ui.pipeline.entrants import Entrant, entrants, learnable, peer_run
from pages.ui.pipeline.families import target
from pages.ui.pipeline.learner import Learner
from pages.ui.pipeline.recovery import papers_outcome
from pages.ui.settings.values import Settings
from pages.ui.settings.views.compare import ALL_LEARNERS
from regkern_core import DFA, InputError, shortest_difference
from regkern_core.dfa.alphabet import Word
from regkern_core.errors import counted
from regkern_core.experiments.statistics import PairedTest
from regkern_core.learners.evaluation import Evaluation


class Entry(NamedTuple):
    """One entrant's result on this sample."""

    entrant: Entrant
    result: Evaluation
    is_right: np.ndarray  # For each test string.
    seconds: float  # Of processor time, to fit.
    size: str  # How large the model is, in words.
    dfa: DFA | None  # If the learner ends with one automaton.


class Refusal(NamedTuple):
    """An entrant that has no result, and why."""

    entrant: Entrant
    reason: str


def racers(s: Settings) -> list[Entrant]:
    """Who takes part in the race."""
    return [entrant for entrant in entrants().values() if s[ALL_LEARNERS] or not entrant.is_minor]


def quickest_first(s: Settings, field: Iterable[Entrant]) -> list[Entrant]:
    """The order in which to run them, so that the page fills at once."""

    def steps(entrant: Entrant) -> float:
        if entrant.peer:
            return math.inf
        own = entrant.settings(s)
        return runs.cost(own).steps * (1 + runs.generations_bred(own))

    return sorted(field, key=steps)


def _size(run: runs.Run) -> str:
    if run.learner.votes_of == "subsequences":
        return counted(len(run.model.support_), "support string")
    if run.learner.votes_of == "automata":
        return counted(int(np.count_nonzero(run.model.coef_)), "automaton", "automata")
    return ""


def entry(s: Settings, entrant: Entrant) -> Entry | Refusal:
    """Train and test one entrant."""
    try:
        labels = learnable(s).test.labels
        if entrant.peer:
            dfa, result, seconds = peer_run(s, entrant.peer)
            size = f"1 automaton of {counted(dfa.n_states, 'state')}"
            return Entry(entrant, result, (result.test_scores > 0) == labels, seconds, size, dfa)
        own = entrant.settings(s)
        run = runs.run(own)
    except InputError as error:
        return Refusal(entrant, str(error))
    best = run.learner.best_automaton(run.model) if run.learner.best_automaton else None
    return Entry(entrant, run.result, (run.result.test_scores > 0) == labels, run.seconds, _size(run), best)


class Standing(NamedTuple):
    """An entry's place in the race."""

    entry: Entry
    behind: float  # The accuracy that it lacks to share the lead.
    test: PairedTest  # Against the leader. Of several leaders, against the one that it is hardest to tell from.


def standings(outcomes: Iterable[Entry | Refusal]) -> list[Standing]:
    """Those that have a result, best first."""
    entries = [outcome for outcome in outcomes if isinstance(outcome, Entry)]
    entries.sort(key=lambda entry: -entry.result.test.right)
    leaders = [entry for entry in entries if entry.result.test.right == entries[0].result.test.right]
    found = []
    for other in entries:
        tests = [PairedTest.of(leader.is_right, other.is_right) for leader in leaders]
        behind = leaders[0].result.test.value - other.result.test.value
        found.append(Standing(other, behind, max(tests, key=lambda test: test.p_value)))
    return found


class Found(NamedTuple):
    """The automaton that an entrant ends with, or that L* reads out of it."""

    entrant: Entrant
    dfa: DFA  # Minimal.
    by_lstar: bool
    spent_budget: str  # The budget that L* ran out of, if it did.
    is_judged: bool  # Whether there is a known target to hold it against.
    difference: Word | None  # A shortest string that it gets wrong.


def builders() -> list[Entrant]:
    """Whose automata are shown: those that end with one, and those that are a vote of automata."""

    def has_automata(learner: Learner | None) -> bool:
        return learner is None or learner.best_automaton is not None or learner.votes_of == "automata"

    return [entrant for entrant in entrants().values() if has_automata(entrant.learner) and not entrant.is_minor]


def automaton(s: Settings, entrant: Entrant) -> Found | Refusal:
    """The entrant's own automaton if it has one, and otherwise what L* recovers from it."""
    outcome = entry(s, entrant)
    if isinstance(outcome, Refusal):
        return outcome
    dfa = outcome.dfa
    spent_budget = ""
    if dfa is None:
        recovered = papers_outcome(entrant.settings(s))
        dfa = recovered.recovery.dfa
        if not recovered.recovery.converged:
            spent_budget = recovered.budget
    known = target(s).dfa
    return Found(
        entrant,
        dfa.minimize(),
        by_lstar=outcome.dfa is None,
        spent_budget=spent_budget,
        is_judged=known is not None,
        difference=shortest_difference(dfa, known) if known else None,
    )
