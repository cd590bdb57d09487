"""The Lesson page's own settings, and Present."""

from urllib.parse import urlencode

from pages.ui.settings.kinds import Choice, Flag, Text
from pages.ui.settings.view import Query, View

PRESENT = Flag("present", False, "Present", "One screen with large type and no sidebar, for a projector.")

WHICH = Choice(
    "lesson.which",
    "main",
    "Lesson",
    "Your own lesson is kept in this browser.",
    options={"main": "The lesson", "mine": "My lesson", "edit": "Edit my lesson"},
)
SCENE = Text("lesson.scene", "", "Scene", "Each scene has its own link.", longest=60)
# What the visitor has done in each scene, as a query whose keys are SCENE.guess and SCENE.FIELD.
NOTES = Text("lesson.notes", "", "What was answered and moved in the lesson", longest=50_000)

# The scenes that links named before lessons were files, and the fields that those links knew by a short name.
_FIRST_SCENES = "dfa count hyperplane many large votes lstar fails must subsequences search".split()  # noqa: SIM905
_FULL_NAMES = {"dfa.string": "dfa.learn.string", "count.n": "count.kernel.n", "lstar.step": "lstar.recover.step"}


def _upgrade(query: Query) -> Query:
    """Links may have a key of its own for each answer and each control of a scene, such as `lesson.many.m`."""
    notes = {}
    kept = {}
    for key, text in query.items():
        page, _, rest = key.partition(".")
        if page == "lesson" and rest.partition(".")[0] in _FIRST_SCENES:
            notes[_FULL_NAMES.get(rest, rest)] = text
        else:
            kept[key] = text
    if not notes:
        return query
    if query.get("seed", "0") != "0":  # In those links the scenes followed the visitor's seed.
        notes |= {f"{scene}.seed": query["seed"] for scene in _FIRST_SCENES}
    return kept | {NOTES.key: urlencode(notes)}


VIEW = View("lesson", (PRESENT, WHICH, SCENE, NOTES), _upgrade)
