"""What each scene of our lesson says is true of what it computes, for most seeds."""

import numpy as np
import pytest

from pages.ui.figures.learn.sentences import relation
from pages.ui.figures.lesson.reading import main_lesson
from pages.ui.pipeline import links, runs, timeline
from pages.ui.pipeline.families import target
from pages.ui.pipeline.recovery import papers_outcome
from pages.ui.settings.language import SEED, TARGET
from pages.ui.settings.learner import DRAWN, LEARNER, N, T
from pages.ui.settings.sample import LENGTH
from pages.ui.settings.views.experiments import chosen_experiment
from regkern_core import exact_kernel

SCENES = {scene.id: scene for scene in main_lesson().scenes}


def accuracy(s, learner="svm"):
    return runs.run(s.but({LEARNER: learner})).result.test.value


def dfa(s):
    return target(s).dfa.path("1001") == [0, 1, 2, 1, 0] and target(s).dfa.accepts("1001")


def count(s):
    return all(exact_kernel("0110", "1110", n) > exact_kernel("0110", "0111", n) for n in (2, 3, 4, 18))


def votes(s):
    heaviest = runs.vote(s).top(1)[0]
    return heaviest.share < 0.1 and heaviest.weight / heaviest.share > 5


def hyperplane(s):
    return runs.run(s).model.margin_ is not None and runs.run(s.but({T: 30})).model.margin_ is None


def many(s):
    return 0.6 < runs.run(s).result.majority.value < 0.72 and accuracy(s.but({DRAWN: 10})) < 0.85 < 0.98 < accuracy(s)


def large(s):
    two, three, eighteen = (runs.run(s.but({N: n})) for n in (2, 3, 18))
    is_best = three.result.test.value > max(two.result.test.value, eighteen.result.test.value)
    return is_best and two.model.margin_ is None and eighteen.model.margin_ is not None


def lstar(s):
    return papers_outcome(s).difference is None and papers_outcome(s).recovery.dfa.n_states == 3


def fails(s):
    return target(s).dfa.n_states == 5 and accuracy(s.but({LENGTH: 4})) > 0.85 and accuracy(s.but({LENGTH: 50})) < 0.6


def play(s):
    *_, end = timeline.generations(s)
    return relation(runs.vote(end.settings).top(1)[0].dfa, target(s).dfa) == "the target"


def must(s):
    table = chosen_experiment(s).run()
    means = table[table["size"] >= 24].groupby("series")["accuracy"].mean()
    return means["SVM"] < 0.75 and abs(means["SVM"] - means["Majority"]) < 0.05


def subsequences(s):
    long = s.but({LENGTH: 50})
    return accuracy(long, "subsequence") > 0.95 and accuracy(long.but({TARGET: "ones"}), "subsequence") < 0.6


def search(s):
    return 0.5 < accuracy(s) < 0.7 and accuracy(s, "search") > 0.95


CLAIMS = [dfa, count, votes, hyperplane, many, large, lstar, fails, play, must, subsequences, search]


def test_every_scene_that_gives_an_answer_has_a_check():
    assert {name for name, scene in SCENES.items() if scene.question} <= {claim.__name__ for claim in CLAIMS}


@pytest.mark.parametrize("claim", CLAIMS)
def test_the_scene_is_true(claim):
    seeds = range(2 if claim in (must, search, subsequences) else 10)
    held = [claim(SCENES[claim.__name__].settings.but({SEED: seed})) for seed in seeds]
    assert held[0], "it must hold for the seed that the lesson opens with"
    assert np.mean(held) >= 0.8


def test_a_released_link_opens_at_its_scene_with_its_answer_and_its_controls(render):
    app = render("lesson", "v=1&seed=4&T=7&lesson.scene=hyperplane&lesson.hyperplane.guess=3&lesson.hyperplane.T=30")
    seen = app.session_state["_lens"].seen_by(app.session_state["_settings"])
    assert (seen[T], seen[SEED]) == (30, 4)
    assert links.from_query(app.query_params)[0][T] == 7
    (slide,) = [element for element in app.get("bidi_component") if "slide" in element.proto.component_name]
    assert "is wrong. The answer is" in slide.proto.json
    assert "that separates the classes" not in slide.proto.json
