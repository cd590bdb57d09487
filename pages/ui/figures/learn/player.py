"""All that Learn's player, in assets/player/, needs to show a run and to scrub through it by itself.

The page asks for the timeline a piece at a time, so that it never waits long for a first picture. An exported page
takes it whole.
"""

import hashlib
from collections.abc import Callable, Iterable
from typing import NamedTuple

from pages.ui.figures import diagrams
from pages.ui.figures.captions import caption
from pages.ui.figures.charts import as_json, plotly_figure
from pages.ui.figures.learn import frames, timeline_charts
from pages.ui.figures.learn.frames import Json
from pages.ui.pipeline import runs, timeline
from pages.ui.pipeline.families import target
from pages.ui.pipeline.learners import chosen_learner
from pages.ui.pipeline.samples import split
from pages.ui.pipeline.timeline import Place
from pages.ui.settings import link
from pages.ui.settings.values import Settings
from pages.ui.settings.views.learn import STRING
from regkern_core import DFA, InputError
from regkern_core.dfa.alphabet import Word, parse_word

_GENERATIONS_EXPECTED = 15  # The timeline leaves room for so many until it is known how many there are.
_PHASES = {
    "automata": "Drawing automata at random, as in the paper",
    "strings": "Showing it more and more strings",
    "stages": "Searching",
}


class Ready(NamedTuple):
    """The part of a timeline that has been computed."""

    first_places: list[Place]  # Those up to the mark, computed or not.
    places: dict[int, Place]  # Those computed, by their positions.
    length: int  # How many positions the timeline shows.
    is_pending: bool  # Something that was asked for is not here yet.
    is_complete: bool  # Nothing more can be asked for.
    has_diagrams: bool  # The automata of every place are laid out, and not only those of the link's place.


def _prepare(s: Settings, with_diagrams: bool) -> None:
    """Do all the costly work for one place, which the cache then holds."""
    for voter in timeline.moment(s).voters:
        frames.automaton(s, voter.dfa)
        if with_diagrams:
            frames.voter_diagram(s, voter.dfa)


def compute(
    s: Settings, breed: bool, may_go_on: Callable[[int], bool] = lambda count: True, all_diagrams: bool = False
) -> Ready:
    """Compute the place of `s`, then the places up to the mark, and then, if asked to `breed`, the generations.

    Before each further place, `may_go_on` is told how many are done. Laying out diagrams is a third of the work, so
    only the place of `s` gets them unless `all_diagrams` are wanted.
    """
    runs.run(runs.finished(s))
    first_places = timeline.up_to_the_mark(s)
    mark = len(first_places) - 1
    here = timeline.position(s, first_places)
    can_breed = chosen_learner(s).can_breed and runs.can_afford(timeline.generation(s, 1).settings)

    places = {here: first_places[here] if here <= mark else timeline.generation(s, here - mark)}
    _prepare(places[here].settings, with_diagrams=True)
    wanted = [iter(first_places)]
    if breed or here > mark:
        wanted.append(timeline.generations(s))
    is_pending = False
    for position, place in enumerate(place for part in wanted for place in part):
        if position != here and not may_go_on(len(places)):
            is_pending = True
            break
        _prepare(place.settings, all_diagrams)
        places[position] = place

    is_complete = not is_pending and (len(wanted) == 2 or not can_breed)
    length = max(*places, mark) + 1
    if can_breed and not is_complete:
        length = max(length + 1, mark + 1 + _GENERATIONS_EXPECTED)
    return Ready(first_places, places, length, is_pending, is_complete, all_diagrams)


def experiment_name(s: Settings) -> str:
    """A short text that changes whenever the timeline does."""
    return hashlib.sha256(repr(link.spell(s, runs.experiment_inputs(s))).encode()).hexdigest()[:12]


def _tried_word(s: Settings) -> tuple[Word | None, str]:
    """The string that the visitor typed; or, if it cannot be read, why."""
    if not s[STRING]:
        return None, ""
    try:
        return parse_word(s[STRING], split(s).train.words.alphabet), ""
    except InputError as error:
        return None, str(error)


def _charts(s: Settings, ready: Ready, pinned_accuracy: float | None) -> Json:
    table = timeline_charts.numbers(ready.places)
    charts = {"accuracy": timeline_charts.accuracy_chart(table, ready.first_places, ready.length, pinned_accuracy)}
    if chosen_learner(s).has_margin:
        charts["margin"] = timeline_charts.margin_chart(table, ready.first_places, ready.length)
    return {name: as_json(plotly_figure(chart)) | {"says": chart.sentence} for name, chart in charts.items()}


def _target(s: Settings) -> Json:
    language = target(s)
    if language.dfa is None:
        return {"title": language.title, "svg": None}
    picture = diagrams.svg(language.dfa, names=language.state_names)
    return {"title": language.title, "svg": picture}


def _learner(s: Settings) -> Json:
    learner = chosen_learner(s)
    return {
        "name": learner.name,
        "about": learner.about,
        "votesOf": learner.votes_of,
        "phase": _PHASES[learner.timeline],
    }


def _automata(s: Settings, dfas: Iterable[DFA], has_diagrams: bool) -> list[Json]:
    in_sight = {voter.dfa for voter in timeline.moment(s).voters}
    return [
        frames.automaton(s, dfa) | {"svg": frames.voter_diagram(s, dfa) if has_diagrams or dfa in in_sight else ""}
        for dfa in dfas
    ]


def player_data(s: Settings, ready: Ready, pinned_accuracy: float | None = None) -> Json:
    """What has been computed of the timeline, without what L* reads."""
    tried, refusal = _tried_word(s)
    mark = len(ready.first_places) - 1
    here = timeline.position(s, ready.first_places)
    numbers: dict[DFA, int] = {}
    film = [
        frames.frame(ready.places[position], position == mark, numbers, tried) if position in ready.places else None
        for position in range(max(ready.places) + 1)
    ]
    return {
        "experiment": experiment_name(s),
        "layout": "method",
        "settings": caption(s, runs.experiment_inputs(s)),
        "target": _target(s),
        "learner": _learner(s),
        "strings": frames.strings(s) | {"scales": frames.portrait_scales(s), "examples": frames.examples(s)},
        "typed": s[STRING],
        "tried": None if tried is None else frames.tried_string(s, tried),
        "refusal": refusal,
        "frames": film,
        "automata": _automata(ready.places[here].settings, numbers, ready.has_diagrams),
        "hasDiagrams": ready.has_diagrams,
        "charts": _charts(s, ready, pinned_accuracy),
        "position": here,
        "mark": mark,
        "length": ready.length,
        "isPending": ready.is_pending,
        "isComplete": ready.is_complete,
        "readings": {},
    }


def whole_timeline(s: Settings) -> Json:
    """The whole timeline, for a player that has no server. L* reads the place of `s`, the mark and the end."""
    ready = compute(s, breed=True, all_diagrams=True)
    data = player_data(s, ready)
    positions = {data["position"], data["mark"], max(ready.places)}
    return data | {"readings": {position: frames.reading(ready.places[position].settings) for position in positions}}
