"""`recover` on things that are not ours, and not perfect."""

import pickle
import zlib

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier

import regkern_core as rk

TARGET = rk.tomita(4)
WORDS = list(rk.draw_sample(TARGET, 400, rk.Distribution("poisson", 10), 0).words)


def exact(words):
    assert type(words) is list
    return np.array([TARGET.accepts(word) for word in words])


def slipping(words):
    """Wrong on a fixed twentieth of the longer words."""
    return exact(words) ^ [len(word) > 7 and zlib.crc32(word.encode()) % 20 == 0 for word in words]


def agreement(dfa, black_box):
    return np.mean([dfa.accepts(word) for word in WORDS] == black_box(WORDS))


@pytest.mark.parametrize(
    "form",
    [
        lambda yes: yes.tolist(),
        lambda yes: (bool(answer) for answer in yes),
        lambda yes: np.where(yes, 1, -1),
        lambda yes: np.where(yes, 1.0, -1.0),
        lambda yes: np.where(yes, 0.9, 0.2) + np.linspace(0, 0.05, len(yes)),
        lambda yes: np.where(yes, 0.9, 0.2).astype(np.float32)[:, None],
        lambda yes: np.where(yes[:, None], [0.3, 0.7], [0.8, 0.2]),
    ],
)
def test_a_function_may_give_labels_or_probabilities(form):
    found = rk.recover(lambda words: form(exact(words)), WORDS)
    assert (found.dfa.minimize(), found.fidelity, found.converged) == (TARGET, 1, True)
    assert pickle.loads(pickle.dumps(found)).dfa == found.dfa


def test_the_documented_call_works_by_position_and_by_keyword():
    def unlikely(words):
        return np.where(exact(words), 0.1, 0.8)

    assert rk.recover(unlikely, WORDS, 0, "01").dfa.minimize() == TARGET
    assert rk.recover(classifier=unlikely, words=WORDS, accept=0, alphabet="01").dfa.minimize() == TARGET


def test_out_of_budget_gives_the_most_faithful_hypothesis():
    runs = [rk.recover(slipping, WORDS, max_states=budget) for budget in (10, 60, 120, 200)]
    for found in runs:
        fidelities = [hypothesis.fidelity for hypothesis in found.hypotheses]
        assert fidelities == [agreement(hypothesis.dfa, slipping) for hypothesis in found.hypotheses]
        assert not found.converged
        assert found.fidelity == max(fidelities) == agreement(found.dfa, slipping)
        assert all(found.steps[hypothesis.step].hypothesis is hypothesis.dfa for hypothesis in found.hypotheses)
    assert any(found.chosen is not found.hypotheses[-1] for found in runs)


def test_tolerance_stops_at_the_first_that_is_close_enough():
    found = rk.recover(slipping, WORDS, tolerance=0.1)
    assert found.converged
    assert found.dfa.minimize() == TARGET
    assert max(hypothesis.fidelity for hypothesis in found.hypotheses[:-1]) < 0.9 <= found.fidelity < 1
    assert f"all but {round(400 * (1 - found.fidelity))} of the 400" in found.steps[-1].reason


def test_a_budget_that_allows_no_hypothesis_still_gives_an_automaton():
    found = rk.recover(lambda words: [word.endswith("1") for word in words], WORDS, max_states=1)
    assert (found.dfa.n_states, found.converged) == (1, False)
    assert found.fidelity == np.mean([not word.endswith("1") for word in WORDS])


def test_the_search_leaves_slips_unexplained():
    learner = rk.SearchedDFAClassifier(0.05, random_state=0)
    found = rk.recover(slipping, WORDS, learner=learner)
    assert (found.dfa, found.fidelity, found.converged) == (TARGET, agreement(TARGET, slipping), False)
    assert not hasattr(learner, "dfa_")
    assert rk.recover(slipping, WORDS, learner=learner, tolerance=0.1).converged
    assert rk.recover(lambda words: [True] * len(words), WORDS, learner=learner).dfa.accepts("0")
    assert rk.recover(exact, WORDS, learner=rk.RPNI()).fidelity == 1


@pytest.mark.parametrize("seed", [None, 0])
def test_answers_that_vary_are_named(seed):
    coin = DummyClassifier(strategy="uniform", random_state=seed).fit(WORDS, exact(WORDS))
    with pytest.raises(rk.InputError, match="changed from one call to the next"):
        rk.recover(coin, WORDS)


def test_an_answer_that_changes_later_ends_the_run_too():
    calls = []

    def fickle(words):
        calls.append(words)
        return [word == "0110" and len(calls) <= 2 for word in words]

    with pytest.raises(rk.InputError, match="answer for 0110 changed"):
        rk.recover(fickle, ["0", "1", "0110"])


@pytest.mark.parametrize(
    ("black_box", "options", "message"),
    [
        (lambda words: np.linspace(-3, 3, len(words)), {}, "neither labels nor probabilities"),
        (lambda words: np.arange(len(words)), {}, "396 more"),
        (lambda words: words, {"accept": "yes"}, "labels are"),
        (lambda word: True, {}, "one answer for each"),
        (lambda words: np.ones((len(words), 3)), {}, r"shape \(400, 3\)"),
        (lambda words: [np.nan] * len(words), {}, "no answer for"),
        ("model.pt", {}, "Pass a fitted classifier"),
        (exact, {"tolerance": 5}, "from 0 to 1"),
        (exact, {"max_states": "many"}, "max_states"),
        (exact, {"learner": "search"}, "must be an estimator"),
        (exact, {"learner": rk.Majority()}, "single automaton"),
    ],
)
def test_bad_input_gets_a_short_sentence(black_box, options, message):
    with pytest.raises(rk.InputError, match=message) as caught:
        rk.recover(black_box, WORDS, **options)
    assert len(str(caught.value)) < 250


def test_a_function_of_one_word_is_told_how_to_take_a_list():
    with pytest.raises(rk.InputError, match="for word in words"):
        rk.recover(lambda word: word.count("1") % 2 == 0, WORDS)
    with pytest.raises(AttributeError, match="for word in words"):
        rk.recover(lambda word: word.endswith("1"), WORDS)
