"""`sweep` against a loop of fits: the same table, and the ratio of their processor times on one thread."""

from itertools import product

import numpy as np
import pandas as pd

import regkern_core as rk
from regkern_core.experiments import feature_seed, sample_seed, sweep
from tests.benchmarks.timing import best_times

T = [10, 30, 100, 300, 1000, 3000, 10_000]
N = [2, 3, 4, 6, 10, 18]
M = [20, 50, 100, 200, 300, 500, 1000]
GRIDS = {
    "T": {"n_features": T},
    "m": {"m": M},
    "noise": {"noise": [0, 0.02, 0.05, 0.1, 0.2, 0.3]},
    "generations": {"generations": [0, 1, 2, 5, 10, 15, 20]},
    "T and n": {"n_features": T, "max_states": N},
    "T and m": {"n_features": T, "m": M},
    "T and length": {"n_features": T, "length": [4, 8, 15, 30, 60]},
    "m and n": {"m": M, "max_states": N},
    "n and length": {"max_states": N, "length": [4, 8, 15, 30, 60]},
}
SEEDS = range(100, 104)


def loop_of_fits(target, grid, seeds):
    """What one would write without `sweep`."""
    rows = []
    for point in product(*grid.values()):
        setting = dict(zip(grid, point, strict=True))
        parameters = {"n_features": 1000, "max_states": 10, "m": 300, "length": 8, "noise": 0} | setting
        m, length, noise = parameters.pop("m"), parameters.pop("length"), parameters.pop("noise")
        for seed in seeds:
            split = rk.draw_split(target, m, 1000, rk.Distribution("poisson", length), sample_seed(seed), noise=noise)
            model = rk.RandomDFAClassifier(**parameters, random_state=feature_seed(seed))
            model.fit(split.train.words, split.train.labels)
            accuracy = model.score(split.test.words, split.test.labels)
            rows.append({**setting, "seed": seed, "accuracy": accuracy, "margin": model.margin_ or np.nan})
    return pd.DataFrame(rows)


def compare(name, target, grid):
    tables = {}

    def by_loop():
        tables["loop"] = loop_of_fits(target, grid, SEEDS)

    def by_sweep():
        tables["sweep"] = sweep(rk.RandomDFAClassifier(1000, 10), target, grid, SEEDS)

    loop_time, sweep_time = best_times(by_loop, by_sweep, repeats=2)
    pd.testing.assert_frame_equal(tables["loop"], tables["sweep"], check_exact=True)
    trials = len(tables["loop"])
    print(f"| {name} | {trials} | {loop_time:.2f} s | {sweep_time:.2f} s | {loop_time / sweep_time:.1f} |", flush=True)
    return loop_time / sweep_time


if __name__ == "__main__":
    print("| Grid | Trials | Loop | `sweep` | Ratio |")
    ratios = [compare(name, rk.divisible(3, 2), grid) for name, grid in GRIDS.items()]
    print(f"The tables are identical. The geometric mean of the ratios is {np.exp(np.mean(np.log(ratios))):.1f}.")
