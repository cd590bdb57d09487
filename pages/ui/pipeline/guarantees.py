"""What the paper guarantees about a run, if anything."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pages.ui.pipeline import runs
from pages.ui.pipeline.cache import cached
from pages.ui.settings.learner import DELTA
from pages.ui.settings.values import Settings
from regkern_core.learners.bounds import Bound, features_needed, margin_bound, reglearn_bound

_RISK = 0.05  # The same as that of the test strings' interval.
_CURVE_POINTS = 60
_CURVE_REACH = 1000  # The curve runs to this many times the sample that first makes the bound useful.


class Guarantee(NamedTuple):
    """A bound on the run's error on new strings."""

    bound: Bound
    risk: float  # The chance that it fails.
    curve: pd.DataFrame  # The "bound" at each number "m" of training strings, if the margin stayed as it is.
    automata_needed: int | None  # How many make sure that random automata keep a margin this wide from vanishing.


def obstacle(s: Settings) -> str:
    """Why the paper guarantees nothing about this run; or "" if it does."""
    run = runs.run(s)
    if runs.generations_bred(s):
        return (
            "The paper's guarantees are for automata that were drawn blind, without a look at the sample. These were "
            "bred to fit it, so even a wide margin proves nothing about new strings."
        )
    if not run.learner.has_margin:
        return (
            "The paper's guarantees are for a vote with the widest margin, among features that were chosen without a "
            f"look at the sample. “{run.learner.name}” is not such a vote."
        )
    if run.model.margin_ is None:
        return "The paper's guarantees need a vote that gets every training label right, and this sample has none."
    if run.model.C_ is not None:
        return "The paper's guarantees are for the hard margin, and this run has “Soft margin” switched on."
    return ""


@cached(runs.run_inputs)
def guarantee(s: Settings) -> Guarantee | None:
    """The bound that holds for this run, or `None` if there is an `obstacle`."""
    if obstacle(s):
        return None
    run = runs.run(s)
    margin = run.model.margin_
    m = len(runs.data(s).train)
    risk = s[DELTA] if run.learner.tries_sizes else _RISK

    def bound_at(size: int) -> Bound:
        # A learner that looked at the sample to choose the size of its automata needs a bound that allows for that.
        if run.learner.tries_sizes:
            return reglearn_bound(size, margin, risk)
        return margin_bound(size, margin, run.model.radius_, risk)

    bound = bound_at(m)
    beyond = np.geomspace(bound.useful_from, _CURVE_REACH * max(bound.useful_from, m), _CURVE_POINTS)
    sizes = sorted({m, *map(int, beyond)})
    # No error is above 100%, so that is what a bound that says nothing comes to.
    curve = pd.DataFrame({"m": np.array(sizes, float), "bound": [min(bound_at(size).value or 1, 1) for size in sizes]})
    automata_needed = features_needed(margin**2, risk, m) if run.learner.timeline == "automata" else None
    return Guarantee(bound, risk, curve, automata_needed)
