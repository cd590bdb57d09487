"""One cache for all visitors, bounded in bytes. Its values are shared, so nobody may change them.

Work in progress is shared too: whoever asks for something that is being computed waits for it.
"""

import functools
import inspect
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from cachetools import LRUCache

from pages.ui.pipeline import admission
from pages.ui.pipeline.cost import Cost
from pages.ui.pipeline.weighing import weigh
from pages.ui.settings.attachments import Attachment
from pages.ui.settings.kinds import Field
from pages.ui.settings.values import Settings
from regkern_core.errors import InputError

P = ParamSpec("P")
R = TypeVar("R")
Watch = Callable[[Any], None]

CAPACITY = 200 * 2**20
_HELD = 330 * 2**20  # What one visit may hold on to: the largest sample, and a part of it that is nearly as large.
_ENTRY = 1500  # Bytes that an entry takes besides its value: the settings in its key, and the cache's own records.


class _Entry(NamedTuple):
    value: Any
    refusal: str | None
    weight: int


@dataclass(eq=False)
class _Job:
    """A value that is being computed."""

    ended: threading.Event = field(default_factory=threading.Event)
    entry: _Entry | None = None  # Still None at the end, if the work was abandoned.
    waiting: int = 0
    progress: tuple[int, Any] = (0, None)  # How many reports there have been, and the latest.


def _new_store(capacity: int) -> LRUCache[Hashable, _Entry]:
    return LRUCache(capacity, getsizeof=lambda entry: entry.weight)


_entries = _new_store(CAPACITY)
_jobs: dict[Hashable, _Job] = {}
_lock = threading.Lock()
_own_jobs: ContextVar[tuple[_Job, ...]] = ContextVar("own jobs", default=())  # This thread's, outermost first.
_held: ContextVar[LRUCache[Hashable, _Entry] | None] = ContextVar("held", default=None)


@contextmanager
def holding() -> Iterator[Callable[[], float]]:
    """Keep what this thread fetches until the block ends, however soon other visitors push it out of the cache.

    It gives a function that tells how many bytes that is so far.
    """
    held = _new_store(_HELD)
    token = _held.set(held)
    try:
        yield lambda: held.currsize
    finally:
        _held.reset(token)
        held.clear()


def forget_everything() -> None:
    with _lock:
        _entries.clear()


def others_wait_for_this_thread() -> bool:
    """Whether anybody is waiting for something that this thread is computing."""
    return any(job.waiting for job in _own_jobs.get())


def _wait_for(job: _Job, watch: Watch | None) -> bool:
    reports_seen = 0

    def pass_on_progress() -> None:
        nonlocal reports_seen
        reports, latest = job.progress
        if watch and reports > reports_seen:
            reports_seen = reports
            admission.doorman.show(lambda: watch(latest))

    with _lock:
        job.waiting += 1
    try:
        return admission.doorman.wait_for(job.ended, pass_on_progress)
    finally:
        with _lock:
            job.waiting -= 1


def _end(key: Hashable, job: _Job) -> None:
    with _lock:
        if _jobs.get(key) is job:
            del _jobs[key]
    job.ended.set()


def _compute(key: Hashable, job: _Job, work: Callable[[_Job], Any], keep: Callable[[Any], bool] | None) -> _Entry:
    token = _own_jobs.set((*_own_jobs.get(), job))
    try:
        value, refusal = work(job), None
    except InputError as error:
        value, refusal = None, str(error)
    finally:
        _own_jobs.reset(token)
    entry = job.entry = _Entry(value, refusal, _ENTRY + weigh((key, value)))
    if refusal is not None or keep is None or keep(value):
        with _lock, suppress(ValueError):  # The value is larger than the whole cache.
            _entries[key] = entry
    _end(key, job)
    return entry


def _fetch(key: Hashable, work: Callable[[_Job], Any], keep: Callable[[Any], bool] | None, watch: Watch | None) -> Any:
    held = _held.get()
    with _lock:
        entry = _entries.get(key)
    if entry is None and held is not None:
        entry = held.get(key)
    while entry is None:
        mine = _Job()
        try:
            with _lock:
                entry = _entries.get(key)
                job = _jobs.setdefault(key, mine)
            if entry is not None:
                break
            if job is mine or job in _own_jobs.get() or not _wait_for(job, watch):
                entry = _compute(key, job, work, keep)
            else:
                entry = job.entry  # If there is none, go round again: one of those who waited takes the work over.
        finally:
            _end(key, mine)
    if held is not None and entry.weight <= _HELD:
        held[key] = entry
    if entry.refusal is not None:
        raise InputError(entry.refusal)
    return entry.value


def remember(
    key: Hashable, compute: Callable[[], R], cost: Cost | None = None, keep: Callable[[R], bool] | None = None
) -> R:
    """`compute()`, once for each `key`. A refusal is remembered too. For `cost` and `keep`, see `cached`."""

    def work(job: _Job) -> R:
        with admission.room_for(cost or Cost(0)):
            return compute()

    return cast(R, _fetch(key, work, keep, None))


def _as_key(value: Any) -> Hashable:
    """What tells `value` from others, without the content of files: a key must not keep those alive."""
    if isinstance(value, Settings):
        return frozenset((field, _as_key(held)) for field, held in value.changed().items())
    if isinstance(value, Attachment):
        return value.text, value.present
    return cast(Hashable, value)


@functools.cache
def _narrowing_to(inputs: Callable[[Settings], Iterable[Field[Any]]]) -> Callable[[Settings], Settings]:
    """One function for all the steps that have these `inputs`, so that they share what it works out."""
    return lambda settings: settings.only(inputs(settings))


def _reporter(job: _Job, watch: Watch | None) -> Watch:
    """The `watch` that a step is given: it tells the step's own caller, and all who wait for the step."""

    def report(progress: Any) -> None:
        job.progress = job.progress[0] + 1, progress
        if watch:
            admission.doorman.show(lambda: watch(progress))

    return report


def cached(
    inputs: Callable[[Settings], Iterable[Field[Any]]],
    cost: Callable[..., Cost] | None = None,
    keep: Callable[[Any], bool] | None = None,
) -> Callable[[Callable[Concatenate[Settings, P], R]], Callable[Concatenate[Settings, P], R]]:
    """Cache a step on the fields that `inputs` names, which are then all that it can read.

    Further positional arguments are part of the key. Keyword arguments are not, and must not affect the result.
    If the step has one called `watch`, then what it passes to that also reaches the `watch` of all who wait for it.

    `cost` is given the step's positional arguments, and the step waits until there is room for what it returns.
    A result that fails `keep`, such as one that depends on how busy the machine was, goes only to those who waited.
    """

    def decorate(step: Callable[Concatenate[Settings, P], R]) -> Callable[Concatenate[Settings, P], R]:
        reports_progress = "watch" in inspect.signature(step).parameters
        narrow = _narrowing_to(inputs)

        @functools.wraps(step)
        def wrapper(settings: Settings, /, *args: P.args, **kwargs: P.kwargs) -> R:
            own = settings.worked_out(narrow)
            watch = cast(Watch | None, kwargs.get("watch"))

            def work(job: _Job) -> R:
                if reports_progress:
                    kwargs["watch"] = _reporter(job, watch)
                with admission.room_for(cost(own, *args) if cost else Cost(0)):
                    return step(own, *args, **kwargs)

            return cast(R, _fetch((step, own.worked_out(_as_key), args), work, keep, watch))

        return wrapper

    return decorate
