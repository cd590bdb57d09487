import re
from itertools import product
from pathlib import Path
from unittest.mock import Mock

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.tree import ExtraTreeClassifier

import regkern_core as rk
from regkern_core import sweep
from regkern_core.dfa.sampling import random_automata
from regkern_core.experiments import feature_seed, sample_seed, sweeps
from regkern_core.kernels import reuse
from regkern_core.kernels.bits import Bits
from regkern_core.kernels.running import acceptance
from regkern_core.learners import random_dfa

TARGET = rk.divisible(3, 2)
SVM = rk.RandomDFAClassifier(130, 4)


def loop_of_fits(estimator, grid, seeds, **sampling):
    rows = []
    for point in product(*grid.values()):
        setting = dict(zip(grid, point, strict=True))
        parameters = {"m": 60, "length": 8, "noise": 0} | setting
        m, length, noise = parameters.pop("m"), parameters.pop("length"), parameters.pop("noise")
        for seed in seeds:
            lengths = rk.Distribution("poisson", length)
            split = rk.draw_split(TARGET, m, 100, lengths, sample_seed(seed), noise=noise, **sampling)
            model = clone(estimator).set_params(random_state=feature_seed(seed), **parameters)
            accuracy = model.fit(split.train.words, split.train.labels).score(split.test.words, split.test.labels)
            margin = getattr(model, "margin_", None) or np.nan
            rows.append({**setting, "seed": seed, "accuracy": accuracy, "margin": margin})
    return pd.DataFrame(rows)


@pytest.mark.parametrize(
    ("estimator", "grid", "sampling"),
    [
        (SVM, {"n_features": [1, 64, 200, 65], "max_states": [2, 4, 18], "m": [20, 60]}, {}),
        (SVM, {"m": [60, 15], "noise": [0, 0.2], "length": [3, 9]}, {"balanced": True, "longer": True}),
        (SVM, {"sizes": ["equal", "lemma18"], "n_features": [30, 70], "C": [0.1, 10]}, {}),
        (SVM, {"generations": [3, 0, 1], "n_features": [40, 70], "noise": [0, 0.1]}, {}),
        (rk.AdaBoost(), {"n_features": [20, 100]}, {}),
        (rk.RegLearn(), {"m": [24, 30]}, {}),
        (SVM, {}, {}),
    ],
)
def test_a_sweep_is_a_loop_of_fits_to_the_last_bit(estimator, grid, sampling):
    table = sweep(estimator, TARGET, grid, [3, 1], m=60, n_test=100, **sampling)
    pd.testing.assert_frame_equal(table, loop_of_fits(estimator, grid, [3, 1], **sampling), check_exact=True)
    assert estimator.random_state is None and not hasattr(estimator, "classes_")


def test_nested_work_is_done_once(monkeypatch):
    runs, generations = Mock(wraps=reuse.acceptance), Mock(wraps=random_dfa.breed)
    monkeypatch.setattr(reuse, "acceptance", runs)
    monkeypatch.setattr(random_dfa, "breed", generations)
    sweep(SVM, TARGET, {"n_features": [10, 200, 50], "max_states": [3, 5], "m": [30, 60], "noise": [0, 0.1]}, seeds=1)
    assert runs.call_count == 2
    sweep(SVM, TARGET, {"generations": [4, 1, 2], "m": [30, 60]}, seeds=1)
    assert generations.call_count == 2 * 4


def test_noise_draws_no_new_strings_and_a_smaller_sample_no_new_gram_matrix(monkeypatch):
    draws, grams = Mock(wraps=sweeps.draw_split), Mock(wraps=Bits.gram)
    monkeypatch.setattr(sweeps, "draw_split", draws)
    monkeypatch.setattr(Bits, "gram", lambda bits: grams(bits))
    sweep(SVM, TARGET, {"m": [30, 60, 45]}, seeds=1)
    assert grams.call_count == 1
    sweep(SVM, TARGET, {"noise": [0.1, 0, 0.2]}, seeds=1)
    assert draws.call_count == 2


def test_a_peer_that_runs_out_of_time_has_no_score():
    assert sweep(rk.EDSM(seconds=1e-6), TARGET, {}, seeds=1)["accuracy"].isna().all()


