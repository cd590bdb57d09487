"""The fields that choose a learner and tune it."""

from typing import Any

from pages.ui.settings.kinds import Choice, Field, Flag, Name, Number
from regkern_core import limits

LEARNER = Name(
    "learner",
    "svm",
    "Learner",
    "“Paper” marks Kontorovich and Nadler's methods, “report” Chaudhary's, and “ours” RegKern's own.",
)
T = Number(
    "T",
    1000,
    "Random automata, T",
    "How many automata are drawn. Each is asked one thing about a string: do you accept it?",
    least=1,
    most=limits.FEATURES.most,
    stops=(1, 3, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000, 20_000, 30_000, 50_000),
)
N = Number(
    "n",
    10,
    "States in each, n",
    "The greatest size of a random automaton. The paper uses 18, but a small n often does better.",
    least=1,
    most=limits.FEATURE_STATES.most,
    stops=(*range(1, 11), 12, 15, 18, 25, 32, 48, 64),
)
SIZES = Choice(
    "sizes",
    "lemma18",
    "How sizes are drawn",
    "If every automaton of at most n states is equally likely, as in the paper, nearly all have exactly n.",
    options={"lemma18": "Every automaton equally", "equal": "Every size equally"},
    folded=True,
)
SOFT = Flag(
    "soft",
    False,
    "Soft margin",
    "A hard margin fits every training label where it can, wrong ones too. A soft one may pay to miss some.",
    folded=True,
)
C = Number(
    "C",
    10.0,
    "Price of a miss, C",
    "A higher price is closer to the hard margin.",
    least=0.001,
    most=1000.0,
    stops=(0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0),
    wording="{:g}".format,
    when=lambda s: s[SOFT],
    folded=True,
)
DELTA = Number(
    "delta",
    0.05,
    "Risk, δ",
    "The chance that RegLearn's guarantee fails. A smaller risk draws more automata.",
    least=1e-6,
    most=0.5,
    stops=(0.001, 0.01, 0.05, 0.1, 0.5),
    wording="{:g}".format,
)
NORMALIZE = Flag(
    "normalize",
    True,
    "Normalise the kernel",
    "Without it, long strings have so many subsequences that they swamp short ones.",
)
CAP = Number(
    "cap",
    0,
    "Longest subsequence",
    "Count only subsequences of at most this length.",
    least=0,
    most=50,
    stops=(1, 2, 3, 4, 5, 6, 8, 12, 20, 0),
    wording=lambda cap: str(cap or "any"),
)
EFFORT = Number(
    "effort",
    1.0,
    "Search effort",
    "How long to search: about 3 s for each unit, and less once the sample is explained.",
    least=0.05,
    most=8.0,
    stops=(0.1, 0.3, 1.0, 2.0, 3.0, 5.0, 8.0),
    wording="{:g}".format,
)
FEATURE_DRAW = Number("feature_draw", 0, "New automata drawn", least=0, most=10**9)

# The rest give the place on Learn's timeline. At their defaults the learner has finished, and has not bred.
GENERATIONS = Number(
    "generations",
    0,
    "Generations bred",
    "At 0 the automata are random, as in the paper. Each generation keeps the heaviest and varies them.",
    least=0,
    most=100,
    stops=(0, 1, 2, 3, 5, 10, 15, 20, 30, 40),
    folded=True,
)
DRAWN = Number(
    "drawn",
    0,
    "Automata drawn so far",
    "The place on Learn's timeline.",
    least=0,
    most=limits.FEATURES.most,
    stops=(1, 3, 10, 30, 100, 300, 0),
    wording=lambda count: f"{count:,}" if count else "all",
    folded=True,
)
SHOWN = Number(
    "shown",
    0,
    "Strings shown so far",
    "The place on Learn's timeline.",
    least=0,
    most=limits.STRINGS.most,
    stops=(10, 30, 100, 0),
    wording=lambda count: f"{count:,}" if count else "all",
    folded=True,
)
STAGE = Number(
    "stage",
    0,
    "Stage of the search",
    "The place on Learn's timeline.",
    least=0,
    most=1000,
    stops=(1, 2, 3, 5, 10, 0),
    wording=lambda stage: str(stage or "last"),
    folded=True,
)

PLACE = (DRAWN, GENERATIONS, SHOWN, STAGE)
FIELDS: tuple[Field[Any], ...] = (LEARNER, T, N, SIZES, SOFT, C, DELTA, NORMALIZE, CAP, EFFORT, FEATURE_DRAW, *PLACE)
