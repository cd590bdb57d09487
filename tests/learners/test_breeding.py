import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

import regkern_core as rk
from regkern_core.dfa.sampling import random_automata
from regkern_core.learners.variation import vary
from regkern_core.learners.voters import PooledVote
from tests.learners.test_margin import embedded, margin_by_nnls

SHORT = rk.Distribution("poisson", 8)
SAMPLE = rk.draw_sample(rk.divisible(5), 200, SHORT, 0)


def same_fit(first, second):
    return list(first.automata_) == list(second.automata_) and np.array_equal(first.coef_, second.coef_)


@pytest.mark.parametrize("seed", [lambda: 3, lambda: np.random.default_rng(3), lambda: np.random.RandomState(3)])
def test_stepping_is_the_same_as_fitting_and_leaves_the_parent_alone(seed):
    model = rk.RandomDFAClassifier(200, 8, random_state=seed()).fit(SAMPLE.words, SAMPLE.labels)
    for generations in 1, 2, 3:
        before = pickle.loads(pickle.dumps(model))
        child = model.next_generation(list(SAMPLE.words), SAMPLE.labels)
        direct = rk.RandomDFAClassifier(200, 8, random_state=seed(), generations=generations)
        assert child.generations == generations == model.generations + 1
        assert same_fit(child, clone(direct).fit(SAMPLE.words, SAMPLE.labels))
        assert same_fit(child, before.next_generation(SAMPLE.words, SAMPLE.labels))
        assert same_fit(model, before)
        model = child


def test_every_generation_is_a_maximum_margin_vote():
    model = rk.RandomDFAClassifier(300, 8, random_state=0).fit(SAMPLE.words, SAMPLE.labels)
    for _ in range(6):
        model = model.next_generation(SAMPLE.words, SAMPLE.labels)
        expected = margin_by_nnls(embedded(model, SAMPLE.words), SAMPLE.labels)
        assert model.margin_ == (None if expected is None else pytest.approx(expected, rel=1e-4))
        assert len(model.features_.get_feature_names_out()) == len(model.automata_)


@pytest.mark.parametrize("target", [rk.divisible(7), rk.parity([1, 3]), rk.tomita(3), rk.from_formula("abca")])
def test_breeding_learns_what_blind_drawing_does_not(target):
    blind, bred = [], []
    for seed in range(3):
        split = rk.draw_split(target, 300, 1000, SHORT, seed)
        model = rk.RandomDFAClassifier(1000, 10, random_state=seed).fit(split.train.words, split.train.labels)
        blind.append(model.score(split.test.words, split.test.labels))
        while not model.settled_ and model.generations < 30:
            model = model.next_generation(split.train.words, split.train.labels)
        bred.append(model.score(split.test.words, split.test.labels))
        if model.settled_:
            heaviest = PooledVote.of(model.automata_, model.coef_).top(1)[0].dfa
            assert [heaviest.accepts(word) for word in split.train.words] == split.train.labels.tolist()
            assert heaviest.n_states <= target.n_states + 1
    assert np.mean(blind) < 0.97
    assert np.median(bred) > 0.99


def test_wrong_labels_do_not_make_it_worse():
    gains = []
    for seed, target in enumerate([rk.divisible(3), rk.divisible(4), rk.tomita(4), rk.count_ones(3)]):
        split = rk.draw_split(target, 300, 1000, SHORT, seed, noise=0.1)
        models = [rk.RandomDFAClassifier(400, 10, random_state=seed, generations=count) for count in (0, 12)]
        blind, bred = (
            model.fit(split.train.words, split.train.labels).score(split.test.words, split.test.labels)
            for model in models
        )
        gains.append(bred - blind)
    assert np.mean(gains) > 0.03


@pytest.mark.parametrize("seed", range(40))
def test_odd_settings_give_a_whole_classifier(seed):
    rng = np.random.default_rng(seed)
    alphabet = [("a",), ("0", "1"), ("5c", "10c", "gum"), tuple(map(chr, range(200, 300)))][seed % 4]
    words = list(rk.Distribution("geometric", rng.choice([1, 6, 200])).draw(alphabet, rng.choice([2, 9, 70]), seed))
    labels = rng.permutation(len(words)) % 2  # Short words repeat, so some have both labels.
    count, n = int(rng.choice([1, 2, 3, 25, 130])), int(rng.choice([1, 2, 5, 64]))
    settings = {"C": rng.choice([None, 0.01, 100.0]), "sizes": rng.choice(["lemma18", "equal"]), "generations": 3}
    model = rk.RandomDFAClassifier(count, n, alphabet, seed, **settings).fit(words, labels)
    assert 1 <= len(model.automata_) <= count
    assert max(dfa.n_states for dfa in model.automata_) <= n
    answers = np.array([[dfa.accepts(word) for dfa in model.automata_] for word in words])
    assert np.allclose(model.decision_function(words), answers @ model.coef_)
    assert np.allclose(model.coef_, model.dual_coef_ @ answers / len(model.automata_))
    assert len(model.support_) > 0


def test_no_symbols_at_all():
    model = rk.RandomDFAClassifier(generations=2).fit(["", "", ""], [1, 1, 0])
    assert model.predict([""]).tolist() == [1]


def test_children_have_only_reachable_states():
    transitions, sizes = vary(random_automata(300, 6, "abc", 0, "equal"), np.random.default_rng(0))
    for table, size in zip(transitions, sizes, strict=True):
        reached = {0}
        for _ in range(size):
            reached |= set(table[list(reached)].ravel().tolist())
        assert reached == set(range(size))


def test_misuse_gets_a_sentence():
    with pytest.raises(NotFittedError):
        rk.RandomDFAClassifier().next_generation(SAMPLE.words, SAMPLE.labels)
    with pytest.raises(rk.InputError, match="that `fit` was given"):
        rk.RandomDFAClassifier(20).fit(SAMPLE.words, SAMPLE.labels).next_generation(SAMPLE.words, ~SAMPLE.labels)
    for generations in -1, 1.5, "2":
        with pytest.raises(rk.InputError, match="generations"):
            rk.RandomDFAClassifier(generations=generations).fit(SAMPLE.words, SAMPLE.labels)
