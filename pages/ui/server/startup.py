"""What happens once for the server."""

import gc
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

import numpy as np
import streamlit as st
from threadpoolctl import threadpool_limits

import regkern_core as rk
from pages.ui.pipeline import runs
from pages.ui.pipeline.learners import LEARNERS
from pages.ui.settings.learner import EFFORT, LEARNER, SOFT, C, N, T
from pages.ui.settings.sample import BALANCED, M
from pages.ui.settings.values import Settings
from regkern_core.learners.descent import Points


def _compile() -> None:
    """Run every compiled loop once, so that no click waits for the compiler."""
    small = Settings().but({M: 60, BALANCED: True, T: 200, EFFORT: 0.05, SOFT: True, C: 0.1})
    for learner in LEARNERS:
        runs.run(small.but({LEARNER: learner}))
    for changes in {T: 10, N: 8}, {T: 40, N: 3}, {T: 5000, N: 18}:
        runs.vote(small.but(changes))
    rk.SubsequenceClassifier(max_length=1).fit(["ab", "ba", "a", "b"], [1, 1, 0, 0])
    Points(np.ones((1, 1), np.float32), explicit=True).scores(np.ones(1))
    rk.exact_kernel("0", "1", 2)
    rk.piecewise_obstacle(rk.from_formula("ab"))
    gc.freeze()  # What is loaded by now stays for good, so the collector need not look at it again.


@cache
def _compiler() -> threading.Thread:
    thread = threading.Thread(target=_compile, daemon=True)
    thread.start()
    return thread


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # Visitors run side by side on threads: BLAS must not add its own, and none may keep the interpreter long.
    sys.setswitchinterval(0.001)
    with threadpool_limits(1):
        _compiler()
        yield


def wait_until_compiled() -> None:
    place = st.container()
    if _compiler().is_alive():
        with place, st.spinner("Compiling the fast loops. The first start takes a minute, and later ones seconds."):
            _compiler().join()
