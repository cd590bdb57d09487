"""Compare's figures, each whole and by itself, for a lesson or an exported page."""

from collections.abc import Callable, Sequence
from typing import Any

from pages.ui.figures import diagrams, sweeps
from pages.ui.figures import race as words
from pages.ui.figures.figure import Block, Figure, Row
from pages.ui.figures.wording import Html, counted, headline, paragraph
from pages.ui.pipeline import race
from pages.ui.pipeline.entrants import Entrant, controls_of, learnable
from pages.ui.pipeline.families import target
from pages.ui.pipeline.samples import sample_inputs
from pages.ui.pipeline.sweeps import chosen_axes, chosen_entrants, chosen_sweep, overruled
from pages.ui.settings.kinds import Field
from pages.ui.settings.language import SEED
from pages.ui.settings.learner import FEATURE_DRAW
from pages.ui.settings.sample import SAMPLE_DRAW
from pages.ui.settings.values import Settings
from pages.ui.settings.views.compare import (
    ACROSS,
    ALL_LEARNERS,
    COMPARE_VIEW,
    FIRST_SEED,
    MEASURE,
    SEED_COUNT,
    SWEPT_LEARNERS,
    UP,
)
from regkern_core import DFA

CARDS_IN_A_ROW = 3
_DIAGRAM_HEIGHT = 130  # Two rows of cards fit on one screen.


def _card(title: str, dfa: DFA, about: str, names: Sequence[str] = ()) -> list[Html]:
    return [headline(title, counted(dfa.n_states, "state"), about), diagrams.diagram(dfa, _DIAGRAM_HEIGHT, names=names)]


def target_card(s: Settings) -> list[Html]:
    """The target's heading and diagram. It must be known."""
    return _card("The target", target(s).need(), "No learner sees this.", target(s).state_names)


def found_card(outcome: race.Found | race.Refusal) -> list[Html]:
    """The heading and diagram of what an entrant found, or why it found nothing."""
    if isinstance(outcome, race.Refusal):
        return [headline(outcome.entrant.name, about=outcome.reason)]
    return _card(words.found_title(outcome), outcome.dfa, words.found_in_words(outcome))


def _race(s: Settings) -> list[Block]:
    learnable(s)
    outcomes = [race.entry(s, entrant) for entrant in race.racers(s)]
    return [paragraph(words.conclusion(outcomes)), words.standings_table(s, outcomes), paragraph(words.conditions(s))]


def _automata(s: Settings) -> list[Block]:
    learnable(s)
    outcomes = [race.automaton(s, entrant) for entrant in race.builders()]
    cards = [found_card(outcome) for outcome in outcomes]
    if target(s).dfa:
        cards.insert(0, target_card(s))
    rows = [Row(cards[first : first + CARDS_IN_A_ROW]) for first in range(0, len(cards), CARDS_IN_A_ROW)]
    return [paragraph(words.found_conclusion(outcomes)), *rows]


def _sweep(s: Settings) -> list[Block]:
    sweep = chosen_sweep(s)
    table = sweep.run()
    notes = [sweeps.how_to_read(sweep, table), *sweeps.refusals(sweep, table)]
    return [sweeps.sweep_chart(sweep, table, s[MEASURE]), *(paragraph(note) for note in notes if note)]


def _inputs(s: Settings, field: Sequence[Entrant]) -> list[Field[Any]]:
    return list(dict.fromkeys([*sample_inputs(s), *controls_of(s, field), FEATURE_DRAW]))


def _sweep_inputs(s: Settings) -> list[Field[Any]]:
    ignored = [SEED, SAMPLE_DRAW, FEATURE_DRAW, *overruled(chosen_axes(s))]
    fixed = [field for field in _inputs(s, chosen_entrants(s)) if field not in ignored]
    return [*fixed, SWEPT_LEARNERS, ACROSS, UP, MEASURE, SEED_COUNT, FIRST_SEED]


def _is_view(name: str) -> Callable[[Settings], bool]:
    return lambda s: s[COMPARE_VIEW] == name


FIGURES = {
    "race": Figure("Who wins", lambda s: [*_inputs(s, race.racers(s)), ALL_LEARNERS], _race, _is_view("race")),
    "automata": Figure("What they found", lambda s: _inputs(s, race.builders()), _automata, _is_view("automata")),
    "sweep": Figure("Over many seeds and settings", _sweep_inputs, _sweep, _is_view("sweep")),
}
