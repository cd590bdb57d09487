"""What each scene says is true of what it computes, for most seeds."""

import numpy as np
import pytest

from pages.ui.figures import curves
from pages.ui.panels.compare import race
from pages.ui.panels.learn.weights import relation
from pages.ui.panels.lesson import scenes
from pages.ui.panels.subsequences.views import EVEN_ONES
from pages.ui.pipeline import runs
from pages.ui.pipeline.families import target
from pages.ui.pipeline.recovery import outcome
from pages.ui.settings.language import SEED
from pages.ui.settings.learner import N, T
from pages.ui.settings.sample import LENGTH
from pages.ui.settings.values import Settings
from pages.ui.settings.views.kernel import KERNEL_N
from pages.ui.settings.views.learn import STRING
from pages.ui.settings.views.lesson import SCENES


def accuracy(s, learner="svm"):
    return race.entry(s, learner).result.test.value


def dfa(s):
    return target(s).dfa.path(s[STRING]) == [0, 1, 2, 1, 0] and target(s).dfa.accepts("1001")


def count(s):
    return all(found["1110"] > found["0111"] for found in (scenes.likeness(s.but({KERNEL_N: n})) for n in (2, 3, 18)))


def hyperplane(s):
    return runs.run(s).model.margin_ is not None and runs.run(s.but({T: 30})).model.margin_ is None


def many(s):
    first, *_, last = curves.points(s, "T")
    return 0.6 < last.majority < 0.72 and first.test < 0.85 and last.test > 0.98


def large(s):
    two, three, eighteen = (runs.run(s.but({N: n})) for n in (2, 3, 18))
    best = three.result.test.value > max(two.result.test.value, eighteen.result.test.value)
    return best and two.model.margin_ is None and eighteen.model.margin_ > three.model.margin_


def votes(s):
    top = runs.vote(s).top(2)
    heaviest = all(relation(voter.dfa, target(s).dfa) for voter in top)
    return len(runs.run(s).model.coef_) == 5898 and heaviest and max(voter.share for voter in top) < 0.1


def lstar(s):
    return outcome(s).difference is None and outcome(s).recovery.dfa.n_states == 3


def fails(s):
    return target(s).dfa.n_states == 5 and accuracy(s.but({LENGTH: 4})) > 0.85 and accuracy(s.but({LENGTH: 60})) < 0.6


def must(s):
    table = scenes.random_targets(s).run()
    means = table[table["size"] >= 24].groupby("series")["accuracy"].mean()
    return means["SVM"] < 0.75 and abs(means["SVM"] - means["Majority"]) < 0.05


def subsequences(s):
    def at(settings, length):
        return accuracy(settings.but({LENGTH: length}), "subsequence")

    return at(s, 60) > 0.95 and at(s.but(EVEN_ONES), 4) > 0.85 and at(s.but(EVEN_ONES), 60) < 0.6


def search(s):
    return 0.5 < accuracy(s) < 0.7 and accuracy(s, "search") > 0.95


CLAIMS = [dfa, count, hyperplane, many, large, votes, lstar, fails, must, subsequences, search]


def test_every_scene_has_a_figure_and_a_check():
    assert [claim.__name__ for claim in CLAIMS] == list(SCENES) == list(scenes.FIGURES)
    assert all(1 <= len(scene.controls) <= 2 and scene.right in scene.guess.options for scene in SCENES.values())


@pytest.mark.parametrize("claim", CLAIMS)
def test_the_scene_is_true(claim):
    seeds = range(3 if claim in (must, search, subsequences) else 20)
    held = [claim(SCENES[claim.__name__].settings(Settings().but({SEED: seed}))) for seed in seeds]
    assert held[0], "it must hold for the seed that the lesson opens with"
    assert np.mean(held) >= 0.8
