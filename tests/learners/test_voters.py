from collections import defaultdict

import numpy as np
import pytest
from scipy.stats import binomtest

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.families import divisible
from regkern_core.learners.baselines import AdaBoost
from regkern_core.learners.evaluation import Accuracy, evaluate
from regkern_core.learners.random_dfa import RandomDFAClassifier
from regkern_core.learners.voters import PooledVote
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.sample import draw_split

SPLIT = draw_split(divisible(3), 200, 300, Distribution("poisson", 6), 0)


def complement(dfa):
    return DFA(dfa.alphabet, dfa.transitions, ~dfa.accepting)


def test_a_language_is_pooled_with_its_complement():
    model = RandomDFAClassifier(800, 3, random_state=0).fit(SPLIT.train.words, SPLIT.train.labels)
    expected = defaultdict(float)
    for dfa, weight in zip(model.automata_, model.coef_, strict=True):
        expected[dfa.minimize()] += weight / 2
        expected[complement(dfa).minimize()] -= weight / 2
    for automata in model.automata_, [dfa.minimize() for dfa in model.automata_]:
        everyone = PooledVote.of(automata, model.coef_).top(1000)
        assert {voter.dfa: voter.weight for voter in everyone} == pytest.approx(
            {dfa: weight for dfa, weight in expected.items() if weight > 1e-9 and dfa.n_states > 1}
        )
        assert sum(voter.share for voter in everyone) == pytest.approx(1)
        assert (np.diff([voter.share for voter in everyone]) <= 1e-9).all()


@pytest.mark.parametrize(
    "model",
    [
        RandomDFAClassifier(300, 4, random_state=0, sizes="equal"),
        RandomDFAClassifier(300, 6, random_state=0, generations=2),
        RandomDFAClassifier(2, 1, random_state=0),
        AdaBoost(50, 5, random_state=0),
    ],
)
def test_the_pooled_vote_adds_up_to_the_score(model):
    model.fit(SPLIT.train.words, SPLIT.train.labels)
    vote = PooledVote.of(model.automata_, model.coef_, getattr(model, "intercept_", 0))
    scores = vote.constant + vote.ballots(SPLIT.test.words) @ vote.weights
    assert scores == pytest.approx(model.decision_function(SPLIT.test.words), abs=1e-7)
    assert vote.ballots(["110"], 3).tolist() == [[1 if voter.dfa.accepts("110") else -1 for voter in vote.top(3)]]


def test_evaluation_counts_unseen_words_and_the_majority():
    model = RandomDFAClassifier(50, 4, random_state=0).fit(SPLIT.train.words, SPLIT.train.labels)
    result, seen = evaluate(model, SPLIT), set(SPLIT.train.words)
    unseen = [word for word in SPLIT.test.words if word not in seen]
    assert result.unseen.value == pytest.approx(model.score(unseen, [divisible(3).accepts(w) for w in unseen]))
    assert result.majority.value == np.mean(~SPLIT.test.labels)


@pytest.mark.parametrize("counts", [(0, 10), (7, 10), (1000, 1000)])
def test_intervals_are_exact(counts):
    assert (Accuracy(*counts).low, Accuracy(*counts).high) == pytest.approx(binomtest(*counts).proportion_ci())
