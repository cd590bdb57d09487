"""The Subsequences page's own settings."""

from pages.ui.settings.kinds import Choice, Number, Text
from pages.ui.settings.language import FORMULA, LETTERS, MODULUS, REMAINDER, TARGET
from pages.ui.settings.sample import BALANCED, LENGTHS
from pages.ui.settings.view import View
from pages.ui.settings.views.kernel import HOW_TO_TYPE
from regkern_core.experiments.report import TRAITS

SUBSEQUENCE_VIEW = Choice(
    "subsequences.view",
    "pair",
    "Topic",
    "From two strings to many languages.",
    options={"pair": "Two strings", "kernels": "Two kernels", "hard": "What makes a language hard"},
)
U = Text("subsequences.x", "abcab", "First string, x", HOW_TO_TYPE, longest=300)
V = Text("subsequences.y", "bacb", "Second string, y", HOW_TO_TYPE, longest=300)
HARD_STATES = Number("subsequences.states", 7, "States", "The size of every language's minimal DFA.", least=4, most=16)
MEASURE = Choice(
    "subsequences.measure",
    "support",
    "Hardness",
    "Support strings are the training strings that the vote rests on: a hard language needs many. "
    "The margin is the room that the vote leaves between the classes: a hard language leaves little.",
    options={"support": "Support strings", "margin": "Margin"},
)
TRAIT = Choice(
    "subsequences.trait",
    "self_loops",
    "Against",
    "A trait of the minimal DFA. Its sink is the state that no arrow leaves, and loops there are not counted. "
    "Its depth is its longest path without loops.",
    options=TRAITS,
)
CHOSEN = Number(
    "subsequences.chosen", 0, "Language", "Its number, or 0 for none. Clicking a point sets it.", least=0, most=200
)

# Languages to try. Most random strings fall on one side of such a language, so the classes are drawn in turn.
BOTH_CLASSES = {BALANCED: True, LENGTHS: "poisson"}
CONTAINS_ABC = {TARGET: "subsequences", FORMULA: "abc", LETTERS: "", **BOTH_CLASSES}
EVEN_ONES = {TARGET: "ones", MODULUS: 2, REMAINDER: 0, **BOTH_CLASSES}

VIEW = View("subsequences", (SUBSEQUENCE_VIEW, U, V, HARD_STATES, MEASURE, TRAIT, CHOSEN))
