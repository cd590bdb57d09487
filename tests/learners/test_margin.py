import numpy as np
import pytest
from scipy.optimize import nnls
from sklearn.svm import LinearSVC

from regkern_core.dfa.families import count_ones, divisible, parity, tomita
from regkern_core.dfa.sampling import random_dfa
from regkern_core.errors import InputError
from regkern_core.learners.random_dfa import RandomDFAClassifier
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.sample import draw_sample


def margin_by_nnls(points, labels):
    """The least-distance problem in its textbook form."""
    signed = np.unique(points * np.where(labels, 1, -1)[:, None], axis=0)  # nnls stops short on repeated columns.
    system = np.vstack([signed.T, np.ones(len(signed))])
    goal = np.append(np.zeros(points.shape[1]), 1)
    u, residual = nnls(system, goal, maxiter=100_000)
    return None if residual < 1e-7 else np.linalg.norm(system[:-1] @ u) / u.sum()


def embedded(model, words):
    return model.features_.transform(words).astype(float) / np.sqrt(len(model.coef_))


def random_case(seed):
    rng = np.random.default_rng(seed)
    target = [divisible(3), parity([1, 3]), count_ones(2), tomita(4), random_dfa(12, "01", seed)][seed % 5]
    distribution = Distribution("poisson", rng.choice([6, 10, 15]))
    sample = draw_sample(target, rng.choice([40, 150, 300]), distribution, seed, noise=rng.choice([0, 0, 0.03]))
    count = int(len(sample) * rng.choice([0.1, 0.4, 0.5, 0.6, 1, 4]))
    return sample, RandomDFAClassifier(count, int(rng.choice([2, 3, 3, 4, 8, 18])), random_state=seed)


def test_margin_and_separability_agree_with_scipy():
    outcomes = []
    for seed in range(120):
        sample, model = random_case(seed)
        if len(set(sample.labels)) == 1:
            continue
        model.fit(sample.words, sample.labels)
        points = embedded(model, sample.words)
        expected = margin_by_nnls(points, sample.labels)
        outcomes.append(expected is None)
        if expected is None:
            assert (model.margin_, model.C_) == (None, 10)
        else:
            assert model.margin_ == pytest.approx(expected, rel=1e-5)
            slack = model.decision_function(sample.words) * np.where(sample.labels, 1, -1)
            assert slack.min() > 0.999
            assert np.allclose(slack[model.support_], 1, atol=1e-3)
        assert model.radius_ == pytest.approx(np.linalg.norm(points, axis=1).max())
    assert 30 < sum(outcomes) < len(outcomes) - 30


def test_many_strings_and_few_features():
    sample = draw_sample(count_ones(2), 3000, Distribution(), 0)
    for count, n, separable in (66, 2, True), (200, 18, False), (300, 3, True):
        model = RandomDFAClassifier(count, n, random_state=0).fit(sample.words, sample.labels)
        points = embedded(model, sample.words)
        assert (model.margin_ is not None) == (margin_by_nnls(points, sample.labels) is not None) == separable
        if separable:  # A hyperplane attains the margin, and a point of the convex hull is as near: it is optimal.
            signs, w = np.where(sample.labels, 1, -1), model.dual_coef_ @ points
            assert (model.dual_coef_ * signs >= 0).all()
            assert (signs * (points @ w)).min() / np.linalg.norm(w) == pytest.approx(model.margin_, rel=1e-3)
            assert np.linalg.norm(w) / np.abs(model.dual_coef_).sum() == pytest.approx(model.margin_)


@pytest.mark.parametrize(
    ("count", "n", "C", "generations"),
    [(40, 4, 10, 0), (600, 4, 1, 0), (600, 18, 10, 0), (66, 2, 100, 0), (3, 3, 0.1, 0), (300, 8, 10, 5)],
)
def test_soft_margin_is_as_good_as_liblinears(count, n, C, generations):
    sample = draw_sample(divisible(3), 200, Distribution("poisson", 7), 1, noise=0.1)
    model = RandomDFAClassifier(count, n, random_state=0, C=C, generations=generations)
    model.fit(sample.words, sample.labels)
    points, signs = embedded(model, sample.words), np.where(sample.labels, 1, -1)
    theirs = LinearSVC(C=C, loss="hinge", fit_intercept=False, tol=1e-6, max_iter=10**6, random_state=0)

    def objective(w):
        return w @ w / 2 + C * np.maximum(0, 1 - signs * (points @ w)).sum()

    best = objective(theirs.fit(points, signs).coef_[0])
    assert objective(model.coef_ * np.sqrt(len(model.coef_))) == pytest.approx(best, rel=2e-3)


def test_the_margin_does_not_depend_on_C():
    sample = draw_sample(divisible(3), 100, Distribution(), 0)
    hard, soft = (RandomDFAClassifier(random_state=0, C=C).fit(sample.words, sample.labels) for C in (None, 0.1))
    assert (hard.C_, soft.C_) == (None, 0.1)
    assert hard.margin_ == soft.margin_
    assert np.linalg.norm(soft.coef_) < np.linalg.norm(hard.coef_) / 2


def test_conflicting_labels_go_to_the_majority():
    model = RandomDFAClassifier(random_state=0).fit(["0", "0", "0", "1"], [True, True, False, False])
    assert model.margin_ is None
    assert model.predict(["0", "1"]).tolist() == [True, False]


@pytest.mark.parametrize("C", [0, -1, "1", np.inf, np.nan])
def test_bad_C(C):
    with pytest.raises(InputError, match="C must be"):
        RandomDFAClassifier(C=C).fit(["0", "1"], [0, 1])
