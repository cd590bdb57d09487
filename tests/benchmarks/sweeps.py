"""`sweep` against a loop of fits: the same table, and the ratio of their processor times on one thread."""

from itertools import product

import numpy as np
import pandas as pd

import regkern_core as rk
from regkern_core.experiments import feature_seed, sample_seed
from tests.benchmarks.timing import best_times

T = [10, 30, 100, 300, 1000, 3000, 10_000]
N = [2, 3, 4, 6, 10, 18]
M = [20, 50, 100, 200, 300, 500, 1000]
GRIDS = {
    "T": {"n_features": T},
    "m": {"m": M},
    "n": {"max_states": N},
    "noise": {"noise": [0, 0.02, 0.05, 0.1, 0.2, 0.3]},
    "generations": {"generations": [0, 1, 2, 5, 10, 15, 20]},
    "T and n": {"n_features": T, "max_states": N},
    "T and m": {"n_features": T, "m": M},
    "m and n": {"m": M, "max_states": N},
}
# What stays fixed where the grid does not say.
SETTINGS = {
    "The app's": {"n_features": 1000, "max_states": 10, "m": 300, "length": 8},
    "The paper's": {"n_features": 1000, "max_states": 18, "m": 300, "length": 15},
    "Long strings": {"n_features": 1000, "max_states": 18, "m": 300, "length": 100},
}
TARGET = rk.divisible(3, 2)
SEEDS = range(100, 103)


def loop_of_fits(fixed, grid):
    """What one would write without `sweep`."""
    rows = []
    for point in product(*grid.values()):
        setting = dict(zip(grid, point, strict=True))
        parameters = fixed | setting
        m = parameters.pop("m")
        lengths = rk.Distribution("poisson", parameters.pop("length"))
        noise = parameters.pop("noise", 0)
        for seed in SEEDS:
            split = rk.draw_split(TARGET, m, 1000, lengths, sample_seed(seed), noise=noise)
            model = rk.RandomDFAClassifier(**parameters, random_state=feature_seed(seed))
            model.fit(split.train.words, split.train.labels)
            accuracy = model.score(split.test.words, split.test.labels)
            rows.append({**setting, "seed": seed, "accuracy": accuracy, "margin": model.margin_ or np.nan})
    return pd.DataFrame(rows)


def speed_up(fixed, grid):
    """The loop's time divided by the sweep's. Their tables must be identical."""
    tables = {}

    def by_loop():
        tables["loop"] = loop_of_fits(fixed, grid)

    def by_sweep():
        model = rk.RandomDFAClassifier(fixed["n_features"], fixed["max_states"])
        lengths = rk.Distribution("poisson", fixed["length"])
        tables["sweep"] = rk.sweep(model, TARGET, grid, SEEDS, m=fixed["m"], distribution=lengths)

    loop_time, sweep_time = best_times(by_loop, by_sweep, repeats=2)
    pd.testing.assert_frame_equal(tables["loop"], tables["sweep"], check_exact=True)
    return loop_time / sweep_time


if __name__ == "__main__":
    print("| Setting |", " | ".join(GRIDS), "|")
    for name, fixed in SETTINGS.items():
        print(f"| {name} |", " | ".join(f"{speed_up(fixed, grid):.1f}" for grid in GRIDS.values()), "|", flush=True)
    print("Every table was identical to the loop's.")
