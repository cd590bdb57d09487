"""The figures of the Subsequences page, by name."""

from collections.abc import Callable
from typing import Any

from pages.ui.figures import hardness, shared_subsequences, subsequence_weights, wording
from pages.ui.figures.figure import Block, Figure, Row
from pages.ui.figures.language import piecewise_verdict
from pages.ui.figures.sweeps import refusals, sweep_chart
from pages.ui.pipeline import runs, subsequences, sweeps
from pages.ui.pipeline.experiments import whole_table
from pages.ui.pipeline.families import target
from pages.ui.pipeline.kernel import papers_inputs
from pages.ui.settings.kinds import Field
from pages.ui.settings.language import SEED
from pages.ui.settings.learner import LEARNER
from pages.ui.settings.values import Settings
from pages.ui.settings.views.subsequences import CHOSEN, HARD_STATES, MEASURE, SUBSEQUENCE_VIEW, TRAIT, U, V

WEIGHTS_SHOWN = 5


def kind_of_language(s: Settings) -> list[Block]:
    """The target's name and, if its automaton is known, whether a vote of subsequences can describe it."""
    language = target(s)
    blocks: list[Block] = [wording.headline(language.title)]
    if language.dfa is not None:
        blocks += piecewise_verdict(language.dfa, 110, language.state_names)
    return blocks


def _weights(s: Settings) -> list[Block]:
    return [*kind_of_language(s), subsequence_weights.overall(subsequences.subsequence_run(s), WEIGHTS_SHOWN)]


def _weights_inputs(s: Settings) -> list[Field[Any]]:
    return [field for field in runs.experiment_inputs(subsequences.subsequence_run(s)) if field is not LEARNER]


def _both_kernels(s: Settings) -> list[Block]:
    sweep = sweeps.one_seed(s, subsequences.RIVALS, subsequences.across(s))
    table = sweep.run()
    return [sweep_chart(sweep, table), *map(wording.paragraph, refusals(sweep, table))]


def _both_kernels_inputs(s: Settings) -> list[Field[Any]]:
    varied = sweeps.axes(s)[subsequences.across(s)].field
    return [field for field in dict.fromkeys([*_weights_inputs(s), *papers_inputs(s)]) if field is not varied]


def _hardness(s: Settings) -> list[Block]:
    table = whole_table(subsequences.hardness(s))
    cards = [block for language in subsequences.picked_languages(s, table) for block in hardness.card(language, 130)]
    return [Row([[hardness.scatter(s, table)], cards])]


def _in_view(view: str) -> Callable[[Settings], bool]:
    return lambda s: s[SUBSEQUENCE_VIEW] == view


FIGURES = {
    "pair": Figure("Shared subsequences", lambda s: [U, V], shared_subsequences.two_strings, _in_view("pair")),
    "weights": Figure("The heaviest subsequences", _weights_inputs, _weights, _in_view("kernels")),
    "kernels": Figure("Subsequences against random automata", _both_kernels_inputs, _both_kernels, _in_view("kernels")),
    "hard": Figure(
        "What makes a language hard", lambda s: [HARD_STATES, MEASURE, TRAIT, CHOSEN, SEED], _hardness, _in_view("hard")
    ),
}
