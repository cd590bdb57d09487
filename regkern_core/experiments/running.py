"""Running trials: one after another with work in common, and many side by side."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from numbers import Integral
from typing import Any, NamedTuple, TypeVar

import joblib
import numpy as np
from sklearn.pipeline import Pipeline
from threadpoolctl import ThreadpoolController

from regkern_core.errors import InputError, quoted
from regkern_core.kernels.reuse import FeatureMemory, reusing
from regkern_core.progress import checkpoint
from regkern_core.samples.sample import Sample, Split

Job = TypeVar("Job")
Result = TypeVar("Result")


class Score(NamedTuple):
    """How one fit did. The margin is NaN if the sample is not separable, or the learner has no margin."""

    accuracy: float = math.nan
    margin: float = math.nan


def has_both_classes(sample: Sample) -> bool:
    """Whether there is anything to learn from `sample`."""
    return bool(sample.labels.any() and not sample.labels.all())


class Workbench:
    """Fits and tests one estimator after another, and lets each reuse the work of those before it.

    A score never depends on what came before. The time does: it is least if the most automata and the largest
    sample come first, and generations come in rising order.
    """

    def __init__(self) -> None:
        self._features = FeatureMemory()
        self._last_model: Any = None
        self._last_sample: Sample | None = None

    def score(self, model: Any, split: Split) -> Score:
        """The score that `model` gets by training on `split.train`. Pass a new, unfitted model each time."""
        checkpoint()
        with reusing(self._features, split):
            fitted = self._fit(model, split.train)
            answers = np.asarray(fitted.predict(split.test.words))
        last_step = fitted[-1] if isinstance(fitted, Pipeline) else fitted
        margin = getattr(last_step, "margin_", None)
        return Score(float(np.mean(answers == split.test.labels)), math.nan if margin is None else margin)

    def _fit(self, model: Any, sample: Sample) -> Any:
        parent = self._last_model if sample is self._last_sample else None
        self._last_model = None  # If this fit is interrupted, the next one starts afresh.
        if parent is not None and _is_ancestor(parent, model):
            for _ in range(model.generations - parent.generations):
                parent = parent.next_generation(sample.words, sample.labels)
            model = parent
        else:
            model.fit(sample.words, sample.labels)
        self._last_model = model
        self._last_sample = sample
        return model


def _is_ancestor(fitted: Any, model: Any) -> bool:
    """Whether breeding `fitted` further gives `model`: they differ only in that `model` has more generations."""
    if type(fitted) is not type(model) or not hasattr(fitted, "next_generation"):
        return False
    if not isinstance(model.generations, Integral) or model.generations <= fitted.generations:
        return False
    before = fitted.get_params()
    others = [name for name in before if name != "generations"]
    return all(np.array_equal(before[name], getattr(model, name)) for name in others)


def in_parallel(work: Callable[[Job], Result], jobs: Iterable[Job], n_jobs: int | None) -> list[Result]:
    """`work(job)` for each job, in order, on whichever of joblib's back ends is active."""
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise InputError(f"`n_jobs` must be a number of workers, or -1 for all of them, not {quoted(n_jobs)}.")
    return joblib.Parallel(n_jobs)(joblib.delayed(_on_one_thread)(work, job) for job in jobs)


def _on_one_thread(work: Callable[[Job], Result], job: Job) -> Result:
    """Linear algebra rounds differently on more threads, which would make a result depend on `n_jobs`."""
    with _thread_pools().limit(limits=1):
        return work(job)


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()  # Finding the pools takes milliseconds, so each process does it once.
