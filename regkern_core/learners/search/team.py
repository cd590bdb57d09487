"""How the searches share one budget.

No search is best on every sample, so they all run, taking turns of a few milliseconds. When one way of
explaining the words starts to pay, the search that follows it up gets most of the time. On a small sample,
exploring gets it until then, since the others have nothing to build on.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from regkern_core.learners.search.by_annealing import explore, explore_reversible, refine
from regkern_core.learners.search.by_breeding import breed
from regkern_core.learners.search.by_covering import cover
from regkern_core.learners.search.by_merging import merge_by_labels, tree_sample
from regkern_core.learners.search.by_walks import follow_walks, may_be_walks
from regkern_core.learners.search.pool import Pool
from regkern_core.learners.search.steps import Search
from regkern_core.progress import checkpoint
from regkern_core.streams import stream

# Shares of the time. Only their proportions matter.
SHARES = {
    "exploring": 1.0,
    "reversible": 0.08,
    "refining": 0.3,
    "breeding": 0.15,
    "covering": 0.05,
    "merging": 0.6,
    "walks": 2.0,
}
LEADING_SHARE = 5.0  # For a search that the best automaton so far suggests will pay.
REVERSIBLE_LEADING_SHARE = 0.4  # A counter gives no clue until it is found, so this search keeps up with exploring.
TIGHT_NATS = 100  # A saving on the words that is worth following up.
UNDERFIT = 0.01  # With a larger share of errors than this, the best automaton may lack a whole pattern.
EXPLORED_SIZES = {1.0: 0.3, 0.8: 0.4, 0.5: 0.22, 0.25: 0.08}  # Fractions of the largest size, with their shares.
LEADING_SIZE = 0.8  # The one that may lead. A smaller table has no room to spare, and a larger one fits by chance.
SMALL_SAMPLE = 600  # Words. Among more, merging and breeding can find a first clue too, so exploring never leads.
NO_CLUE = 0.75  # A description that costs more than this share of what guessing does may be a chance fit.
FEW_SYMBOLS = 4  # Over more, a table with no pattern to it is hard to learn, so exploring gets less time.
DENSE_SAMPLE = 1800  # Merging needs words that overlap. With fewer words than this, its share shrinks in proportion,
LEAST_MERGING = 1 / 6  # down to this part of it.
NOISES = [0.05, 0.02, 0.12]  # The shares of wrong labels that merging allows for, in turn.
AFFORDABLE = 0.55  # A table that costs more than this share of what the labels do fits them by chance.
MOST_ANNEALED = 80  # States. Annealing from nothing finds no larger target.

# Once the sample is explained, the search goes on for a while in case of a better explanation.
PATIENCE = 1.5  # It takes so many times the steps that the best one took, and then a share of the budget:
LEAST_WAIT = 0.02  # at least this,
TIGHT_WAIT = 0.2  # or this if tightness pays, since labels that all fit leave room for a tighter language.
_IMPROVEMENT = 0.5  # In nats. A smaller gain does not restart the wait.


class _Member(NamedTuple):
    search: Search
    share: float
    leads: Callable[[], bool] = lambda: False
    leading_share: float = LEADING_SHARE


def search(pool: Pool, budget: float, seed: int) -> Iterator[int]:
    """Fill the pool, yielding the steps taken so far, until `budget` is spent or the sample is explained."""
    team = [member for member in _team(pool, budget, seed) if member.share]
    used = np.zeros(len(team))  # Each search's steps over its share. The one furthest behind goes next.
    taken = recorded_at = 0
    record = pool.best.nats
    while taken < budget:
        checkpoint()
        behind = int(used.argmin())
        member = team[behind]
        steps = next(member.search, None)
        if steps is None:
            used[behind] = np.inf
            continue
        used[behind] += steps / (member.leading_share if member.leads() else member.share)
        taken += steps
        yield taken
        if pool.best.nats < record - _IMPROVEMENT:
            record = pool.best.nats
            recorded_at = taken
        if pool.explained() and taken > PATIENCE * recorded_at + _wait(pool) * budget:
            return


def _wait(pool: Pool) -> float:
    """The less an explanation compresses the labels, the longer a better one is worth waiting for."""
    unexplained = max(pool.best.nats, 0) / pool.guessing
    return max(unexplained**2, TIGHT_WAIT if _tightness_leads(pool) else LEAST_WAIT)


def _tightness_leads(pool: Pool) -> bool:
    return not pool.walks_lead and pool.best.saved > TIGHT_NATS


def _has_no_clue(pool: Pool) -> bool:
    """Whether the sample is one for annealing from nothing, and no automaton says much about it yet."""
    small = len(pool.tally) <= SMALL_SAMPLE and pool.tally.n_symbols <= FEW_SYMBOLS
    return small and pool.best.nats > NO_CLUE * pool.guessing


def _underfits(pool: Pool) -> bool:
    return pool.best.errors > UNDERFIT * pool.tally.votes.sum()


def _team(pool: Pool, budget: float, seed: int) -> Iterator[_Member]:
    k = max(pool.tally.n_symbols, 1)
    n = _largest_size(pool)
    for_trees = tree_sample(pool.tally)
    merging = SHARES["merging"] * np.clip(len(for_trees) / DENSE_SAMPLE, LEAST_MERGING, 1)
    max_reds = n * 5 // 4  # Room for the spare states that wrong merges leave.
    yield _Member(merge_by_labels(pool, for_trees, [0.0], max_reds, stream(seed, "exact")), merging / 2)
    yield _Member(merge_by_labels(pool, for_trees, NOISES, max_reds, stream(seed, "noisy")), merging / 2)
    walks = follow_walks(pool, for_trees, budget, stream(seed, "walks"))
    yield _Member(walks, SHARES["walks"] if may_be_walks(for_trees) else merging, lambda: pool.walks_lead)
    yield _Member(breed(pool, stream(seed, "breed")), SHARES["breeding"], lambda: _tightness_leads(pool))
    covering = cover(pool, stream(seed, "cover"))
    yield _Member(covering, SHARES["covering"], lambda: _tightness_leads(pool) and _underfits(pool))
    yield _Member(refine(pool, stream(seed, "refine")), SHARES["refining"])
    reversible = explore_reversible(pool, stream(seed, "reversible"))
    yield _Member(reversible, SHARES["reversible"], lambda: _has_no_clue(pool), REVERSIBLE_LEADING_SHARE)

    exploring = SHARES["exploring"] * min(1, FEW_SYMBOLS / k)
    for place, (fraction, share) in enumerate(EXPLORED_SIZES.items()):
        size = max(3, round(n * fraction))
        explorer = explore(pool, size, stream(seed, "explore", place))
        if fraction == LEADING_SIZE:
            yield _Member(explorer, exploring * share, lambda: _has_no_clue(pool))
        else:
            yield _Member(explorer, exploring * share)


def _largest_size(pool: Pool) -> int:
    """The most states worth annealing, and at least 4."""
    n = np.arange(4, MOST_ANNEALED + 1)
    table_nats = n * (pool.tally.n_symbols - 1) * np.log(n) + n
    return int(n[table_nats < AFFORDABLE * pool.guessing].max(initial=4))
