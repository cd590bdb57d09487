"""Run every experiment at its defaults, then the variations that docs/ discusses, and print the findings.

With `--coverage`, check the intervals of the worst case over many seeds instead.
"""

import sys
import time

import numpy as np

from regkern_core.experiments import (
    EXPERIMENTS,
    ErrorCurve,
    ExactRecovery,
    Hardness,
    LongStrings,
    ParityMargins,
    WorstMargin,
    WorstSupport,
)
from regkern_core.experiments.worst_case import growth_rates, margin_power

VARIATIONS = [
    *(ExactRecovery(length=length) for length in (3, 5, 8)),
    *(ExactRecovery(length=length, shortest=True) for length in (5, 10)),
    ExactRecovery(m=1000, trials=20),
    ParityMargins(length=9, trials=4),
    LongStrings(trials=60),
    *(ErrorCurve(states=states) for states in (4, 14)),
    ErrorCurve(m=1000),
    WorstSupport(m=800, trials=100),
    WorstMargin(m=800, trials=100),
    *(kind(normalize=False) for kind in (ErrorCurve, WorstSupport, WorstMargin, Hardness)),
]


def print_findings():
    for experiment in [*(kind() for kind in EXPERIMENTS), *VARIATIONS]:
        experiment.trial(0)  # Compiles.
        start = time.process_time()
        table = experiment.run()
        print(f"{experiment}: {len(experiment):,} trials, {time.process_time() - start:.0f} s")
        for series, rows in experiment.summary(table, experiment.panels[0].column).groupby("series", sort=False):
            print(f"  {series}:", *(f"{row.x}: {row.value:.3g};" for row in rows.itertuples()))
        for finding in experiment.findings(table):
            print("  " + " | ".join(finding), flush=True)


def print_coverage(seeds=range(1, 41)):
    """How often one seed's interval for the worst case holds the mean over the other seeds."""
    tables = [WorstSupport(seed=seed).run() for seed in seeds]
    statistics = {
        "early growth": lambda table: growth_rates(table)[0],
        "late growth": lambda table: growth_rates(table)[1],
        "power of the margin": margin_power,
    }
    for name, statistic in statistics.items():
        values, lows, highs = np.array([statistic(table) for table in tables]).T
        others = (values.sum() - values) / (len(values) - 1)
        print(f"{name}: {np.sum((lows <= others) & (others <= highs))} of {len(values)} intervals cover the mean")


if __name__ == "__main__":
    print_coverage() if "--coverage" in sys.argv else print_findings()
