"""Several visitors on one server. Each is a thread with a visit of its own, as in the app."""

import threading
import time
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext

import numpy as np
import pytest

from pages.ui.pipeline import admission, cache, links, runs, samples
from pages.ui.pipeline.cache import cached, remember
from pages.ui.pipeline.cost import Cost
from pages.ui.pipeline.learners import LEARNERS
from pages.ui.pipeline.weighing import weigh
from pages.ui.server import adapter, line, memory, visits, work
from pages.ui.server.line import Line
from pages.ui.server.memory import Memory
from pages.ui.settings.values import Settings
from regkern_core import InputError, RegLearn
from regkern_core.progress import checkpoint, watching

MB = 2**20
PATIENCE = 60


def settings(query):
    return links.open_link(f"/?{query}")[1]


def until(condition):
    """Work, with checkpoints, until `condition` holds."""
    end = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < end, "this would wait for ever"
        checkpoint()
        time.sleep(0.002)


def waiting_for_work():
    return sum(job.waiting for job in list(cache._jobs.values()))


class Server:
    """The server's lines and its memory, of which `used` bytes are said to be in use."""

    def __init__(self, pool):
        self.pool = pool
        self.used = 500 * MB
        self.peak = 0
        self.gone = set()
        self.told = []
        self.lock = threading.RLock()

    def visit(self, page, name=None):
        def tell(message):
            self.told.append((name, message))
            if name in self.gone or "everybody" in self.gone:
                raise adapter.Superseded

        def run():
            with visits.Visit(tell).served():
                return page()

        return self.pool.submit(run)

    def allocate(self, size):
        with self.lock:
            self.used += size
            self.peak = max(self.peak, self.used)

    @contextmanager
    def holding(self, size):
        self.allocate(size)
        try:
            yield
        finally:
            self.allocate(-size)


@pytest.fixture
def server(monkeypatch):
    with ThreadPoolExecutor(40) as pool:
        server = Server(pool)
        monkeypatch.setattr(admission, "doorman", visits.ServerDoorman())
        monkeypatch.setattr(visits, "memory", Memory(lambda: server.used))
        monkeypatch.setattr(visits, "_LIGHT", -1)  # Every visit is heavy, and so gives way at each checkpoint.
        monkeypatch.setattr(visits, "_TURN", 0)
        monkeypatch.setattr(visits, "_GRACE", 0)
        monkeypatch.setattr(cache, "_entries", cache._new_store(cache.CAPACITY))
        yield server
        server.gone.add("everybody")
    assert not cache._jobs and not visits.clicks and not visits.heavy_work and visits.memory.right_of_way is None


def results(visitors):
    return [visitor.result(PATIENCE) for visitor in visitors]


# Shared work


def test_ten_visitors_of_one_link_cause_one_fit(server, monkeypatch):
    fits = []
    fit = RegLearn.fit

    def slow_fit(*arguments):
        fits.append(1)
        until(lambda: waiting_for_work() == 9)
        return fit(*arguments)

    monkeypatch.setattr(RegLearn, "fit", slow_fit)
    s = settings("learner=reglearn&m=30")
    votes = results([server.visit(lambda: runs.vote(s)) for _ in range(10)])
    assert len(fits) == 1 and all(vote is votes[0] for vote in votes)


def test_work_goes_on_for_those_who_wait_when_its_owner_leaves(server):
    starts = []

    def compute():
        starts.append(1)
        until(lambda: server.told.count(("owner", visits.WORKING)) > 3 and "owner" in server.gone)
        told = len(server.told)
        until(lambda: ("owner", visits.WORKING) in server.told[told:])
        return "done"

    def outer():
        remember("inner", compute)
        until(lambda: False)  # Nobody waits for this part, so here the owner's run ends.

    owner = server.visit(lambda: remember("outer", outer), "owner")
    until(lambda: starts)
    others = [server.visit(lambda: remember("inner", compute)) for _ in range(9)]
    until(lambda: waiting_for_work() == 9)
    server.gone.add("owner")
    assert results(others) == ["done"] * 9 and len(starts) == 1
    assert isinstance(owner.exception(PATIENCE), adapter.Superseded)


def test_work_stops_once_the_last_who_wanted_it_has_left(server):
    visitors = [server.visit(lambda: remember("endless", lambda: until(lambda: False)), name) for name in "abc"]
    until(lambda: waiting_for_work() == 2)
    server.gone.update("abc")
    assert all(isinstance(visitor.exception(PATIENCE), adapter.Superseded) for visitor in visitors)


def test_a_click_during_a_long_fit_does_not_start_it_again(server, monkeypatch):
    monkeypatch.setattr(visits, "_GRACE", PATIENCE)
    starts = []

    def compute():
        starts.append(1)
        until(waiting_for_work)

    server.visit(lambda: remember("fit", compute), "first run")
    until(lambda: starts)
    server.gone.add("first run")
    told = len(server.told)
    until(lambda: len(server.told) > told + 1)
    results([server.visit(lambda: remember("fit", compute), "second run")])
    assert len(starts) == 1


