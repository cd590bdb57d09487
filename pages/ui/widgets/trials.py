"""Running many trials on a page: live, with Stop and Continue, and losing nothing."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st
from cachetools import LRUCache

from pages.ui.pipeline import experiments
from pages.ui.pipeline.sweeps import Sweep
from pages.ui.server import work
from pages.ui.widgets import text
from regkern_core import InputError
from regkern_core.experiments import Experiment
from regkern_core.experiments.protocol import Rows
from regkern_core.experiments.running import Workbench

_SERIES_KEPT = 10  # For one visitor: enough to look at every experiment and come back.
_REDRAW_SECONDS = 0.8


def tables(job: Experiment | Sweep) -> Iterator[tuple[pd.DataFrame, bool]]:
    """Run `job` under a progress bar and a Stop button. Yield its table at times, and whether that is the last.

    If the job is stopped, or refused, before its first trial ends, nothing is yielded.
    """
    # A trial does not depend on how many there will be, so jobs that differ only in that share their trials.
    if isinstance(job, Sweep):
        series = replace(job, seeds=job.seeds[:1])
        return _run(series, len(job), partial(job.trial, bench=Workbench()))
    return _run(experiments.series_of(job), len(job), partial(experiments.trial, job))


def _run(series: Hashable, total: int, trial: Callable[[int], Rows]) -> Iterator[tuple[pd.DataFrame, bool]]:
    # The session keeps hashes, because a sweep's settings may hold large files.
    kept = st.session_state.setdefault("_trials", LRUCache(_SERIES_KEPT))
    # Trials are kept by number, because an interrupted run of the page may still finish one while this run does too.
    done: dict[int, Rows] = kept.setdefault(hash(series), {})
    count = min(len(done), total)
    stopped_jobs: set[int] = st.session_state.setdefault("_stopped", set())
    this_job = hash((series, total))
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="progress"):
        bar = st.empty()
        switch = st.empty()

    def show(status: str) -> None:
        bar.progress(count / total, f"{status}: {count:,} of {total:,} trials")

    def table() -> pd.DataFrame:
        return pd.DataFrame([row for index in range(count) for row in done[index]])

    if count == total:
        show("Done")
    elif this_job in stopped_jobs:
        show("Stopped")
        _switch(switch, "Continue", "play_arrow", partial(stopped_jobs.discard, this_job))
    else:
        show("Running")
        _switch(switch, "Stop", "stop", partial(stopped_jobs.add, this_job))
        is_due = work.every(_REDRAW_SECONDS)
        try:
            while count < total:
                done[count] = trial(count)
                count += 1
                if count < total and is_due():
                    show("Running")
                    yield table(), False
            show("Done")
        except InputError as error:
            show("Refused")
            text.refuse(error)
        switch.empty()
    if count:
        yield table(), True


def _switch(place: st.delta_generator.DeltaGenerator, label: str, icon: str, action: Callable[[], None]) -> None:
    explanation = "Stopping keeps every finished trial."
    place.button(label, key=f"trials-{icon}", help=explanation, icon=f":material/{icon}:", on_click=action)
