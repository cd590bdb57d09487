"""Experiments worth starting from. tests/ui/test_learn_claims.py checks each description over many seeds."""

from typing import NamedTuple

from pages.ui.pipeline import runs
from pages.ui.settings.language import POSITIONS, SEED, TARGET
from pages.ui.settings.learner import PLACE, N, T
from pages.ui.settings.sample import LENGTH, NOISE
from pages.ui.settings.values import Changes, Settings
from pages.ui.settings.views.learn import STRING


class StartingPoint(NamedTuple):
    label: str
    about: str
    setting: Changes  # Everything else is at its default.


STARTING_POINTS = {
    "works": StartingPoint("It works", "Many small automata learn multiples of 3 without breeding.", {T: 5000, N: 3}),
    "starved": StartingPoint("Too few automata", "Twenty automata cannot even fit the training strings.", {T: 20}),
    "forgets": StartingPoint(
        "Long strings",
        "The answer lies in the first two symbols, and a random automaton forgets how a long string began.",
        {TARGET: "parity", POSITIONS: "1, 2", LENGTH: 30},
    ),
    "noisy": StartingPoint("Wrong labels", "One training label in ten is wrong.", {NOISE: 0.1}),
}


def changes_to_start(s: Settings, point: StartingPoint) -> Changes:
    """What takes `s` to a starting point. The seed stays, and so does anything that the visitor brought."""
    there = Settings().but({SEED: s[SEED], **point.setting})
    return {field: there[field] for field in [*runs.experiment_inputs(there), *PLACE, STRING]}
