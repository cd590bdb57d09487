"""What visitors bring outlasts their sessions, within a bound, and is theirs alone."""

import asyncio
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from types import SimpleNamespace

import pytest

from pages.ui.pipeline import links, runs
from pages.ui.server import memory, uploads
from pages.ui.server.lockers import Lockers
from pages.ui.settings.attachments import Attachment, attach_sample
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import TRAIN_FILE
from pages.ui.settings.values import Settings
from regkern_core import InputError
from regkern_core.formats import read_sample

HOUR = 3600


def bringing(number):
    """Settings with a file of about a megabyte."""
    return Settings().but({TRAIN_FILE: Attachment(f"~{number:016x}~sample.csv", True, bytes(10**6))})


def link_of(s):
    return links.from_query(links.to_query(s, "learn"))[0]


@pytest.fixture
def hall():
    """Lockers with room for three files, and a clock to set."""
    hall = SimpleNamespace(now=0)
    hall.lockers = Lockers(3.5e6, lambda: hall.now)
    hall.has = lambda browser, number: hall.lockers.with_files(browser, link_of(bringing(number)))[TRAIN_FILE].present
    return hall


def test_a_file_outlasts_a_break_for_its_own_browser_only(hall):
    hall.lockers.keep("ann", bringing(1))
    hall.now = 2 * HOUR
    hall.lockers.keep("bob", bringing(2))
    assert hall.has("ann", 1) and not hall.has("bob", 1)
    hall.now = 13 * HOUR
    hall.lockers.keep("bob", Settings())
    assert not hall.has("ann", 1) and hall.has("bob", 2)


def test_a_full_server_refuses_a_new_file_rather_than_lose_one_in_use(hall):
    for number, browser in enumerate(["ann", "bob", "cy"]):
        hall.lockers.keep(browser, bringing(number))
    hall.now = HOUR / 2
    with pytest.raises(InputError, match="no room"):
        hall.lockers.keep("di", bringing(3))
    assert hall.has("ann", 0) and hall.has("bob", 1) and hall.has("cy", 2)
    hall.lockers.keep("ann", bringing(0))
    hall.now = 1.2 * HOUR
    hall.lockers.keep("di", bringing(3))
    assert hall.has("ann", 0) and not hall.has("bob", 1)


def test_one_visitors_many_files_push_out_only_their_own(hall):
    hall.lockers.keep("ann", bringing(0))
    for number in range(1, 10):
        hall.lockers.keep("bob", bringing(number))
    assert hall.has("ann", 0) and hall.has("bob", 9) and hall.has("bob", 8)
    hall.lockers.keep("cy", bringing(10))
    assert hall.has("ann", 0) and hall.has("bob", 9) and not hall.has("bob", 8)


def test_the_cache_keeps_no_file_alive_and_gives_none_away():
    rows = "".join(f"{number:b},{number % 3 == 0}\n" for number in range(2, 60))
    file = attach_sample(read_sample(BytesIO(f"string,label\n{rows}".encode())), "thirds.csv")
    s = Settings().but({TARGET: "sample", TRAIN_FILE: file})
    runs.run(s)
    with pytest.raises(InputError, match="thirds"):
        runs.run(link_of(s))
    alive = weakref.ref(file)
    del s, file
    gc.collect()
    assert alive() is None


def test_thirty_large_uploads_arrive_a_few_at_a_time(monkeypatch):
    monkeypatch.setattr(memory, "in_use", lambda: 600 * 2**20)
    monkeypatch.setattr(uploads, "LOOK_UP", 0.001)
    at_once = [0]

    async def streamlit(scope, receive, send):
        at_once.append(at_once[-1] + 1)
        await asyncio.sleep(0.005)
        at_once.append(at_once[-1] - 1)

    async def upload_all():
        app = uploads.in_turn(streamlit)
        request = {"type": "http", "headers": [(b"content-length", b"%d" % (60 * 2**20))]}
        await asyncio.gather(*(app(request, None, None) for _ in range(30)))

    with ThreadPoolExecutor(1) as thread:  # Playwright may have this thread's event loop.
        thread.submit(asyncio.run, upload_all()).result()
    assert len(at_once) == 61 and max(at_once) == 3
