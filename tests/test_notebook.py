"""The library as a researcher meets it: what things look like, and what a slip of the hand does."""

import tomllib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_val_score

import regkern_core as rk

SPLIT = rk.draw_split(rk.divisible(3), 200, 200, rk.Distribution("poisson", 6), 0)
WORDS, LABELS = list(SPLIT.train.words), SPLIT.train.labels


def test_an_automaton_draws_itself_unless_it_is_huge():
    picture = ElementTree.fromstring(rk.from_regex(r"(<|\&)*<").dfa._repr_svg_())
    assert {text.text for text in picture.findall(".//{*}text")} == {"q0", "q1", "<", "&"}
    assert rk.count_ones(500)._repr_svg_() is None


def test_things_print_in_a_few_lines():
    model = rk.RandomDFAClassifier(random_state=0).fit(WORDS, LABELS)
    long = rk.draw_sample(rk.divisible(3), 50, rk.Distribution("fixed", 5000), 0)
    found = rk.recover(model, WORDS, max_states=20)
    for value in SPLIT, SPLIT.train, SPLIT.train.words, long, model, found, found.hypotheses, rk.count_ones(500):
        assert len(repr(value)) < 500
        assert repr(value).count("\n") < 6
    assert f"{LABELS.sum()} accepted" in repr(SPLIT.train)
    assert eval(repr(rk.tomita(3)), {"DFA": rk.DFA}) == rk.tomita(3)


def test_the_version_is_the_projects():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    assert rk.__version__ == project["version"]


@pytest.mark.parametrize("peer", [rk.RPNI(), rk.EDSM()])
def test_the_peers_are_estimators(peer):
    model = clone(peer).fit(WORDS, np.where(LABELS, "yes", "no"))
    assert model.dfa_ == rk.divisible(3)
    assert model.score(SPLIT.test.words, np.where(SPLIT.test.labels, "yes", "no")) == 1
    assert cross_val_score(peer, WORDS, LABELS, cv=2).mean() > 0.6
    with pytest.raises(rk.InputError, match="did not finish in"):
        clone(peer).set_params(seconds=0.001).fit(WORDS, LABELS)


def test_a_column_is_a_list_of_words():
    model = rk.RandomDFAClassifier(200, 3, random_state=0)
    expected = clone(model).fit(WORDS, LABELS).decision_function(WORDS)
    for column in np.array(WORDS)[:, None], np.array(WORDS, object)[:, None], pd.DataFrame({"word": WORDS}):
        assert np.array_equal(clone(model).fit(column, LABELS[:, None]).decision_function(column), expected)
    with pytest.raises(rk.InputError, match="flat list"):
        model.fit([[word] for word in WORDS], LABELS)
    tokens = rk.SubsequenceClassifier().fit([("5c",), ("gum",), ("5c", "5c")], [1, 0, 1])
    assert tokens.predict(np.array([["5c"], ["gum"]])).tolist() == [1, 0]


@pytest.mark.parametrize(
    "labels",
    [["in", "out", np.nan], ["in", "in", np.nan], pd.array([True, False, None]), pd.Series(["in", "out", pd.NA])],
)
def test_a_missing_label_is_no_class(labels):
    with pytest.raises(rk.InputError, match="no label"):
        rk.Majority().fit(["a", "b", "ab"], labels)
    with pytest.raises(rk.InputError, match="no label"):
        rk.Majority().fit(["a", "b"], ["in", "out"]).score(["a", "b", "ab"], labels)


def test_booleans_of_any_type_are_labels():
    for labels in pd.array(LABELS, "boolean"), pd.Series(LABELS, dtype="boolean"), LABELS.astype(object):
        assert rk.Majority().fit(WORDS, labels).score(WORDS, labels) == 1 - LABELS.mean()


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: rk.tomita(1).accepts(11), "must be a string"),
        (lambda: rk.tomita(1).accepts([["1"]]), "not in the alphabet"),
        (lambda: rk.tomita([1]), "numbered 1 to 7"),
        (lambda: rk.parity(3), "must be a list"),
        (lambda: rk.draw_sample(rk.tomita(1), 10, "poisson"), "from a Distribution"),
        (lambda: rk.draw_split(rk.tomita(1), 10, 10, "poisson"), "from a Distribution"),
        (lambda: rk.draw_sample(rk.tomita(1), 10, rk.Distribution(), noise="5%"), "from 0 to 1"),
        (lambda: rk.draw_sample(rk.from_regex("0*"), 10, rk.Distribution()), "Pass its `.dfa`"),
        (lambda: rk.Distribution("poisson", "10"), "must be a number"),
        (lambda: rk.shortest_difference(rk.tomita(1), "1*"), "must be a DFA"),
        (lambda: rk.Majority().fit(["a", "b"], ["in", 0]), "mix text and numbers"),
    ],
)
def test_a_slip_raises_an_input_error(slip, message):
    with pytest.raises(rk.InputError, match=message):
        slip()
