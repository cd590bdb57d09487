"""How often `recover` reads the target out of an imperfect neural network, beside AALpy's L*.

    python -m tests.benchmarks.black_boxes [--seeds 4] [--first-seed 1000]

It prints the table of docs/recovery.md. Everything is counted in queries and steps, so a busy machine gives the same.
Seeds below 1000 are for trying things out.
"""

import argparse
import random
from contextlib import suppress
from functools import cache
from itertools import product

import numpy as np
import pandas as pd
from aalpy import run_Lstar
from aalpy.base import SUL
from aalpy.oracles import RandomWordEqOracle
from threadpoolctl import threadpool_limits

import regkern_core as rk
from regkern_core import limits
from regkern_core.streams import derive
from tests.benchmarks.networks import Perceptron, Recurrent

LONGEST = 20
LENGTHS = rk.Distribution("uniform", LONGEST / 2)
N_TRAIN = 300
N_WORDS = 1000  # On so many random words, every method tests its hypotheses.
LEAST_ACCURACY = 0.8  # A worse network has not learned the language, so there is nothing to read.


class OutOfBudget(Exception):
    pass


class NetworkSUL(SUL):
    """The network as AALpy wants it. A word counts as one query, though AALpy also gets each prefix's answer."""

    def __init__(self, network):
        super().__init__()
        self.answer = cache(lambda word: bool(network([word])[0] > 0.5))
        self.asked = 0

    def query(self, word):
        self.asked += 1
        if self.asked > limits.QUERIES.most:
            raise OutOfBudget
        return super().query(word)

    def pre(self):
        self.word = ""

    def post(self):
        pass

    def step(self, letter):
        self.word += letter or ""
        return self.answer(self.word)


class RecordingOracle(RandomWordEqOracle):
    """AALpy's random-word oracle, which here also keeps each hypothesis and applies our budget of states."""

    def __init__(self, sul, longest):
        super().__init__(["0", "1"], sul, num_walks=N_WORDS, min_walk_len=1, max_walk_len=longest)
        self.hypotheses = []

    def find_cex(self, hypothesis):
        if hypothesis.size > limits.RECOVERED_STATES.most:
            raise OutOfBudget
        dfa = rk.DFA.explore(
            "01",
            hypothesis.initial_state,
            step=lambda state, bit: state.transitions[str(bit)],
            accepts=lambda state: state.is_accepting,
        )
        self.hypotheses.append(dfa)
        return super().find_cex(hypothesis)


def aalpy_lstar(network, longest, seed):
    """AALpy's result (its last hypothesis, if a budget ran out) and all its hypotheses."""
    random.seed(seed)
    sul = NetworkSUL(network)
    oracle = RecordingOracle(sul, longest)
    with suppress(OutOfBudget):
        run_Lstar(["0", "1"], sul, oracle, "dfa", print_level=0)
    return oracle.hypotheses[-1], oracle.hypotheses


def results(network, seed):
    """Each method's result and hypotheses. No method sees the target, or the network's training words."""
    words = LENGTHS.draw(("0", "1"), N_WORDS, derive(seed, "words"))
    for name, options in {
        "L*": {},
        "L*, tolerance 0.01": {"tolerance": 0.01},
        "L*, tolerance 0.05": {"tolerance": 0.05},
        "The search": {"learner": rk.SearchedDFAClassifier(random_state=seed)},
    }.items():
        found = rk.recover(network, words, **options)
        yield name, found.dfa, [hypothesis.dfa for hypothesis in found.hypotheses]
    for longest in LONGEST, LONGEST // 2:
        yield f"AALpy's L*, words up to {longest}", *aalpy_lstar(network, longest, seed)


def trial(kind, number, seed):
    """A row for each method, or none if the network is perfect on its test words or has not learned."""
    target = rk.tomita(number)
    seed = derive(seed, kind.__name__, number) % 2**32
    split = rk.draw_split(target, N_TRAIN, 2000, LENGTHS, seed, balanced=True)
    network = kind(list(split.train.words), split.train.labels, seed)
    accuracy = np.mean((network(list(split.test.words)) > 0.5) == split.test.labels)
    print(f"{kind.__name__}, Tomita {number}: {accuracy:.2%}", end=" ")
    rows = []
    if LEAST_ACCURACY <= accuracy < 1:
        for method, dfa, hypotheses in results(network, seed):
            exact = dfa.minimize() == target
            passed = any(hypothesis.minimize() == target for hypothesis in hypotheses)
            rows.append((kind.__name__, method, accuracy, exact, passed, dfa.n_states))
            print("exact" if exact else f"{dfa.n_states}", end=" ")
    print(flush=True)
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=4)
    parser.add_argument("--first-seed", type=int, default=1000)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    cases = product(seeds, (Recurrent, Perceptron), range(1, 8))
    rows = [row for seed, kind, number in cases for row in trial(kind, number, seed)]
    table = pd.DataFrame(rows, columns=["network", "method", "accuracy", "exact", "among hypotheses", "states"])
    summary = {
        "networks": ("exact", "size"),
        "median accuracy": ("accuracy", "median"),
        "exact": ("exact", "sum"),
        "among hypotheses": ("among hypotheses", "sum"),
        "median states": ("states", "median"),
    }
    print(table.groupby(["network", "method"], sort=False).agg(**summary).to_string())
    print(table.groupby("method", sort=False).agg(**summary).to_string())


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
