"""The Compare page's own settings."""

from pages.ui.settings.kinds import Choice, Flag, Number, Text
from pages.ui.settings.language import SEED
from pages.ui.settings.learner import GENERATIONS
from pages.ui.settings.values import Settings
from pages.ui.settings.view import Query, View

COMPARE_VIEW = Choice(
    "compare.view",
    "race",
    "View",
    "Who wins on this sample, which automata they find, or who wins over many samples and settings.",
    options={"race": "This sample", "automata": "The automata", "sweep": "Many seeds and settings"},
)
ALL_LEARNERS = Flag(
    "compare.all",
    False,
    "Show the paper's other learners",
    "The paper also tries other ways to choose or weigh random automata.",
    when=lambda s: s[COMPARE_VIEW] == "race",
)
BRED_FOR = Number(
    "compare.generations",
    40,
    "Generations of breeding",
    "How long the bred automata are bred. Each generation keeps the heaviest and varies them.",
    least=1,
    most=GENERATIONS.most,
    stops=(1, 2, 3, 5, 10, 15, 20, 30, 40),
    folded=True,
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
    folded=True,
)


def _is_sweep(s: Settings) -> bool:
    return s[COMPARE_VIEW] == "sweep"


_SWEPT = {
    "T": "Random automata, T",
    "n": "States in each, n",
    "m": "Training strings, m",
    "length": "String length, λ",
    "noise": "Wrong labels",
    "generations": "Generations",
}
SWEPT_LEARNERS = Text("compare.learners", "svm", "Learners", "Each gets the same samples.", when=_is_sweep)
ACROSS = Choice("compare.across", "T", "Vary", "The setting along the bottom.", options=_SWEPT, when=_is_sweep)
UP = Choice(
    "compare.up",
    "n",
    "And also",
    "One setting gives lines. A second gives a heat map for each learner.",
    options={"none": "Nothing else", **_SWEPT},
    when=_is_sweep,
)
MEASURE = Choice(
    "compare.measure",
    "accuracy",
    "Show",
    "The margin is how widely a learner parts the accepted training strings from the rejected.",
    options={"accuracy": "Accuracy", "margin": "Margin"},
    when=_is_sweep,
)
SEED_COUNT = Number(
    "compare.seeds",
    5,
    "Seeds",
    "How often each point is measured. Each seed gives another sample and other random automata.",
    least=1,
    most=50,
    when=_is_sweep,
)
FIRST_SEED = Number(
    "compare.first_seed",
    0,
    "First seed",
    "The sweep's seeds count up from this one.",
    least=SEED.least,
    most=SEED.most,
    when=_is_sweep,
)


def _upgrade(query: Query) -> Query:
    """Links from before there were sweeps name a curve of five learners on one seed, which is a small sweep."""
    if query.get(COMPARE_VIEW.key) not in ("m", "length", "noise"):
        return query
    return query | {
        COMPARE_VIEW.key: "sweep",
        ACROSS.key: query[COMPARE_VIEW.key],
        UP.key: "none",
        SWEPT_LEARNERS.key: "search,svm,subsequence,RPNI,EDSM",
        SEED_COUNT.key: "1",
        FIRST_SEED.key: query.get(SEED.key, "0"),
    }


VIEW = View(
    "compare",
    (COMPARE_VIEW, ALL_LEARNERS, BRED_FOR, PATIENCE, SWEPT_LEARNERS, ACROSS, UP, MEASURE, SEED_COUNT, FIRST_SEED),
    _upgrade,
)
