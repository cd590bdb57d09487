"""What the Learn page shows, as figures that a lesson or an exported page can show too."""

from functools import partial

from pages.ui.figures.diagrams import diagram
from pages.ui.figures.figure import Figure, Player
from pages.ui.figures.geometry import scores_chart
from pages.ui.figures.learn.learning_curves import against_size, against_strings, has_sizes
from pages.ui.figures.learn.player import whole_timeline
from pages.ui.figures.wording import Html, cell, code, paragraph, route, verdict
from pages.ui.pipeline import runs
from pages.ui.pipeline.families import target, target_inputs
from pages.ui.settings.values import Settings
from pages.ui.settings.views.learn import DETAIL, STRING
from regkern_core.dfa.alphabet import parse_word


def _player(layout: str, s: Settings) -> list[Player]:
    return [Player(whole_timeline(s) | {"layout": layout})]


def _path(s: Settings) -> list[Html]:
    language = target(s)
    dfa = language.need()
    word = parse_word(s[STRING], dfa.alphabet)
    path = dfa.path(word)
    stops = cell(route(path, language.state_names))
    sentence = Html(f"{code(word)} takes the path {stops} and is {verdict(dfa.accepts(word))}.")
    return [diagram(dfa, 300, path, names=language.state_names), paragraph(sentence)]


def _part(title: str, layout: str) -> Figure:
    return Figure(title, runs.run_inputs, partial(_player, layout), is_shown=lambda s: False)


FIGURES = {
    "method": Figure("The whole method", runs.run_inputs, partial(_player, "method")),
    "portraits": _part("The target, what the learner is shown, and what it believes", "portraits"),
    "vote": _part("The vote, worked out", "vote"),
    "curves": _part("Accuracy and margin along the timeline", "curves"),
    "path": Figure("A string's path through the target", lambda s: [*target_inputs(s), STRING], _path, lambda s: False),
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
