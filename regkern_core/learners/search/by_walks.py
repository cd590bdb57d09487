"""The search that takes the words of one class for random walks on the automaton, as a program's logs are."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np
from scipy.special import entr, gammaln

from regkern_core.learners.search.description import UNKNOWN
from regkern_core.learners.search.merge_evidence import odds_for
from regkern_core.learners.search.pool import Pool
from regkern_core.learners.search.prefix_tree import prefix_tree
from regkern_core.learners.search.red_blue import Plan, merge, with_sink
from regkern_core.learners.search.soft_paths import Paths
from regkern_core.learners.search.steps import Search, counted
from regkern_core.learners.search.tally import Tally
from regkern_core.learners.search.tightness import saving_per_word

PLAN = Plan(breadth=4, blur=0.5, sampled=True)  # The busiest nodes say most, so a few are enough to weigh.
MOST_CUTS = 3  # Mending cuts up to so many transitions at a time.
MENDING_SHARE = 0.025  # Of the whole budget, for mending each automaton.

SAMPLING_SHARE = 0.35  # Of the whole budget, for one run of Gibbs sampling.
SAMPLED_STATES = 48
SAMPLED_SYMBOLS = 6000  # Gibbs sampling reads about so many. Given more, merging alone does well.
NEW_EXIT = 2.0  # The weights of `Paths.sweep`. A new target gets dearer in the course of a run.
NEW_TARGET = 0.5, 0.1
SNAPSHOTS = np.linspace(0.5, 1, 6)  # How far through a run its paths are made into automata.


class _Fit(NamedTuple):
    transitions: np.ndarray
    nats: float  # The cost of the transitions, of the walks, and of the labels that they get wrong.


def may_be_walks(tally: Tally) -> bool:
    """Whether the lengths vary as those of walks do. A walk stops by chance, so their spread is near their mean."""
    return bool(tally.words.lengths.std() > tally.words.lengths.mean() / 2)


def follow_walks(pool: Pool, tally: Tally, budget: float, rng: np.random.Generator) -> Search:
    """Merge by the walks, first from nothing and then from what Gibbs sampling suggests. Give up if that fails."""
    rejected, accepted = (saving_per_word(tally.of_class(label)) for label in (0, 1))
    walks = _Walks(pool, tally, 1 if accepted >= rejected else 0, rng)  # Walks are the more predictable class.
    yield 2000 * min(len(tally.words.codes), 60_000)
    if len(walks.words.codes) == 0:
        return
    fit = yield from walks.complete(None)
    yield from walks.offer(fit)
    if not may_be_walks(tally) and not pool.walks_lead:
        return
    yield from walks.mend(fit, MENDING_SHARE * budget)
    while True:
        words = walks.words[rng.permutation(len(walks.words))]
        paths = Paths(words[: np.searchsorted(words.offsets, SAMPLED_SYMBOLS)], SAMPLED_STATES)
        progress = 0.0
        for snapshot in SNAPSHOTS:
            while progress < snapshot:
                first, last = NEW_TARGET
                steps = paths.sweep(NEW_EXIT, first * (last / first) ** progress, rng)
                progress += steps / (SAMPLING_SHARE * budget)
                yield steps
            fit = yield from walks.complete(paths.settled())
            yield from walks.mend(fit, MENDING_SHARE * budget)
        if not pool.walks_lead:
            return


class _Walks:
    """Fits automata to the words labelled `walkers`."""

    def __init__(self, pool: Pool, tally: Tally, walkers: int, rng: np.random.Generator) -> None:
        self._pool = pool
        self._tally = tally
        self._rng = rng
        self._walkers = walkers
        self._odds = odds_for(tally, walkers=walkers)
        self.words = tally.of_class(walkers)

        # What the same words cost if lengths and symbols are drawn one by one, as often as they are in the sample.
        repeats, lengths = tally.votes[:, walkers], tally.words.lengths
        symbols = np.bincount(tally.words.codes, minlength=tally.n_symbols) + 1
        per_length = np.bincount(lengths, repeats)
        self._plain_nats = repeats.sum() * entr(per_length / max(repeats.sum(), 1)).sum()
        self._plain_nats += np.log1p(per_length).sum() / 2  # For stating how often each length occurs.
        self._plain_nats -= np.repeat(repeats, lengths) @ np.log(symbols / symbols.sum())[tally.words.codes]

    def complete(self, start: np.ndarray | None) -> Generator[int, None, _Fit]:
        """Decide by merging the transitions that `start` leaves UNKNOWN."""
        merged = yield from merge(self._tally, self._odds, PLAN, self._rng, start)
        n = len(merged.transitions)
        targets = (merged.transitions != UNKNOWN).sum() * np.log(n) - gammaln(n)
        errors = self._tally.end_counts(with_sink(merged.transitions)).min(axis=1).sum()
        yield 100_000 + 5 * len(self._tally.words.codes)
        return _Fit(merged.transitions, merged.walk_nats + targets + errors * np.log(len(self._tally)))

    def mend(self, fit: _Fit, steps: float) -> Search:
        """Again and again cut a few transitions and merge anew, keeping the result by Metropolis's rule."""
        rng = self._rng
        while steps > 0:
            start = fit.transitions.copy()
            start.flat[rng.choice(np.flatnonzero(start != UNKNOWN), rng.integers(MOST_CUTS) + 1)] = UNKNOWN
            if rng.random() < 0.5:  # Half of the time, dissolve a whole state too.
                start[start == rng.integers(len(start))] = UNKNOWN
            trial, taken = yield from counted(self.complete(start))
            steps -= taken
            if trial.nats - fit.nats < rng.exponential():
                fit = trial
        yield from self.offer(fit)

    def offer(self, fit: _Fit) -> Search:
        """Offer an automaton both as a model of the walks and as any other."""
        transitions = with_sink(fit.transitions)
        yield self._pool.offer(transitions)
        yield self._pool.offer_walks(transitions, self._walkers, self._plain_nats - fit.nats, self._surprises(fit))

    def _surprises(self, fit: _Fit) -> int:
        """How many walks take a transition, or stop in a state, where no other does.

        Each would have been rejected had it been left out, so this estimates the error (Good and Turing).
        """
        tree = prefix_tree(self._tally, with_sink(fit.transitions))
        return int((tree.traffic[..., self._walkers] == 1).sum())
