"""The Learn page's own settings. Its place on the timeline is in `settings.learner`, since other pages use it."""

from pages.ui.settings.kinds import Choice, Text
from pages.ui.settings.view import Query, View

DETAIL = Choice(
    "learn.detail",
    "top",
    "More about this run",
    "What is shown below the timeline.",
    options={
        "top": "In brief",
        "m": "More strings",
        "n": "Larger automata",
        "scores": "Every score",
        "strings": "The strings",
        "save": "Take away",
        "bound": "Guarantees",  # These are on the Kernel page, and choosing them leads there.
    },
)
STRING = Text("learn.string", "", "A string to try", "Type ε for the empty string.", longest=2000)

_DETAIL_OF_CURVE = {"m": "m", "n": "n", "sweep": "n", "scores": "scores"}


def _upgrade(query: Query) -> Query:
    """Links may choose a chart with `learn.curve`, and ask to try a string. The timeline does some of that itself."""
    query = dict(query)
    curve = query.pop("learn.curve", "")
    if query.get(DETAIL.key) == "try":
        query[DETAIL.key] = "top"
    if curve in _DETAIL_OF_CURVE and query.get(DETAIL.key, "top") == "top":
        query[DETAIL.key] = _DETAIL_OF_CURVE[curve]
    return query


VIEW = View("learn", (DETAIL, STRING), _upgrade)
