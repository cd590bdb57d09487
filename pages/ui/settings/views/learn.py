"""The Learn page's own settings."""

from pages.ui.settings.kinds import Choice, Text
from pages.ui.settings.view import View

CURVE = Choice(
    "learn.curve",
    "T",
    "Chart",
    "What the accuracy is plotted against.",
    options={
        "T": "Against T",
        "sweep": "Each n tried",
        "search": "The search",
        "m": "Against m",
        "n": "Against n",
        "scores": "Scores",
    },
)
DETAIL = Choice(
    "learn.detail",
    "top",
    "Details",
    "What is shown below.",
    options={
        "top": "What matters most",
        "try": "Try a string",
        "strings": "The strings",
        "bound": "Guarantees",
        "save": "Take away",
    },
)
STRING = Text("learn.string", "", "A string to try", "Leave it empty, or type ε, for the empty string.", longest=2000)

VIEW = View("learn", (CURVE, DETAIL, STRING))
