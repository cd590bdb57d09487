"""The trials of the paper's and the report's experiments, each run once for all visitors."""

from dataclasses import replace
from functools import partial

import pandas as pd

from pages.ui.pipeline.cache import remember
from regkern_core.experiments import Experiment
from regkern_core.experiments.protocol import Rows


def series_of(experiment: Experiment) -> Experiment:
    """One value for all experiments that differ only in their number of trials, and so share those trials."""
    return replace(experiment, trials=2)


def trial(experiment: Experiment, index: int) -> Rows:
    """The rows of one trial."""
    return remember((series_of(experiment), index), partial(experiment.trial, index))


def whole_table(experiment: Experiment) -> pd.DataFrame:
    """The rows of every trial."""
    return pd.DataFrame([row for index in range(len(experiment)) for row in trial(experiment, index)])
