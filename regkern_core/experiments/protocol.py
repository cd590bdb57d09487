"""What an experiment is: seeded, independent trials, and a way to read their table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd

from regkern_core.errors import whole_number
from regkern_core.experiments.running import Workbench, has_both_classes, in_parallel
from regkern_core.experiments.statistics import Estimate, Finding, mean_of
from regkern_core.learners.base import WordClassifier
from regkern_core.progress import checkpoint
from regkern_core.samples.sample import Split
from regkern_core.streams import derive

Rows = list[dict[str, Any]]
Point = tuple[str, float, Estimate]  # The name of a line, a place along the chart, and the value there.


def parameter(default: Any, label: str, explanation: str, *, least: int = 1, most: int = 1) -> Any:
    """A field that the Experiments page offers, from `least` to `most`. From Python, only `least` binds."""
    return field(default=default, metadata={"label": label, "help": explanation, "least": least, "most": most})


def trial_count(default: int, most: int = 2000) -> Any:
    """The field that says how often each point is measured."""
    explanation = "How often each point is measured. More trials narrow the bands."
    return parameter(default, "Trials", explanation, least=2, most=most)


def sample_size(default: int, most: int = 1000) -> Any:
    """The field that says how many training strings there are."""
    return parameter(default, "Training strings, m", "How many labelled strings the learner sees.", least=10, most=most)


def mean_length(default: int) -> Any:
    """The field that says how long the strings are."""
    return parameter(default, "Mean length, λ", "Lengths are Poisson with this mean.", least=2, most=50)


def accuracy_of(model: WordClassifier, split: Split, bench: Workbench) -> float:
    """Fit and test `model`. Over many trials a sample of one class does turn up, and any learner answers that class."""
    if has_both_classes(split.train):
        return bench.score(model, split).accuracy
    return float(np.mean(split.test.labels == split.train.labels[0]))


class Panel(NamedTuple):
    """One chart of an experiment's table."""

    column: str
    label: str
    percent: bool = False
    log: bool = False


ACCURACY = Panel("accuracy", "Test accuracy", percent=True)


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """Each of `cases()` is measured `trials` times. Every row has an "x" and a "series" to plot it by."""

    key: ClassVar[str]  # Its name in links, which never changes.
    title: ClassVar[str]
    source: ClassVar[str]  # Where it is described.
    protocol: ClassVar[str]  # What is run, in a sentence or two.
    x_label: ClassVar[str]
    panels: ClassVar[tuple[Panel, ...]]
    log_x: ClassVar[bool] = False
    remark: ClassVar[str] = ""  # A footnote: what we had to choose, or where the source and the arithmetic part ways.

    seed: int = 0
    trials: int = trial_count(100)

    def __post_init__(self) -> None:
        for entry in fields(self):
            if entry.metadata and not isinstance(entry.default, bool):
                whole_number(getattr(self, entry.name), entry.name, entry.metadata["least"])

    def cases(self) -> Sequence[int]:
        """The values that take turns from trial to trial, such as the sizes of the sample."""
        return [0]

    def measure(self, case: int, seed: int) -> Rows:
        """Run one trial."""
        raise NotImplementedError

    def findings(self, table: pd.DataFrame) -> list[Finding]:
        """Each claim of the source, our figure, and whether they agree, from a whole or partial table."""
        raise NotImplementedError

    def __len__(self) -> int:
        return self.trials * len(self.cases())

    def trial(self, index: int) -> Rows:
        """The rows of one trial, which depend on the parameters and `index` only. Cases take turns."""
        checkpoint()
        repeat, turn = divmod(index, len(self.cases()))
        case = self.cases()[turn]
        rows = self.measure(case, derive(self.seed, self.key, case, repeat))
        return [{"trial": repeat, **row} for row in rows]

    def run(self, n_jobs: int | None = None) -> pd.DataFrame:
        """The whole table. It is the same for any `n_jobs`."""
        trials = in_parallel(self.trial, range(len(self)), n_jobs)
        return pd.DataFrame([row for rows in trials for row in rows])

    def summary(self, table: pd.DataFrame, column: str) -> pd.DataFrame:
        """For each series and x, the value to plot and its 95% interval."""
        rows = [(series, x, *estimate) for series, x, estimate in self._points(table, column)]
        return pd.DataFrame(rows, columns=["series", "x", "value", "low", "high"])

    def _points(self, table: pd.DataFrame, column: str) -> Iterator[Point]:
        for series, rows in table.groupby("series", sort=False):
            for x, values in rows.groupby("x")[column]:
                yield series, x, mean_of(values)
