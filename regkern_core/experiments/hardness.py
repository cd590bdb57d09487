"""The report's last question: among languages of one size, what makes some hard to learn?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from regkern_core.dfa.piecewise import structure
from regkern_core.experiments.protocol import Panel, Rows, trial_count
from regkern_core.experiments.report import OnPiecewise, language_size
from regkern_core.experiments.statistics import Estimate, Finding, Verdict, bootstrap


@dataclass(frozen=True, kw_only=True)
class Hardness(OnPiecewise):
    """Many languages of one size, each with the traits of its minimal DFA and how hard it was to learn.

    A row's "language" is its number, from 1. Its "seed" gives the language back, through `language(states, seed)`.
    """

    key = "hardness"
    title = "What makes a language hard"
    protocol = (
        "The subsequence kernel learns many random languages of one size. A hard one needs many support vectors "
        "(training strings that the answer rests on), and leaves a thin margin between the two classes."
    )
    x_label = "Self-loops outside the sink"
    panels = (Panel("support", "Support vectors"), Panel("margin", "Margin, ρ", log=True))

    trials: int = trial_count(200)
    states: int = language_size(7, "States")

    def trial(self, index: int) -> Rows:
        return [{"language": index + 1, **row} for row in super().trial(index)]

    def measure(self, case: int, seed: int) -> Rows:
        target = self.language(self.states, seed)
        traits = structure(target)
        place = {"series": "Mean", "x": traits.self_loops, "seed": seed}
        return [{**place, **traits._asdict(), **self._hardness(target, seed)}]

    def findings(self, table: pd.DataFrame) -> list[Finding]:
        support = table["support"]
        spread = bootstrap(support.to_numpy(), lambda values: np.percentile(values, 95) / np.percentile(values, 5))
        return [
            Finding(
                "Languages of one size differ widely (6 to 42 support vectors at 7 states)",
                f"{support.min()} to {support.max()}; the 95th percentile is {spread.show('.1f')} times the 5th",
                spread.within(low=2),
            ),
            _effect(table, "self_loops", "Self-loops make a language harder", harder=True),
            _effect(table, "accepting_sink", "An accepting sink makes it harder", harder=True),
            _effect(table, "finite", "Finite languages are easier", harder=False),
            _effect(table, "depth", "Whether depth matters", harder=None),
        ]


def _effect(table: pd.DataFrame, trait: str, claim: str, harder: bool | None) -> Finding:
    """The finding on one trait. `harder` is what the report expects of it, or `None` if it does not say."""
    with_support = _correlation(table, trait, "support")
    with_margin = _correlation(table, trait, "margin")
    verdict: Verdict = "left open"
    if harder is not None:
        verdict = with_support.within(low=0) if harder else with_support.within(high=0)
    measured = (
        f"rank correlation with support vectors {with_support.show('+.2f')}, with margin {with_margin.show('+.2f')}"
    )
    return Finding(claim, measured, verdict)


def _correlation(table: pd.DataFrame, first: str, second: str) -> Estimate:
    return bootstrap(table[[first, second]].to_numpy(float), _spearman)


def _spearman(rows: np.ndarray) -> float:
    """The correlation between the ranks of two columns."""
    middle_rank = (len(rows) + 1) / 2
    x, y = rankdata(rows, axis=0).T - middle_rank
    return x @ y / np.sqrt((x @ x) * (y @ y))
