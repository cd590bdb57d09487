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
        was_set = s[GAME] in LADDERS and exercise(s).was_set
    except InputError:
        return changes
    if not was_set or work.only_this(s):
        return changes
    return {**changes, **work.keeping(work.all_work(s) | {work.key_of(s): {}})}


def bringing_in(own: Settings, scene: Settings) -> Changes:
    """The change that opens a lesson's exercise on the page. Work that the visitor has there already comes first."""
    game = scene[GAME]
    moved = own.but({GAME: game})
    moved = moved.but(moving_to(moved, scene[EXERCISE_OF[game]]))
    from_the_scene = work.only_this(scene)
    merged = work.all_work(moved) | {key: work.all_work(moved).get(key) or part for key, part in from_the_scene.items()}
    return {GAME: game, EXERCISE_OF[game]: scene[EXERCISE_OF[game]], **work.keeping(merged)}


def next_on_the_ladder(s: Settings) -> str | None:
    """The exercise to go on with, once the open one is over."""
    name = s[EXERCISE_OF[s[GAME]]]
    standing = standings(s).get(name)
    if standing is None or standing.status not in ("solved", "answer seen"):
        return None
    return dict(pairwise(LADDERS[s[GAME]])).get(name)
