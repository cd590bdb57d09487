"""The Compare page's own settings."""

from pages.ui.settings.kinds import Choice, Number
from pages.ui.settings.view import View

RACE_VIEW = Choice(
    "compare.view",
    "race",
    "View",
    "The race on this sample, or the same race as one setting moves.",
    options={
        "race": "This sample",
        "automata": "The automata",
        "m": "Against m",
        "length": "Against length",
        "noise": "Against noise",
    },
)
PATIENCE = Number(
    "compare.seconds",
    5,
    "Time for RPNI and EDSM",
    "Each is stopped after this many seconds.",
    least=1,
    most=20,
    stops=(1, 2, 5, 10, 20),
    wording="{} s".format,
)

VIEW = View("compare", (RACE_VIEW, PATIENCE))
