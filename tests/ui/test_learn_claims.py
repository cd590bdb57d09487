"""What Learn opens on, and what its starting points promise, hold for most seeds."""

import numpy as np
import pytest

from pages.ui.figures.learn.sentences import relation
from pages.ui.pipeline import links, runs, timeline
from pages.ui.pipeline.families import target
from pages.ui.pipeline.recovery import papers_outcome
from pages.ui.pipeline.starting_points import STARTING_POINTS, changes_to_start
from pages.ui.settings.language import SEED
from pages.ui.settings.values import Settings

SEEDS = range(10)


def share_of_seeds(claim, s):
    return np.mean([claim(s.but({SEED: seed})) for seed in SEEDS])


def accuracy(s):
    return runs.run(s).result.test.value


def test_the_opening_setting_is_above_the_majority_and_short_of_perfect():
    assert share_of_seeds(lambda s: runs.run(s).result.majority.value + 0.1 < accuracy(s) < 0.97, Settings()) >= 0.8


def test_the_opening_setting_seldom_has_the_target_among_its_automata():
    def has_target(s):
        vote = runs.vote(s)
        return any(relation(voter.dfa, target(s).dfa) for voter in vote.top(len(vote)) if voter.dfa.n_states == 3)

    assert share_of_seeds(has_target, Settings()) <= 0.3


LANGUAGES = ["target=parity", "target=parity&positions=1,3", "divisor=5", "divisor=7"]
LANGUAGES += [f"target=tomita&tomita={number}" for number in range(3, 8)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_play_wins_with_only_the_language_changed(language):
    for seed in range(3):
        *_, end = timeline.generations(links.open_link(f"/?{language}&seed={seed}")[1])
        assert accuracy(end.settings) >= 0.99


CLAIMS = {
    "works": lambda s: accuracy(s) > 0.98 and papers_outcome(s).difference is None,
    "starved": lambda s: runs.run(s).result.train.value < 0.9,
    "forgets": lambda s: accuracy(s) < 0.7,
    "noisy": lambda s: (
        0.03
        < np.mean(runs.data(s).train.labels != [target(s).dfa.accepts(word) for word in runs.data(s).train.words])
        < 0.17
    ),
}


@pytest.mark.parametrize("name", STARTING_POINTS)
def test_a_starting_point_shows_what_it_says(name):
    elsewhere = links.open_link("/?target=tomita&m=50&T=7&n=2&generations=3&noise=0.3&learner=majority&soft=1")[1]
    start = elsewhere.but(changes_to_start(elsewhere, STARTING_POINTS[name]))
    assert runs.run(start) is runs.run(Settings().but(STARTING_POINTS[name].setting))
    assert share_of_seeds(CLAIMS[name], start) >= 0.8
