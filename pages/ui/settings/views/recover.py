"""The Recover page's own settings."""

from pages.ui.settings.kinds import Choice, Number
from pages.ui.settings.view import View

TEACHER = Choice(
    "teacher",
    "sample",
    "Teacher",
    "Who answers L*'s questions, and how a hypothesis is checked. The paper checks it on the training strings "
    "and suggests fresh ones. The target itself gives the textbook's L*.",
    options={
        "sample": "Classifier, on the sample",
        "fresh": "Classifier, on fresh strings too",
        "target": "The target itself",
    },
)
STEP = Number("recover.step", 1, "Step", "Drag to any step of L*.", least=1, most=100_000)

VIEW = View("recover", (TEACHER, STEP))
