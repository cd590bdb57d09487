"""How the searches share the budget."""

from collections import Counter

import pytest

from regkern_core.dfa.families import divisible
from regkern_core.learners.search import team
from regkern_core.learners.search.pool import Pool
from regkern_core.learners.search.tally import Tally
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.sample import draw_sample

TARGET = divisible(3)
SEARCHES = "explore", "explore_reversible", "refine", "breed", "cover", "merge_by_labels", "follow_walks"
TURNS = 2000


@pytest.fixture
def shares(monkeypatch):
    """A function that gives each search's share of the time, when the searches only count their turns."""
    turns = Counter()

    def idle(name):
        while True:
            turns[name] += 1
            yield 1

    for name in SEARCHES:
        monkeypatch.setattr(team, name, lambda *_, name=name: idle(name))

    def measure(n_words, has_clue):
        sample = draw_sample(TARGET, n_words, Distribution(), 0, noise=0.05)
        pool = Pool(Tally.of(sample.words, sample.labels, 10**6))
        if has_clue:
            pool.offer(TARGET.transitions)
        turns.clear()
        list(team.search(pool, TURNS, seed=0))
        return {name: turns[name] / TURNS for name in SEARCHES}

    return measure


def test_exploring_leads_on_a_small_sample_until_there_is_a_clue(shares):
    before, after = shares(300, has_clue=False), shares(300, has_clue=True)
    assert before["explore"] > 0.8 > 0.6 > after["explore"]
    assert after["refine"] > 3 * before["refine"]


def test_the_search_for_counters_loses_no_time_while_exploring_leads(shares):
    assert shares(300, has_clue=False)["explore_reversible"] >= shares(300, has_clue=True)["explore_reversible"]


def test_exploring_does_not_lead_on_a_large_sample(shares):
    assert shares(2000, has_clue=False)["explore"] < 0.5
