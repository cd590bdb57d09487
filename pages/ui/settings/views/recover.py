"""The Recover page's own settings."""

from pages.ui.settings.kinds import Choice, Number
from pages.ui.settings.view import View

METHOD = Choice(
    "recover.method",
    "lstar",
    "Method",
    "L* asks questions, and must explain every answer. The search only reads the classifier's answers on a list of "
    "strings, and may leave some unexplained.",
    options={"lstar": "L*", "search": "The search"},
)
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
    when=lambda s: s[METHOD] == "lstar",
)
STEP = Number("recover.step", 1, "Step", "Drag to any step of L*.", least=1, most=100_000, when=TEACHER.when)
HYPOTHESIS = Number(
    "recover.hypothesis",
    0,
    "Hypothesis shown",
    "Any automaton that was proposed on the way can be taken as the result.",
    least=0,  # It stands for the method's own choice.
    most=100_000,
)

# Where the page stands when a new recovery begins.
AT_THE_START = {STEP: STEP.default, HYPOTHESIS: HYPOTHESIS.default}

VIEW = View("recover", (METHOD, TEACHER, STEP, HYPOTHESIS))
