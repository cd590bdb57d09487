from collections import Counter

import numpy as np
import pandas as pd
import pytest

from regkern_core.dfa.families import count_ones, divisible, parity, tomita
from regkern_core.errors import InputError
from regkern_core.samples.distribution import Distribution, all_words, count_words
from regkern_core.samples.sample import Sample, draw_sample, draw_split, hold_out
from regkern_core.samples.words import encode


@pytest.mark.parametrize("words", [["", "01", "é😀"], [("5c", "gum"), (), ("gum",)]])
@pytest.mark.parametrize("container", [list, tuple, pd.Series, iter])
def test_encoding_round_trips(words, container):
    encoded = encode(container(words))
    assert list(encoded) == words
    assert list(encoded[np.array([2, 0, 2])]) == [words[2], words[0], words[2]]
    assert encoded[-1] == words[-1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("01", "list of words"),
        (pd.DataFrame({"01": ["0"], "label": [1]}), "one column"),
        (["0", 1], "not 1"),
        (["0", None], "not None"),
        ([[0, 1]], "text"),
        (["012"], "'2'"),
        ([("0", "gum")], "'gum'"),
    ],
)
def test_bad_words_are_named(words, message):
    with pytest.raises(InputError, match=message):
        encode(words, "01")


@pytest.mark.parametrize(("lengths", "variance"), [("poisson", 8), ("uniform", 24), ("geometric", 72), ("fixed", 0)])
def test_lengths_and_bias(lengths, variance):
    words = Distribution(lengths, 8, bias=3).draw(("0", "1"), 40_000, 1)
    assert words.lengths.mean() == pytest.approx(8, rel=0.02)
    assert words.lengths.var() == pytest.approx(variance, rel=0.06)
    assert words.codes.mean() == pytest.approx(0.75, abs=0.01)


def test_all_words():
    assert list(all_words(("a", "b"), 2)) == ["", "a", "b", "aa", "ab", "ba", "bb"]
    assert [len(all_words(tuple("abc"[:k]), 4)) for k in (1, 2, 3)] == [count_words(k, 4) for k in (1, 2, 3)]
    split = draw_split(divisible(3), 1, 500, Distribution("all", 4), 0)
    assert set(split.test.words.lengths) == set(range(5, 10))
    assert split.unseen.all()


@pytest.mark.parametrize("balanced", [False, True])
def test_more_strings_keep_the_first(balanced):
    small, large = (draw_sample(divisible(5), m, Distribution(), 4, balanced=balanced, noise=0.2) for m in (31, 400))
    assert list(small.words) == list(large.words)[:31]
    assert (small.labels == large.labels[:31]).all()


def test_balancing_agrees_with_rejection():
    distribution = Distribution("poisson", 3, bias=2)
    balanced = draw_sample(tomita(2), 40_000, distribution, 0, balanced=True)
    plain = draw_sample(tomita(2), 300_000, distribution, 1)
    assert balanced.labels.mean() == 0.5
    for label in True, False:
        ours, theirs = (Counter(s.words[s.labels == label]) for s in (balanced, plain))
        for word, count in theirs.most_common(6):
            assert ours[word] / ours.total() == pytest.approx(count / theirs.total(), abs=0.012)


def test_balancing_finds_a_rare_class_and_names_an_absent_one():
    assert draw_sample(tomita(1), 10, Distribution("fixed", 200), 0, balanced=True).words[0] == "1" * 200
    with pytest.raises(InputError, match="accepts no string"):
        draw_sample(parity([9]), 10, Distribution("fixed", 8), 0, balanced=True)


def test_noise_touches_training_labels_only():
    target = count_ones(2)
    split = draw_split(target, 5000, 500, Distribution(), 0, noise=0.1)
    wrong = [np.mean([target.accepts(w) for w in s.words] != s.labels) for s in (split.train, split.test)]
    assert wrong == [pytest.approx(0.1, abs=0.015), 0]


def test_conflicts_and_hold_out():
    sample = Sample(encode(["a", "b", "a", "ab", "ba", "bb"]), np.array([1, 1, 0, 0, 0, 0], bool))
    assert sample.conflicts() == ["a"]
    split = hold_out(sample, 0.25, 0)
    assert sorted([*split.train.words, *split.test.words]) == sorted(sample.words)
    assert set(split.train.labels) == set(split.test.labels) == {True, False}
