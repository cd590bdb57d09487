"""Which exercises there are to choose from, how far each has come, and moving between them."""

from itertools import pairwise
from typing import NamedTuple

from pages.ui.pipeline.practice import judging, work
from pages.ui.pipeline.practice.exercises import Exercise, exercise
from pages.ui.pipeline.practice.ladders import LADDERS
from pages.ui.settings.values import Changes, Settings
from pages.ui.settings.views.practice import EXERCISE_OF, GAME
from regkern_core import InputError


class Standing(NamedTuple):
    exercise: Exercise
    status: str  # "", "begun", "solved" or "answer seen".


def _standing(s: Settings) -> Standing:
    task = exercise(s)
    attempt = work.attempt(s)
    if attempt.saw_answer:
        return Standing(task, "answer seen")
    if judging.is_solved(attempt, task.dfa):
        return Standing(task, "solved")
    is_begun = attempt.drawing.states or attempt.expression or attempt.asked or attempt.checked
    return Standing(task, "begun" if is_begun else "")


def standings(s: Settings) -> dict[str, Standing]:
    """The open game's ladder, and then its other exercises that the link holds. Damaged ones are left out."""
    game = s[GAME]
    which = EXERCISE_OF[game]
    try:
        worked_on = [key.removeprefix(f"{game} ") for key in work.all_work(s) if key.startswith(f"{game} ")]
    except InputError:  # The game says why.
        return {}
    found = {}
    for name in dict.fromkeys([*LADDERS[game], *worked_on, s[which]]):
        try:
            found[name] = _standing(s.but({which: name}))
        except InputError:
            continue
    return found


def moving_to(s: Settings, name: str) -> Changes:
    """The change that opens another exercise. One that somebody set stays on the list, even with no work on it."""
    changes = {EXERCISE_OF[s[GAME]]: name}
    try:
        was_set = exercise(s).was_set
    except InputError:
        return changes
    return changes | dict(work.keeping({work.key_of(s): {}} | work.all_work(s))) if was_set else changes


def next_on_the_ladder(s: Settings) -> str | None:
    names = list(LADDERS[s[GAME]])
    return dict(pairwise(names)).get(s[EXERCISE_OF[s[GAME]]])
