"""What every estimator promises."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

import regkern_core as rk

SAMPLE = rk.draw_sample(rk.from_formula("aab"), 90, rk.Distribution("poisson", 5), 0)
WORDS, LABELS = list(SAMPLE.words), np.where(SAMPLE.labels, "in", "out")
CLASSIFIERS = [rk.RandomDFAClassifier, rk.RegLearn, rk.SubsequenceClassifier, rk.AdaBoost, rk.Regress, rk.BestFeature]


def seeded(kind):
    model = kind()
    return model.set_params(random_state=0) if "random_state" in model.get_params() else model


@pytest.mark.parametrize("kind", CLASSIFIERS)
def test_scikit_learn_conventions(kind):
    with pytest.raises(NotFittedError):
        kind().predict(WORDS)
    model = seeded(kind).fit(WORDS, LABELS)
    scores = model.decision_function(WORDS)
    assert np.array_equal(pickle.loads(pickle.dumps(model)).decision_function(WORDS), scores)
    assert np.array_equal(clone(model).fit(pd.Series(WORDS), pd.Series(LABELS)).decision_function(WORDS), scores)
    assert cross_val_score(seeded(kind), WORDS, LABELS, cv=3).mean() > 0.6
    assert model.predict([]).shape == (0,)
    renamed = [tuple({"a": "10c", "b": "gum"}[symbol] for symbol in word) for word in WORDS]
    assert np.array_equal(clone(model).fit(renamed, LABELS).predict(renamed), model.predict(WORDS))


def test_pipelines_and_grid_search():
    pipeline = make_pipeline(rk.RandomDFAFeatures(200, random_state=0), LogisticRegression())
    search = GridSearchCV(pipeline, {"randomdfafeatures__max_states": [1, 4]}, cv=3).fit(WORDS, LABELS)
    assert search.best_params_ == {"randomdfafeatures__max_states": 4}


@pytest.mark.parametrize("kind", [*CLASSIFIERS, rk.Majority])
def test_bad_samples_get_a_sentence(kind):
    for words, labels, message in [
        (["a", "b"], [1, 1], "needs both"),
        (["a", "b", "ab"], [0, 1, 2], "3 different labels"),
        (["a", "b"], [True, None], "no label"),
        (["a", "b"], [1], "as many labels"),
        ([], [], "empty"),
    ]:
        with pytest.raises(rk.InputError, match=message):
            kind().fit(words, labels)
    with pytest.raises(rk.InputError, match="'z'"):
        kind().fit(["a", "b"], [0, 1]).predict(["az"])
    assert kind().fit(["", ""], [0, 1]).predict([""]).shape == (1,)


def test_a_nan_that_numpy_turned_into_text_is_no_class():
    with pytest.raises(rk.InputError, match="no label"):
        rk.Majority().fit(["0", "1"], np.array(["in", np.nan]))


@pytest.mark.parametrize(
    ("labels", "message"), [([1, -1], "never be predicted"), (["in", "out"], "never be predicted"), ([1], "1 label")]
)
def test_a_score_needs_the_labels_that_were_learned(labels, message):
    model = rk.Majority().fit(["0", "1", "11"], [False, True, True])
    assert model.score(["0", "1"], [0, 1]) == 0.5
    with pytest.raises(rk.InputError, match=message):
        model.score(["0", "1"], labels)
