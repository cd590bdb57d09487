"""The cache, the queues, and the checkpoints that let work be abandoned."""

import threading

import numpy as np
import pytest
from cachetools import LRUCache

from pages.ui.figures import diagrams
from pages.ui.figures.wording import percent
from pages.ui.pipeline import cache, links, runs
from pages.ui.pipeline.learners import LEARNERS
from pages.ui.pipeline.samples import split
from pages.ui.server.work import Queue
from regkern_core import divisible, random_dfa
from regkern_core.progress import watching


class Left(Exception):
    pass


def leave():
    raise Left


def test_the_cache_is_bounded_in_bytes(monkeypatch):
    monkeypatch.setattr(cache, "_entries", LRUCache(10**6, getsizeof=lambda entry: entry[0]))
    for key in range(50):
        cache.remember(key, lambda: {"nested": [np.zeros(10**4)]})
    assert len(cache.remember("too large to keep", lambda: np.zeros(10**6))) == 10**6
    assert 8 <= len(cache._entries) <= 12


@pytest.mark.parametrize("learner", [key for key in LEARNERS if key != "majority"])
def test_abandoned_work_stops_and_leaves_nothing_behind(learner):
    s = links.from_query({"learner": learner, "seed": "4242", "m": "50", "effort": "0.05"})[0]
    split(s)
    with watching(leave), pytest.raises(Left):
        runs.run(s)
    assert runs.run(s).result.train.total == 50


def test_a_queue_serves_in_order_and_survives_those_who_leave():
    queue, served, waiting = Queue(), [], threading.Event()
    queue.enter("first", leave)
    with pytest.raises(Left):
        queue.enter("impatient", leave)
    queue.leave("impatient")
    thread = threading.Thread(target=lambda: (queue.enter("second", waiting.set), served.append("second")))
    thread.start()
    assert waiting.wait(10) and served == []
    queue.leave("first")
    thread.join(10)
    assert served == ["second"]


@pytest.mark.parametrize("dfa", [divisible(4999), random_dfa(60, list(map(str, range(128))), 0), divisible(63)])
def test_no_diagram_is_large_enough_to_freeze_a_tab(dfa):
    picture = diagrams.svg(dfa)
    assert 2 <= picture.count("data-state") <= 64
    assert picture.count("data-ends") <= 161


def test_a_share_is_never_rounded_to_all_or_nothing():
    assert [percent(share) for share in (0, 0.0001, 0.5, 0.9999, 1)] == ["0%", "0.1%", "50.0%", "99.9%", "100%"]


def test_nobody_waits_past_their_patience():
    queue, looks = Queue(), []
    queue.enter("stuck", leave)
    queue.enter("next", lambda: looks.append(1), patience=0.01)
    assert len(looks) <= 1