def test_one_of_those_who_wait_takes_over_from_an_owner_who_fails(server):
    starts = []

    def compute():
        starts.append(1)
        if len(starts) == 1:
            until(lambda: waiting_for_work() == 4)
            raise MemoryError
        return "done"

    visitors = [server.visit(lambda: remember("key", compute)) for _ in range(5)]
    assert sum(visitor.exception(PATIENCE) is None for visitor in visitors) == 4 and len(starts) == 2


def test_those_who_wait_see_the_progress(server):
    seen = {name: [] for name in "abc"}

    @cached(lambda s: [])
    def step(s, *, watch=None):
        until(lambda: waiting_for_work() == 2)
        watch("half way")
        until(lambda: all(seen.values()))

    results([server.visit(lambda name=name: step(Settings(), watch=seen[name].append)) for name in seen])
    assert list(seen.values()) == [["half way"]] * 3


def test_a_timeout_goes_to_those_who_waited_and_is_not_kept_for_others(server):
    outcomes = ["finished", "out of time"]

    @cached(lambda s: [], keep=lambda outcome: outcome == "finished")
    def peer(s):
        until(lambda: waiting_for_work() == 2 or len(outcomes) == 1)
        return outcomes.pop()

    def page():
        return [peer(Settings()), peer(Settings())]

    assert results([server.visit(page) for _ in range(3)]) == [["out of time"] * 2] * 3
    assert results([server.visit(page)]) == results([server.visit(page)]) == [["finished"] * 2]


@pytest.mark.parametrize("learner", [key for key in LEARNERS if key != "majority"])
def test_abandoned_work_stops_and_leaves_nothing_behind(learner):
    def leave():
        raise adapter.Superseded

    s = settings(f"learner={learner}&seed=4242&m=50&effort=0.05")
    samples.split(s)
    with watching(leave), pytest.raises(adapter.Superseded):
        runs.run(s)
    assert runs.run(s).result.train.total == 50


# Memory


def test_thirty_visitors_who_hold_a_sample_and_then_fit_stay_within_the_bound(server):
    def job(size):
        with server.holding(size):
            checkpoint()
            time.sleep(0.005)

    def page(seed):
        with admission.room_for(Cost(0, 340 * MB)):
            job(340 * MB)
            server.allocate(160 * MB)  # The sample, which the page holds from now on.
        remember(("fit", seed % 7), lambda: job(600 * MB), Cost(0, 600 * MB))  # Some want the same.
        server.allocate(-160 * MB)

    results([server.visit(lambda seed=seed: page(seed)) for seed in range(30)])
    assert 1000 * MB < server.peak <= memory.WATERLINE + (160 + 600) * MB


def test_visitors_who_hold_what_the_cache_has_dropped_finish_before_others_start(server, monkeypatch):
    """Each new sample pushes the last one out of the cache, so at first it seems to have cost nothing."""

    class Sample:
        def __init__(self):
            server.allocate(160 * MB)
            weakref.finalize(self, server.allocate, -160 * MB)

    def page(seed):
        remember(("sample", seed), Sample, Cost(0, 340 * MB))
        for _ in range(2):
            with admission.room_for(Cost(0, 100 * MB)):
                time.sleep(0.002)

    monkeypatch.setattr(cache, "weigh", lambda entry: 160 * MB)
    with server.holding(400 * MB):
        results([server.visit(lambda seed=seed: page(seed)) for seed in range(30)])
    assert server.peak <= (900 + 3 * 160) * MB


def test_whoever_has_the_right_of_way_never_waits_for_one_who_waits_for_it(server):
    def first():
        with admission.room_for(Cost(0, 600 * MB)):
            until(lambda: ("second", visits.WAITING) in server.told)
            return remember("shared", lambda: "first's")

    one = server.visit(first)
    until(lambda: visits.memory.right_of_way)
    two = server.visit(lambda: remember("shared", lambda: "second's", Cost(0, 600 * MB)), "second")
    assert results([one, two]) == ["first's", "second's"]


def test_work_that_takes_more_than_it_declared_pauses_but_for_one(server):
    running = set()

    def page(name):
        time.sleep(0.03)
        checkpoint()
        running.add(name)
        with server.holding(300 * MB):
            until(lambda: server.used < memory.FLOOD)

    with server.holding(1100 * MB):
        visitors = [server.visit(lambda name=name: page(name), name) for name in "abc"]
        until(lambda: len({name for name, message in server.told if message == visits.WAITING}) == 2)
        assert len(running) == 1
    results(visitors)


@pytest.mark.parametrize("size", [60 * MB, 600 * MB])
def test_a_peers_process_holds_up_nobodys_fit(server, size):
    started = threading.Event()
    fitted = threading.Event()

    def peer():
        with admission.room_for(Cost(0, size)), admission.room_for_process():
            started.set()
            until(fitted.is_set)

    edsm = server.visit(peer)
    until(started.is_set)
    results([server.visit(lambda: remember("fit", fitted.set, Cost(0, 200 * MB))), edsm])


