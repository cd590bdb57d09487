"""The Target page's own settings."""

from pages.ui.settings.kinds import Choice
from pages.ui.settings.view import View

SOURCE = Choice(
    "target.way",
    "draw",
    "How to give a target",
    "Whatever you make here is the target on every page.",
    options={"draw": "Draw", "table": "Table", "type": "Type", "open": "Open a file", "sample": "Bring a sample"},
)

VIEW = View("target", (SOURCE,))
