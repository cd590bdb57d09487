"""The search that merges states whose words agree on their labels. It does best on large samples."""

from itertools import cycle

import numpy as np

from regkern_core.learners.search.by_annealing import polish, reanneal
from regkern_core.learners.search.merge_evidence import odds_for
from regkern_core.learners.search.moves import REDIRECT
from regkern_core.learners.search.pool import Pool
from regkern_core.learners.search.red_blue import Plan, merge, with_sink
from regkern_core.learners.search.steps import Search
from regkern_core.learners.search.tally import Tally

_TREE_CELLS = 3_000_000  # Nodes times symbols. A larger prefix tree would take too long to build.
_MOST_SYMBOLS = 500_000  # Counting repeats. The tables of odds are as long as this.
_BREADTHS = 8, 32  # After the first run, each weighs a random number of blue nodes in this range.
_REPAIR_STEPS = 300  # Of annealing, for each word and state.


def tree_sample(tally: Tally) -> Tally:
    """As much of the sample as keeps a prefix tree quick to build, in proportion if words repeat very often."""
    tally = tally.shortest(area=_TREE_CELLS / (tally.n_symbols + 4))  # A node has 4 cells' worth of other data.
    symbols = tally.votes.sum(axis=1) @ tally.words.lengths
    return Tally(tally.words, np.ceil(tally.votes / (1 + symbols // _MOST_SYMBOLS)).astype(np.int64))


def merge_by_labels(pool: Pool, tally: Tally, noises: list[float], max_reds: int, rng: np.random.Generator) -> Search:
    """Merge under each of `noises` in turn, greedily at first and then with luck, for ever.

    One early wrong merge spoils many later ones, but annealing can often repair that.
    """
    odds = {noise: odds_for(tally, noise) for noise in noises}
    record: dict[float, float] = {}
    for turn, noise in enumerate(cycle(noises)):
        plan = Plan(max_reds=max_reds)
        if turn == 1 and not noise:
            plan = Plan()  # Once with room for a target larger than annealing can find.
        elif noise in record:
            plan = plan._replace(breadth=int(rng.integers(*_BREADTHS, endpoint=True)), blur=1.0)
        merged = yield from merge(tally, odds[noise], plan, rng)
        transitions = with_sink(merged.transitions)
        if len(merged.transitions) > max_reds:
            yield pool.offer(transitions)
        elif merged.evidence > record.get(noise, -np.inf):
            record[noise] = merged.evidence
            yield pool.offer(transitions)
            n = len(transitions)
            steps = _REPAIR_STEPS * len(pool.tally) * n
            transitions = yield from reanneal(pool, pool.tally, transitions, n, steps, 1.0, REDIRECT, rng)
            yield from polish(pool, transitions, steps / 2, rng)
