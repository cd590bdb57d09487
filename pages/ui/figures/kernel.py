"""The figures of the Kernel page, by name."""

from collections.abc import Callable

from pages.ui.figures import geometry, guarantees, kernel_counting, kernel_votes
from pages.ui.figures.figure import Figure
from pages.ui.pipeline import runs
from pages.ui.pipeline.families import target_inputs
from pages.ui.pipeline.kernel import pair_inputs, papers_inputs, papers_run
from pages.ui.settings.values import Settings
from pages.ui.settings.views.kernel import EPSILON, FIRST_DIVISOR, KERNEL_N, KERNEL_VIEW, RISK, SECOND_DIVISOR


def _in_view(view: str) -> Callable[[Settings], bool]:
    return lambda s: s[KERNEL_VIEW] == view


FIGURES = {
    "hand": Figure("Counting automata", pair_inputs, kernel_counting.by_hand, _in_view("hand")),
    "estimate": Figure(
        "Exact and estimated",
        lambda s: [*pair_inputs(s), KERNEL_N, EPSILON, RISK],
        kernel_counting.estimate,
        _in_view("estimate"),
    ),
    "gram": Figure(
        "Which strings are alike", papers_inputs, lambda s: [geometry.gram_chart(papers_run(s))], _in_view("sample")
    ),
    "plane": Figure(
        "The line between the classes",
        papers_inputs,
        lambda s: [geometry.plane_chart(papers_run(s))],
        _in_view("sample"),
    ),
    "separable": Figure("A perfect vote", target_inputs, kernel_votes.perfect_vote, _in_view("separable")),
    "sums": Figure(
        "Sums of languages", lambda s: [FIRST_DIVISOR, SECOND_DIVISOR], kernel_votes.sum_of_languages, _in_view("sums")
    ),
    "bound": Figure("Guarantees", runs.run_inputs, guarantees.measured_and_proved, _in_view("bound")),
}