def test_the_memory_is_not_fooled_by_other_automata_or_other_words():
    split, other = (rk.draw_split(TARGET, 30, 30, rk.Distribution("fixed", 6), seed) for seed in (0, 1))
    with reuse.reusing(reuse.FeatureMemory(), split):
        drawn = reuse.draw_automata(70, 5, TARGET.alphabet, 0, "lemma18")
        reuse.answers_of(drawn, split.train.words).packed[:] = 0
        changed = reuse.draw_automata(70, 5, TARGET.alphabet, 0, "lemma18")
        changed.accepting[69] ^= True
        lists = split.train.words, split.train.words[:7], split.train.words[1:], split.test.words, other.train.words
        for automata, words in product([drawn, drawn[:3], changed, random_automata(70, 5, "01", 1)], lists):
            assert np.array_equal(reuse.answers_of(automata, words).packed, acceptance(automata, words).packed)


def test_any_scikit_learn_estimator_is_seeded_and_swept():
    pipeline = make_pipeline(CountVectorizer(analyzer="char"), ExtraTreeClassifier())
    grid = {"countvectorizer__ngram_range": [(1, 1), (1, 3)]}
    table = sweep(pipeline, rk.tomita(4), grid, seeds=3)
    assert table.groupby("countvectorizer__ngram_range")["accuracy"].mean().diff().iloc[1] > 0.05
    assert table["margin"].isna().all()
    pd.testing.assert_frame_equal(table, sweep(pipeline, rk.tomita(4), grid, seeds=3))


def test_a_sample_of_one_class_has_no_score():
    table = sweep(rk.Majority(), rk.divisible(2, 2), {"m": [1, 50]}, seeds=2)
    assert table["accuracy"].isna().tolist() == [True, True, False, False]


def test_each_seed_can_have_its_own_target():
    table = sweep(SVM, lambda seed: rk.divisible(3 + seed, 2), {}, seeds=2)
    assert table["accuracy"][1] == sweep(SVM, rk.divisible(4, 2), {}, seeds=[1])["accuracy"][0]


def test_the_table_is_the_same_on_other_processes_and_on_a_dask_cluster():
    distributed = pytest.importorskip("distributed")
    grid = {"n_features": [30, 300], "m": [40, 80]}
    alone = sweep(SVM, TARGET, grid, seeds=4)
    pd.testing.assert_frame_equal(alone, sweep(SVM, TARGET, grid, seeds=4, n_jobs=2), check_exact=True)
    # Workers are threads here, to start quickly, but every job and result still crosses a socket.
    where = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None, "worker_dashboard_address": None}
    where["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, processes=False, **where) as cluster,
        distributed.Client(cluster),
        joblib.parallel_config(backend="dask"),
    ):
        shared = sweep(SVM, TARGET, grid, seeds=4, n_jobs=-1)
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) > 0
    pd.testing.assert_frame_equal(alone, shared, check_exact=True)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"grid": {"T": [10]}}, "'T'.*n_features"),
        ({"grid": {"m": 100}}, "list of at least one"),
        ({"grid": {"m": []}}, "list of at least one"),
        ({"grid": {"m": [10.5]}}, "whole number"),
        ({"grid": {"noise": [5]}}, "from 0 to 1"),
        ({"grid": {"length": ["long"]}}, "length must be a number"),
        ({"grid": {"n_features": [10, "many"]}}, "n_features must be a whole number"),
        ({"grid": [10, 100]}, "dictionary"),
        ({"grid": {"m": [10]}, "distribution": rk.Distribution("all", 3)}, "no m to vary"),
        ({"distribution": "poisson"}, "Distribution"),
        ({"seeds": 0}, "number of seeds"),
        ({"seeds": []}, "empty"),
        ({"n_jobs": 0}, "n_jobs"),
        ({"target": "(01)*"}, "must be a DFA"),
        ({"estimator": rk.RandomDFAClassifier}, "estimator must be"),
    ],
)
def test_a_mistake_is_named(changes, message):
    with pytest.raises(rk.InputError, match=message):
        sweep(**{"estimator": SVM, "target": TARGET, "grid": {}, "seeds": 1} | changes)


def test_the_manuals_first_example_runs():
    manual = (Path(__file__).parents[2] / "docs" / "sweeps.md").read_text(encoding="utf-8")
    names = {}
    exec(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[0], names)
    assert list(names["table"].columns) == ["n_features", "max_states", "seed", "accuracy", "margin"]
