import numpy as np
import pytest

from regkern_core.dfa.sampling import random_automata
from regkern_core.errors import InputError
from regkern_core.kernels import shuffles
from regkern_core.kernels.features import RandomDFAFeatures
from regkern_core.kernels.running import acceptance, state_totals
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.words import end_states


@pytest.mark.parametrize(
    ("alphabet", "n", "count", "m", "length", "sizes"),
    [
        ("01", 18, 65, 900, 30, "lemma18"),
        ("01", 3, 130, 40, 2, "lemma18"),
        ("a", 5, 7, 300, 50, "equal"),
        ("abc", 64, 64, 200, 20, "equal"),
        ("01", 300, 9, 50, 20, "lemma18"),
        (("5c", "10c", "gum"), 4, 1, 50, 6, "lemma18"),
        (tuple(map(chr, range(200, 500))), 6, 20, 30, 9, "lemma18"),
    ],
)
def test_transform_agrees_with_running_each_automaton(alphabet, n, count, m, length, sizes):
    words = list(Distribution("geometric", length).draw(tuple(alphabet), m, 0))
    features = RandomDFAFeatures(count, n, alphabet, 1, sizes=sizes).fit(words)
    slow = np.array([[dfa.accepts(word) for word in words] for dfa in features.automata_]).T
    assert np.array_equal(features.transform(words), slow)

    bits, rng = features.bits(words), np.random.default_rng(0)
    across, down = rng.normal(size=count), rng.normal(size=m)
    assert np.array_equal(bits.gram(), slow.astype(int) @ slow.T)
    assert np.allclose(bits.dot(across), slow @ across)
    assert np.allclose(bits.column_sums(down), down @ slow)


@pytest.mark.parametrize("only_jumps", [False, True])
@pytest.mark.parametrize(
    ("n", "k"),  # Tables on both sides of every length at which the shuffles change.
    [(1, 1), (5, 3), (8, 2), (16, 2), (7, 7), (21, 3), (16, 4), (127, 1), (64, 2), (64, 3), (85, 3), (1, 255), (64, 4)],
)
def test_both_walkers_agree_with_one_automaton_at_a_time(n, k, only_jumps, monkeypatch):
    if only_jumps:
        monkeypatch.setattr(shuffles, "suits", lambda *_: False)
    rng = np.random.default_rng([n, k])
    alphabet = tuple(map(chr, range(200, 200 + k)))
    words = Distribution("geometric", 7).draw(alphabet, rng.choice([1, 63, 64, 65, 300]), n)
    automata = random_automata(rng.choice([1, 6, 64, 131]), n, alphabet, k)
    weights = rng.normal(size=len(words))
    ends = [end_states(dfa, words) for dfa in automata]
    answers = np.array([dfa.accepting[states] for dfa, states in zip(automata, ends, strict=True)]).T
    bits = acceptance(automata, words)
    assert np.array_equal(bits.gram(), answers.astype(int) @ answers.T)  # No stray bit lies past the width.
    assert np.array_equal(bits.unpack(np.float32), answers)
    assert np.array_equal(bits.first_columns(1).gram(), np.outer(answers[:, 0], answers[:, 0]))
    totals = [np.bincount(states, weights, minlength=n) for states in ends]
    assert np.allclose(state_totals(automata.transitions, words, weights), totals)


def test_work_in_many_pieces_gives_the_same_answers():
    words = Distribution("poisson", 5).draw(("0", "1"), 5000, 0)
    automata = random_automata(200, 6, "01", 0)
    answers = acceptance(automata, words).unpack(np.float32)
    totals = state_totals(automata.transitions, words, np.ones(len(words)))
    assert np.array_equal(answers.T, [dfa.accepting[end_states(dfa, words)] for dfa in automata])
    assert np.array_equal((totals * automata.accepting).sum(axis=1), answers.sum(axis=0))


def test_the_whole_class_gives_the_exact_kernel():
    # 64 automata of two states, of which 13/32 accept both, and one of the two of one state.
    matrix = RandomDFAFeatures(1000, 2, random_state=0).fit_transform(["01", "10"])
    assert matrix.shape == (2, 66)
    assert (matrix @ matrix.T)[0, 1] == 26 + 1


def test_products_of_the_default_output_do_not_overflow():
    matrix = RandomDFAFeatures(50_000, 5, random_state=0).fit_transform(["01"])
    assert (matrix @ matrix.T)[0, 0] == matrix.sum() > 20_000


def test_no_words_and_no_symbols():
    assert RandomDFAFeatures(10, 3, "01").fit([]).transform([]).shape == (0, 10)
    features = RandomDFAFeatures(10, 3).fit([""])
    assert features.transform([""]).tolist() == [[dfa.accepts("") for dfa in features.automata_]]


@pytest.mark.parametrize("arguments", [{"n_features": 0}, {"max_states": 2.5}, {"sizes": "x"}, {"random_state": -1}])
def test_bad_parameters(arguments):
    with pytest.raises(InputError):
        RandomDFAFeatures(**arguments).fit(["01"])
