import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_val_score

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.families import count_ones, divisible, parity, tomita
from regkern_core.errors import InputError
from regkern_core.learners.search import SearchedDFAClassifier
from regkern_core.learners.search.pool import KEPT
from regkern_core.progress import watching
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.sample import draw_sample
from tests.benchmarks.search_contests import abbadingo, stamina


def fitted(sample, effort=1, seed=0):
    return SearchedDFAClassifier(effort, sample.words.alphabet, seed).fit(sample.words, sample.labels)


def drawn(target, count=300, length=15, noise=0.0):
    return draw_sample(target, count, Distribution(length=length), 0, balanced=True, noise=noise)


@pytest.fixture(scope="module")
def unlearnable():
    return drawn(tomita(5), noise=0.5)


@pytest.mark.parametrize(
    ("target", "length"), [(parity([1, 3]), 10), (parity([1, 2]), 100), (divisible(7), 15), (divisible(4, 3), 15)]
)
def test_finds_the_target_exactly_and_stops_early(target, length):
    sample, model = drawn(target, length=length), SearchedDFAClassifier(random_state=0)
    shares = list(model.staged_fit(sample.words, sample.labels))
    assert model.dfa_ == model.automata_[0] == target
    assert model.coef_.tolist() == [2, -1]
    assert shares[-1] < 0.5


def test_sees_through_wrong_labels():
    assert fitted(drawn(divisible(5), noise=0.1), 0.2).automata_[0] == divisible(5)


def test_finds_a_sparse_target_over_a_large_alphabet():
    def step(found, code):
        return found + (found < 2 and code == (3, 7)[found])

    target = DFA.explore("abcdefghijklmnop", 0, step, lambda found: found == 2)
    assert fitted(drawn(target, length=20)).automata_[0] == target


def test_solves_a_large_noisy_problem():
    split = abbadingo(30, 3000, 0, longest=12, noise=0.1)
    assert fitted(split.train, 0.6).score(split.test.words, split.test.labels) > 0.98


@pytest.mark.parametrize("flipped", [False, True])
def test_learns_from_walks_whichever_class_they_are(flipped):
    split = stamina(10, 0.1, 0, n_states=20)
    model = SearchedDFAClassifier(0.3, split.train.words.alphabet, 0)
    model.fit(split.train.words, split.train.labels ^ flipped)
    assert model.score(split.test.words, split.test.labels ^ flipped) > 0.93


def test_every_stage_is_a_weighted_vote_of_minimal_automata(unlearnable):
    model, words, shares = SearchedDFAClassifier(0.15, random_state=0), list(unlearnable.words[:40]), []
    for share in model.staged_fit(unlearnable.words, unlearnable.labels):
        shares.append(share)
        votes = [[automaton.accepts(word) for automaton in model.automata_] for word in words]
        assert model.decision_function(words) == pytest.approx(np.array(votes) @ model.coef_)
        assert all(automaton == automaton.minimize() for automaton in model.automata_)
    assert len(shares) > 2 and shares == sorted(set(shares)) and shares[0] > 0 and shares[-1] == 1
    assert 2 < len(model.automata_) <= KEPT + 1
    assert model.coef_[0] == model.coef_.max()


def test_the_seed_decides_the_result(unlearnable):
    first, again, other = (fitted(unlearnable, 0.03, seed) for seed in (1, 1, 2))
    assert (first.automata_, first.coef_.tolist()) == (again.automata_, again.coef_.tolist())
    assert first.automata_ != other.automata_


def test_a_watcher_can_abandon_the_search(unlearnable):
    calls = []

    def watcher():
        calls.append(None)
        if len(calls) == 50:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), watching(watcher):
        fitted(unlearnable, 1000)
    assert len(calls) == 50


@pytest.mark.parametrize(
    ("words", "labels", "expected"),
    [
        (["", "0"], [1, 0], [1, 0]),
        (["", "", ""], [1, 0, 1], [1, 1, 1]),
        (["0", "0", "0", "1", "1", "1"], [1, 1, 0, 0, 0, 1], [1, 1, 1, 0, 0, 0]),
        (["01", "01"], [0, 1], [0, 0]),
        (["a" * n for n in range(40)], [n % 7 == 2 for n in range(40)], None),
        ([("5c", "gum"), ("5c",), ("gum",), ()], ["yes", "no", "no", "no"], None),
        (["0" + "01" * 5000, "1" + "01" * 5000, "0", "1"], [1, 0, 1, 0], None),
    ],
    ids=["empty word", "no symbols", "conflicts", "a tie", "one symbol", "long symbols", "long words"],
)
def test_awkward_samples(words, labels, expected):
    model = SearchedDFAClassifier(0.05, random_state=0).fit(words, labels)
    assert model.predict(words).tolist() == (expected or labels)


@pytest.mark.parametrize("labels", [[1, 0, 0], [1, 1, 0]])
def test_the_best_automaton_takes_the_majority_when_the_words_are_no_help(labels):
    model = SearchedDFAClassifier(0.01, random_state=0).fit(["01"] * 3, labels)
    assert model.dfa_.accepts("01") == labels[1]


def test_scikit_learn_conventions():
    sample = drawn(count_ones(3), 120)
    words, labels = list(sample.words), np.where(sample.labels, "in", "out")
    model = SearchedDFAClassifier(effort=0.2, random_state=0)
    assert clone(model).get_params() == {"effort": 0.2, "alphabet": None, "random_state": 0}
    assert cross_val_score(model, words, labels, cv=3).tolist() == [1, 1, 1]
    assert pickle.loads(pickle.dumps(model.fit(words, labels))).predict(["111", "1"]).tolist() == ["in", "out"]
    with pytest.raises(InputError, match="'2'"):
        model.predict(["2"])


@pytest.mark.parametrize("effort", [0, -1, float("nan"), float("inf"), "1", None, True])
def test_bad_effort(effort):
    with pytest.raises(InputError, match="effort"):
        SearchedDFAClassifier(effort).fit(["0", "1"], [0, 1])
