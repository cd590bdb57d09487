"""The best automata found so far, ranked by the length of their description of the sample."""

from typing import NamedTuple

import numpy as np

from regkern_core.dfa.automaton import DFA
from regkern_core.learners.search.description import label_nats, log_tables, shape_nats, verdict_nats
from regkern_core.learners.search.tally import Tally
from regkern_core.learners.search.tightness import TINY, length_shares, may_be_even, state_shares, tightness_nats
from regkern_core.samples.words import accepted

KEPT = 60  # Of each kind. All may vote. On random targets 60 voters err less than 30, and 100 no less than 60.
_BEYOND_CHANCE = 5  # In nats. Random labels are compressed by so much less than once in a hundred times.


class Candidate(NamedTuple):
    """An automaton, with the parts of its description in nats."""

    dfa: DFA
    table: float  # The cost of its transitions,
    labels: float  # and of the labels given those.
    saved: float  # What it saves on the words, by explaining how they were drawn.
    errors: int  # Beyond those that conflicting labels force.
    verdicts: bytes  # On the training words.

    @property
    def nats(self) -> float:
        """The length of the whole description."""
        return self.table + self.labels - self.saved


class Pool:
    """`candidates` is never empty. It and `walk_models` have the shortest description first."""

    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.logs = log_tables(int(tally.votes.sum()), tally.n_symbols)
        self.even = may_be_even(tally)
        self.candidates: list[Candidate] = []
        self.walk_models: list[Candidate] = []
        self.walkers = 1  # The label of the walks.
        self.offer(np.zeros((1, tally.n_symbols), int))
        self.guessing = self.best.nats  # What the labels cost if the words are no help.

    @property
    def walks_lead(self) -> bool:
        """Whether a model of walks describes the sample best, and can be expected to predict labels best too.

        Without the second test, any pattern in the words would count, even one that has no bearing on labels.
        """
        if not self.walk_models:
            return False
        walks, other = self.walk_models[0], self.candidates[0]
        return walks.nats < other.nats and walks.labels < other.table + other.labels

    @property
    def best(self) -> Candidate:
        """The automaton that explains the sample best."""
        return self.walk_models[0] if self.walks_lead else self.candidates[0]

    def offer(self, transitions: np.ndarray) -> int:
        """Label and minimise an automaton, keep it if it is among the best, and return the steps that took.

        Every state must be reachable. It takes the majority label of the words that end in it.
        """
        counts = self.tally.end_counts(transitions)
        accepting = counts[:, 1] > counts[:, 0]
        # The states in which no word ends may go to either side. They go where that saves more.
        options = [accepting, accepting | ~counts.any(axis=1)]
        savings = self._savings(transitions, counts, options)
        chosen = int(np.argmax(savings))
        dfa = DFA(self.tally.words.alphabet, transitions, options[chosen])
        self._keep(self._describe(dfa)._replace(saved=savings[chosen]))
        return self._offer_steps(transitions)

    def offer_at(self, dfa: DFA, price: float) -> int:
        """`offer` for a minimal automaton whose transitions and verdicts cost `price` in some other code."""
        counts = self.tally.end_counts(dfa.transitions)
        sides = self.tally.side_counts(accepted(dfa, self.tally.words))
        [saved] = self._savings(dfa.transitions, counts, [dfa.accepting])
        self._keep(self._describe(dfa)._replace(table=price, labels=label_nats(sides, self.logs), saved=saved))
        return self._offer_steps(dfa.transitions)

    def offer_walks(self, transitions: np.ndarray, walkers: int, saved: float, surprises: int) -> int:
        """Keep a model of the words labelled `walkers`, which describes them in `saved` fewer nats, table included.

        `surprises` is the number of labels that it would get wrong on a fresh sample of the same size.
        """
        counts = self.tally.end_counts(transitions)
        walked = counts[:, walkers] > counts[:, 1 - walkers]
        model = self._describe(DFA(self.tally.words.alphabet, transitions, walked if walkers else ~walked))
        total = int(self.tally.votes.sum())
        if self.even:  # The other words then come from a smaller set too.
            others = state_shares(transitions, length_shares(self.tally))[~walked].sum()
            saved -= counts[~walked, 1 - walkers].sum() * np.log(others + TINY)
        errors = min(model.errors + surprises, total // 2)
        labels = label_nats(np.array([[errors, total - errors]]), self.logs)
        # Its whole description is that of guessing less `saved`. Here that is split up to show what labels cost.
        model = model._replace(table=0.0, labels=labels, saved=saved + labels - self.guessing, errors=errors)
        self.walk_models = _ranked([*self.walk_models, model])[:KEPT]
        self.walkers = walkers
        return self._offer_steps(transitions)

    def explained(self) -> bool:
        """Whether the best automaton fits every label, and is too short to have done so by chance."""
        return self.best.errors == 0 and self.best.nats < self.guessing - _BEYOND_CHANCE

    def _savings(self, transitions: np.ndarray, counts: np.ndarray, options: list[np.ndarray]) -> list[float]:
        """What tightness saves under each choice of accepting states."""
        if not self.even:
            return [0.0] * len(options)
        shares = state_shares(transitions, length_shares(self.tally))
        savings = []
        for accepting in options:
            sides = np.array([counts[~accepting].sum(axis=0), counts[accepting].sum(axis=0)])
            savings.append(tightness_nats(sides, np.bincount(accepting, shares, 2), self.logs))
        return savings

    def _keep(self, candidate: Candidate) -> None:
        """Automata that agree on all the training words count as one, the one with the shortest description."""
        distinct: dict[bytes, Candidate] = {}
        for each in _ranked([*self.candidates, candidate]):
            distinct.setdefault(each.verdicts, each)
        self.candidates = list(distinct.values())[:KEPT]

    def _describe(self, dfa: DFA) -> Candidate:
        dfa = dfa.minimize()
        verdicts = accepted(dfa, self.tally.words)
        votes = self.tally.votes
        wrong = votes[verdicts, 0].sum() + votes[~verdicts, 1].sum()
        counts = self.tally.end_counts(dfa.transitions)
        return Candidate(
            dfa,
            table=shape_nats(dfa.transitions, self.logs),
            labels=min(label_nats(counts, self.logs), verdict_nats(counts, self.logs)),
            saved=0.0,
            errors=int(wrong - votes.min(axis=1).sum()),
            verdicts=verdicts.tobytes(),
        )

    def _offer_steps(self, transitions: np.ndarray) -> int:
        return 600_000 + 15 * len(self.tally.words.codes) + 150 * len(self.tally) + 100 * transitions.size


def _ranked(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: candidate.nats)
