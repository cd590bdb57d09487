"""The trials of the paper's and the report's experiments, each run once for all visitors."""

from dataclasses import replace
from functools import partial

import pandas as pd

from pages.ui.pipeline.cache import remember
from pages.ui.pipeline.cost import Cost
from regkern_core.experiments import Experiment
from regkern_core.experiments.protocol import Rows

# Enough for the largest trial that the page's controls allow: RegLearn's 32 fits on 1,000 strings.
_TRIAL_COST = Cost(0, memory=50_000_000)


def series_of(experiment: Experiment) -> Experiment:
    """One value for all experiments that differ only in their number of trials, and so share those trials."""
    return replace(experiment, trials=2)


def trial(experiment: Experiment, index: int) -> Rows:
    """The rows of one trial."""
    return remember((series_of(experiment), index), partial(experiment.trial, index), _TRIAL_COST)


def whole_table(experiment: Experiment) -> pd.DataFrame:
    """The rows of every trial."""
    return pd.DataFrame([row for index in range(len(experiment)) for row in trial(experiment, index)])
