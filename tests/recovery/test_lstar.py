import tracemalloc

import numpy as np
import pytest
from aalpy import Dfa, run_Lstar
from aalpy.oracles import PerfectKnowledgeEqOracle
from aalpy.SULs import AutomatonSUL
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.families import count_ones, divisible, parity, tomita
from regkern_core.dfa.language import shortest_difference
from regkern_core.dfa.sampling import random_dfa
from regkern_core.errors import InputError
from regkern_core.learners.random_dfa import RandomDFAClassifier
from regkern_core.recovery import recover
from regkern_core.recovery.lstar import LStar, lstar
from regkern_core.recovery.teachers import TargetTeacher
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.sample import draw_sample
from regkern_core.samples.words import accepted


class Exactly:
    """The least that `recover` needs."""

    def __init__(self, dfa):
        self.dfa = dfa

    def predict(self, words):
        return [self.dfa.accepts(word) for word in words]


def test_textbook_lstar_finds_the_minimal_automaton():
    for seed in range(60):
        target = random_dfa(1 + seed % 25, ("5c", "10c", "gum")[: 1 + seed % 3], seed)
        result = lstar(TargetTeacher(target))
        assert result.converged
        assert result.dfa.minimize() == target.minimize()
        assert result.dfa.n_states == target.minimize().n_states


@pytest.mark.parametrize("target", [tomita(3), tomita(7), divisible(7), parity([1, 3])])
def test_agrees_with_aalpy(target):
    rows = enumerate(zip(target.accepting.tolist(), target.transitions.tolist(), strict=True))
    model = Dfa.from_state_setup({q: (flag, dict(zip("01", row, strict=True))) for q, (flag, row) in rows})
    sul = AutomatonSUL(model.copy())
    theirs = run_Lstar(["0", "1"], sul, PerfectKnowledgeEqOracle(["0", "1"], sul, model), "dfa", print_level=0)
    states = [theirs.initial_state, *(state for state in theirs.states if state is not theirs.initial_state)]
    table = [[states.index(state.transitions[symbol]) for symbol in "01"] for state in states]
    assert lstar(TargetTeacher(target)).dfa.minimize() == DFA("01", table, [s.is_accepting for s in states]).minimize()


def test_every_step_shows_a_true_table():
    target = random_dfa(9, "01", 4)
    result = lstar(TargetTeacher(target))
    assert {step.kind for step in result.steps} == {"start", "close", "split", "guess", "counterexample", "agree"}
    for step in result.steps:
        suffixes, rows = result.table(step)
        assert all(row.cells == tuple(target.accepts(row.prefix + suffix) for suffix in suffixes) for row in rows)
        if step.kind == "guess":
            assert [step.hypothesis.path(row.prefix)[-1] for row in rows] == [row.state for row in rows]
        if step.kind == "counterexample":
            assert step.hypothesis.accepts(step.counterexample) != target.accepts(step.counterexample)


def test_the_default_demonstration_works_for_most_seeds():
    recovered = 0
    for seed in range(20):
        sample = draw_sample(divisible(3), 300, Distribution("poisson", 8), seed)
        model = RandomDFAClassifier(3000, 3, random_state=seed).fit(sample.words, sample.labels)
        recovered += shortest_difference(recover(model, sample.words).dfa, divisible(3)) is None
    assert recovered >= 18


def test_training_errors_do_not_make_it_loop():
    sample = draw_sample(divisible(3), 200, Distribution("poisson", 6), 0, noise=0.2)
    model = RandomDFAClassifier(66, 2, random_state=0).fit(sample.words, sample.labels)
    result = recover(model, sample.words)
    assert model.score(sample.words, sample.labels) < 1
    assert result.converged
    assert np.array_equal(accepted(result.dfa, sample.words), model.predict(sample.words))


@pytest.mark.parametrize(("budget", "words"), [({"max_states": 5}, "5 states"), ({"max_queries": 50}, "50 membership")])
def test_budgets_end_the_run(budget, words):
    result = lstar(TargetTeacher(divisible(23)), **budget)
    assert not result.converged
    assert words in result.steps[-1].reason
    assert result.dfa.n_states <= budget.get("max_states", 23)
    assert result.steps[-1].queries <= budget.get("max_queries", 1000)


def test_fresh_draws_find_what_the_sample_misses():
    teacher, words = Exactly(count_ones(4)), ["", "0"]
    assert recover(teacher, ["", "0", "1"]).dfa.n_states == 2
    fresh = lambda draw: Distribution().draw(("0", "1"), 50, draw)  # noqa: E731
    assert recover(teacher, words, alphabet="01", fresh=fresh).dfa.minimize() == count_ones(4)


def test_any_classifier_and_any_labels():
    words = list(Distribution("poisson", 4).draw(("a", "b"), 200, 0))
    model = make_pipeline(CountVectorizer(analyzer="char"), DecisionTreeClassifier(random_state=0))
    model.fit(words, ["in" if "b" in word else "out" for word in words])
    assert recover(model, words, accept="in").dfa == DFA("ab", [[0, 1], [1, 1]], [False, True])
    with pytest.raises(InputError, match="Say which"):
        recover(model, words)
    with pytest.raises(InputError, match="labels are 'in' and 'out'"):
        recover(model, words, accept="yes")


def test_a_huge_counterexample_is_refused_before_its_prefixes_are_written():
    tracemalloc.start()
    result = recover(Exactly(count_ones(5)), ["0" * 10_000 + "11111", "1" * 10_001])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "symbols in all its queries" in result.steps[-1].reason
    assert peak < 20 * 2**20


def test_the_counterexample_is_the_shortest_or_the_first():
    def first_counterexample(**options):
        steps = recover(Exactly(count_ones(3)), ["0", "01101", "111"], **options).steps
        return next(step.counterexample for step in steps if step.kind == "counterexample")

    assert (first_counterexample(), first_counterexample(shortest=False)) == ("111", "01101")


def test_a_teacher_that_raises_leaves_the_table_so_far_in_sight():
    class Unanswered(Exception):
        pass

    class Person(TargetTeacher):
        def members(self, words):
            if unknown := [word for word in words if word not in known]:
                raise Unanswered(unknown[0])
            return np.array([known[word] for word in words])

    target, known = tomita(3), {}
    while True:
        learner = LStar(Person(target))
        try:
            result = learner.run()
            break
        except Unanswered as question:
            suffixes, rows = learner.table.view(known=known)
            cells = {row.prefix + suffix: row.cells[j] for row in rows for j, suffix in enumerate(suffixes)}
            assert cells == {word: known.get(word) for word in cells}
            assert cells[question.args[0]] is None
            known[question.args[0]] = target.accepts(question.args[0])
    assert result.steps == lstar(TargetTeacher(target)).steps
    assert len(known) == result.steps[-1].queries
