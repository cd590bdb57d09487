"""What breeding gains, on targets and seeds that its constants were not chosen on.

Run `python -m tests.benchmarks.breeding`, or name some tables after it: small, noisy, hard, opening.
"""

import itertools
import sys
import time

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import regkern_core as rk
from regkern_core.learners.voters import PooledVote
from regkern_core.samples.words import accepted

FIRST_SEED = 1000  # The constants were chosen on seeds below 100.
MOST_GENERATIONS = 40
N_TRAIN, MEAN_LENGTH, N_FEATURES, MAX_STATES = 300, 8, 1000, 10


def random_target(n_states, alphabet="01"):
    """The first random automaton whose minimal form has `n_states` states."""
    draws = (rk.random_dfa(n_states + 2, alphabet, seed).minimize() for seed in itertools.count(7000 + 100 * n_states))
    return next(dfa for dfa in draws if dfa.n_states == n_states)


def containing(substring):
    return rk.from_regex(f"(0|1)*{substring}(0|1)*").dfa


SMALL = {
    **{f"multiples of {divisor}": rk.divisible(divisor) for divisor in (8, 10, 12)},
    **{f"parity of {positions}": rk.parity(positions) for positions in ([2, 3], [1, 4], [1, 2, 3])},
    **{f"1s are {rest} mod {modulus}": rk.count_ones(modulus, rest) for modulus, rest in ((3, 1), (5, 0), (6, 2))},
    **{f"substring {substring}": containing(substring) for substring in ("0110", "10101")},
    **{f"subsequence {pattern}": rk.shuffle_ideal(pattern, "01") for pattern in ("1001", "001101")},
    **{f"random, {size} states": random_target(size) for size in range(6, 11)},
}
HARD = {
    "random, 20 states": random_target(20),
    "multiples of 11": rk.divisible(11),
    "multiples of 7 in base 3": rk.divisible(7, base=3),
    "random, 8 states, 4 symbols": random_target(8, "abcd"),
}
# The app's examples. The constants were chosen with most of these in view, so only the seeds are new.
OPENING = {
    **{f"multiples of {divisor}": rk.divisible(divisor) for divisor in (3, 5, 7)},
    **{f"parity of {positions}": rk.parity(positions) for positions in ([1, 2], [1, 3])},
    **{f"Tomita {number}": rk.tomita(number) for number in range(3, 8)},
}


def judge(model, split, target):
    """Test accuracy, and whether L* and the heaviest voter give the target."""
    recovered = rk.recover(model, split.train.words, max_states=32, max_queries=20_000).dfa
    heaviest = PooledVote.of(model.automata_, model.coef_).top(1)[0].dfa
    complement = rk.DFA(target.alphabet, target.transitions, ~target.accepting)
    fits_the_sample = np.array_equal(accepted(heaviest, split.train.words), split.train.labels)
    accuracy = model.score(split.test.words, split.test.labels)
    return {
        "accuracy": accuracy,
        "99% or more": accuracy >= 0.99,
        "L*": recovered.minimize() == target,
        "heaviest": heaviest == target,
        "or complement": heaviest in (target, complement),
        # The sample gives no reason to prefer the target to such an automaton.
        "or as good": fits_the_sample and heaviest.n_states <= target.n_states,
    }


def trial(target, seed, noise):
    """One row for the paper's method, and one for breeding until it settles. The cost is in fits of the former."""
    split = rk.draw_split(target, N_TRAIN, 2000, rk.Distribution("poisson", MEAN_LENGTH), seed, noise=noise)
    words, labels = split.train.words, split.train.labels
    start = time.process_time()
    model = blind = rk.RandomDFAClassifier(N_FEATURES, MAX_STATES, random_state=seed).fit(words, labels)
    one_fit = time.process_time() - start
    while not model.settled_ and model.generations < MOST_GENERATIONS:
        model = model.next_generation(words, labels)
    fits = (time.process_time() - start) / one_fit
    yield {"method": "blind", **judge(blind, split, target), "generations": 0, "fits": 1}
    yield {"method": "bred", **judge(model, split, target), "generations": model.generations, "fits": fits}


def report(title, targets, n_seeds, noise=0.0):
    seeds = range(FIRST_SEED, FIRST_SEED + n_seeds)
    table = pd.DataFrame(
        {"target": name, **row} for name, dfa in targets.items() for seed in seeds for row in trial(dfa, seed, noise)
    )
    print(f"\n{title}: {n_seeds} seeds for each target")
    print(table.groupby(["method", "target"], sort=False).mean().sort_index().round(3).to_string())
    print(table.drop(columns="target").groupby("method").mean().round(4).to_string())
    gains = np.diff(table["accuracy"].to_numpy().reshape(-1, 2))
    print(f"Breeding ended below the paper's method in {np.sum(gains < 0)} of {len(gains)} runs.", flush=True)


TABLES = {
    "small": lambda: report("Small targets", SMALL, 10),
    "noisy": lambda: report("Small targets, 10% of the training labels wrong", SMALL, 5, noise=0.1),
    "hard": lambda: report("Hard targets", HARD, 10),
    "opening": lambda: report("The app's opening setting", OPENING, 20),
}

if __name__ == "__main__":
    with threadpool_limits(1):
        list(trial(rk.divisible(3), seed=0, noise=0.1))  # Compile.
        for name in sys.argv[1:] or TABLES:
            TABLES[name]()
