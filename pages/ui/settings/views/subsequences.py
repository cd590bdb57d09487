"""The Subsequences page's own settings."""

from pages.ui.settings.kinds import Choice, Number, Text
from pages.ui.settings.view import View
from regkern_core.experiments.report import TRAITS

SUBSEQUENCE_VIEW = Choice(
    "subsequences.view",
    "pair",
    "Topic",
    "From two strings to many languages.",
    options={"pair": "Two strings", "kernels": "Two kernels", "hard": "What makes a language hard"},
)
U = Text("subsequences.x", "abcab", "First string, x", "Any string. Empty, or ε, is the empty string.", longest=300)
V = Text("subsequences.y", "bacb", "Second string, y", "Each common subsequence counts once.", longest=300)
HARD_STATES = Number("subsequences.states", 7, "States", "The size of every language's minimal DFA.", least=4, most=16)
TRAIT = Choice("subsequences.trait", "self_loops", "Plot against", "A trait of the minimal DFA.", options=TRAITS)
CHOSEN = Number(
    "subsequences.chosen", 0, "Language", "Its number, or 0 for none. Clicking a point sets it.", least=0, most=200
)

VIEW = View("subsequences", (SUBSEQUENCE_VIEW, U, V, HARD_STATES, TRAIT, CHOSEN))
