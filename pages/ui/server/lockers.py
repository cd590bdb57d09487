"""Keeping what visitors bring, where a link cannot hold it: sample files and large drawings.

Streamlit forgets a session at a refresh, and two minutes after a laptop is closed. So files are kept here, in memory,
by the browser that brought them. No other browser can get at them, whatever link it has.
"""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from pages.ui.pipeline.weighing import weigh
from pages.ui.settings.attachments import Attachment
from pages.ui.settings.values import Settings
from regkern_core import InputError

CAPACITY = 250 * 2**20
_KEPT_FOR = 12 * 3600  # Seconds after its last use, if there is room.
_SAFE_FOR = 3600  # For so long, a file that was on screen is not thrown out to make room for another.
_SPARES = 6  # Earlier files of one browser, for Back and Undo to return to.


@dataclass
class _Kept:
    file: Attachment[Any]
    weight: int
    used_at: float
    is_spare: bool = False


def _files_of(s: Settings) -> Iterator[Attachment[Any]]:
    for value in s.changed().values():
        if isinstance(value, Attachment) and value.present and not value.in_link:
            yield value
        elif isinstance(value, Settings):
            yield from _files_of(value)


class Lockers:
    """Every browser's files, `capacity` bytes in all."""

    def __init__(self, capacity: int = CAPACITY, clock: Callable[[], float] = time.monotonic) -> None:
        self._capacity = capacity
        self._clock = clock
        self._kept: dict[tuple[str, str], _Kept] = {}  # By browser and fingerprint, least recently used first.
        self._lock = threading.Lock()

    def with_files(self, browser: str, s: Settings) -> Settings:
        """`s`, with those of the files that it names which this browser has brought."""
        found: dict[Any, Any] = {}
        for field, value in s.changed().items():
            if isinstance(value, Attachment) and not value.present:
                if kept := self._kept.get((browser, value.fingerprint)):
                    found[field] = kept.file
            elif isinstance(value, Settings):
                found[field] = self.with_files(browser, value)
        return s.but(found) if found else s

    def keep(self, browser: str, s: Settings) -> None:
        """Keep the files of `s`. If there is no room for them, refuse, and change nothing."""
        with self._lock:
            now = self._clock()
            in_use = {}
            for file in _files_of(s):
                known = self._kept.get((browser, file.fingerprint))
                in_use[browser, file.fingerprint] = _Kept(file, known.weight if known else weigh(file), now)
            others = {key: kept for key, kept in self._kept.items() if key not in in_use}
            if in_use:
                self._make_room(browser, others, sum(kept.weight for kept in in_use.values()))
            self._kept = {key: kept for key, kept in others.items() if now - kept.used_at < _KEPT_FOR} | in_use

    def _make_room(self, browser: str, others: dict[tuple[str, str], _Kept], needed: int) -> None:
        """Remove from `others` until `needed` bytes are free."""
        own = [key for key in others if key[0] == browser]
        for key in own[:-_SPARES]:
            del others[key]
        free = self._capacity - sum(kept.weight for kept in others.values())
        for key, kept in list(others.items()):
            may_go = key in own or kept.is_spare or self._clock() - kept.used_at > _SAFE_FOR
            if free < needed and may_go:
                free += others.pop(key).weight
        if free < needed:
            raise InputError(
                f"The server keeps {self._capacity // 2**20} MB of its visitors' files, and has no room for this one. "
                "Bring a smaller one, try again later, or run RegKern on your own computer."
            )
        for key in others.keys() & own:
            others[key].is_spare = True


lockers = Lockers()
