"""What the Learn page shows, as figures that a lesson or an exported page can show too."""

from functools import partial

from pages.ui.figures.figure import Figure, Player
from pages.ui.figures.geometry import scores_chart
from pages.ui.figures.learn.learning_curves import against_size, against_strings, has_sizes
from pages.ui.figures.learn.player import whole_timeline
from pages.ui.pipeline import runs
from pages.ui.settings.values import Settings
from pages.ui.settings.views.learn import DETAIL


def _player(layout: str, s: Settings) -> list[Player]:
    return [Player(whole_timeline(s) | {"layout": layout})]


def _part(title: str, layout: str) -> Figure:
    return Figure(title, runs.run_inputs, partial(_player, layout), is_shown=lambda s: False)


FIGURES = {
    "method": Figure("The whole method", runs.run_inputs, partial(_player, "method")),
    "portraits": _part("The target, what the learner is shown, and what it believes", "portraits"),
    "vote": _part("The vote, worked out", "vote"),
    "curves": _part("Accuracy and margin along the timeline", "curves"),
    "more-strings": Figure(
        "Accuracy against the number of strings",
        runs.run_inputs,
        lambda s: [against_strings(s)],
        is_shown=lambda s: s[DETAIL] == "m",
    ),
    "larger-automata": Figure(
        "Accuracy against the size of the automata",
        runs.run_inputs,
        lambda s: [against_size(s)],
        is_shown=lambda s: s[DETAIL] == "n" and has_sizes(s),
    ),
    "scores": Figure(
        "Every string's score", runs.run_inputs, lambda s: [scores_chart(s)], is_shown=lambda s: s[DETAIL] == "scores"
    ),
}