def test_only_a_few_processes_run_at_once(server):
    running = []

    def peer():
        with admission.room_for_process():
            running.append(1)
            until(lambda: "finish" in server.gone)

    visitors = [server.visit(peer, name) for name in range(5)]
    until(lambda: len({name for name, message in server.told if message == visits.WAITING}) == 2)
    until(lambda: len(running) == memory.PROCESSES)
    server.gone.add("finish")
    results(visitors)


def test_a_callback_outside_any_page_waits_for_room_too(server):
    def upload():
        with admission.room_for(Cost(0, 600 * MB)), server.holding(600 * MB):
            time.sleep(0.01)

    results([server.pool.submit(upload) for _ in range(5)])
    assert server.peak == 1100 * MB


def test_a_visit_keeps_what_others_push_out_of_the_cache(server):
    def page():
        first = remember("sample", object)
        cache.forget_everything()
        return first is remember("sample", object)

    assert results([server.visit(page)]) == [True]


def traced(compute):
    """What `compute` returns, the bytes that this keeps alive, and the most that it needed."""
    tracemalloc.start()
    try:
        return compute(), *tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "query",
    ["m=2000&tests=2000&length=200&lengths=fixed", "m=20000&length=20", "m=1000&length=300&balanced=1&longer=1"],
)
def test_a_sample_takes_what_it_declares_and_weighs_what_it_keeps(query):
    samples.split(settings("balanced=1&m=10"))  # Compiling takes memory too.
    s = settings(f"{query}&seed=77")
    sample, kept, peak = traced(lambda: samples.split(s))
    assert peak <= samples._cost(s).memory <= 2 * peak
    assert weigh(sample) == pytest.approx(kept, rel=0.1)


def test_a_model_of_unequal_parts_is_weighed_rightly():
    train = samples.split(settings("m=500&length=4")).train
    RegLearn(random_state=0).fit(train.words[:30], train.labels[:30])
    model, kept, _ = traced(lambda: RegLearn(random_state=0).fit(train.words, train.labels))
    assert weigh(model) == pytest.approx(kept, rel=0.15)
    growing = [np.zeros(size) for size in range(1000)]
    assert weigh(growing) == pytest.approx(sum(array.nbytes for array in growing), rel=0.1)


def test_the_cache_is_bounded_in_bytes(monkeypatch):
    monkeypatch.setattr(cache, "_entries", cache._new_store(10**6))
    for key in range(50):
        remember(key, lambda: {"nested": [np.zeros(10**4)]})
    assert len(remember("too large to keep", lambda: np.zeros(10**6))) == 10**6
    assert 8 <= len(cache._entries) <= 12


def test_least_squares_is_refused_only_when_it_is_long():
    runs.cost(settings("learner=regress&m=3000&T=10000&length=15")).check("")
    with pytest.raises(InputError):
        runs.cost(settings("learner=regress&m=10000&T=10000&length=15")).check("")


# Lines


def test_a_line_serves_in_order_and_survives_those_who_leave(server, monkeypatch):
    monkeypatch.setattr(line, "_PATIENCE", PATIENCE)
    clicks = Line()
    served = []

    def click(name):
        clicks.join(name, lambda: None)
        served.append(name)
        clicks.leave(name)

    clicks.join("first", lambda: None)
    with pytest.raises(ZeroDivisionError):
        clicks.join("impatient", lambda: 1 / 0)
    clicks.leave("impatient")
    visitors = []
    for name in range(5):
        visitors.append(server.pool.submit(click, name))
        until(lambda: len(clicks) == len(visitors) + 1)
    assert served == []
    clicks.leave("first")
    results(visitors)
    assert served == [0, 1, 2, 3, 4]


def test_work_ahead_pauses_for_clicks_unless_one_of_them_needs_it(server, monkeypatch):
    monkeypatch.setattr(visits, "_LIGHT", PATIENCE)
    steps = []

    def frame():
        until(lambda: steps.append(1) or waiting_for_work())
        return "frame"

    def ahead():
        work.let_clicks_pass()
        return remember("frame", frame)

    def click():
        time.sleep(0.05)
        told = len(server.told)
        until(lambda: server.told[told:].count(("ahead", visits.WORKING)) > 1)
        before = len(steps)
        time.sleep(0.05)
        assert len(steps) == before
        return remember("frame", frame)

    first = server.visit(ahead, "ahead")
    until(lambda: steps)
    assert results([server.visit(click), first]) == ["frame"] * 2


def test_a_stuck_click_is_passed_but_a_crowd_of_them_is_not(monkeypatch):
    monkeypatch.setattr(line, "_PATIENCE", 0)
    clicks = Line()
    for name in range(3):
        clicks.join(name, lambda: None)
    looks = iter(range(2))
    with pytest.raises(StopIteration):  # It is still waiting at its third look.
        clicks.join("fourth", lambda: next(looks))


@pytest.mark.parametrize("page", ["learn", "target", "recover", "lesson", "practice", "kernel"])
def test_a_page_with_the_default_settings_never_waits_for_memory(render, monkeypatch, page):
    asked = [0]
    monkeypatch.setattr(admission.doorman, "room_for", lambda cost: nullcontext(asked.append(cost.memory)))
    render(page, "v=1&seed=8128").run()  # The second run of Learn tries its cures.
    assert max(asked) <= memory.SMALL
