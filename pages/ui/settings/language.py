"""The fields that choose a language from one of the built-in families."""

from typing import Any

from pages.ui.settings.kinds import Choice, Field, Name, Number, Text
from regkern_core import limits
from regkern_core.dfa import families

_MOST_STATES = limits.TARGET_STATES.most

TARGET = Name(
    "target",
    "divisible",
    "Language",
    "The language to be learned. On the Target page you can draw one, open a file, or bring a sample.",
)
SEED = Number(
    "seed", 0, "Seed", "Fixes everything random: the same seed gives the same result.", least=0, most=2**32 - 1
)

DIVISOR = Number("divisor", 3, "Divisor", "Numbers are read most significant digit first.", least=1, most=_MOST_STATES)
BASE = Number("base", 2, "Base", "Digits run from 0 to 9 and then from a to z.", least=2, most=36)
POSITIONS = Text("positions", "1, 2", "Positions", "Counting from 1. Write a run of them as 3-6.")
MODULUS = Number("modulus", 2, "Modulus", "The number of 1s is divided by this.", least=1, most=_MOST_STATES)
REMAINDER = Number("remainder", 0, "Remainder", "What that division must leave.", least=0, most=_MOST_STATES - 1)
STATES = Number("states", 10, "States", "How many states are drawn, before minimising.", least=1, most=_MOST_STATES)
SYMBOLS = Number("symbols", 2, "Symbols", "The size of the alphabet.", least=1, most=limits.ALPHABET.most)
TOMITA = Choice(
    "tomita",
    "4",
    "Which one",
    "Seven small languages that Tomita used as a benchmark in 1982.",
    options={str(number): f"{number}: {entry[0]}" for number, entry in families.TOMITA.items()},
)
FORMULA = Text(
    "formula",
    "abc",
    "Contains, in order",
    "abc means an a, later a b, and later a c. Combine with and, or, not and brackets: ab and not (ba or cc).",
)
LETTERS = Text(
    "letters", "", "More symbols", "Letters or digits that strings may use besides these.", longest=60, folded=True
)
PT_STATES = Number("pt_states", 7, "States", "The exact size of the minimal DFA.", least=1, most=60)
PT_SYMBOLS = Number("pt_symbols", 2, "Symbols", "The size of the alphabet.", least=1, most=26)

FIELDS: tuple[Field[Any], ...] = (
    TARGET,
    SEED,
    DIVISOR,
    BASE,
    POSITIONS,
    MODULUS,
    REMAINDER,
    STATES,
    SYMBOLS,
    TOMITA,
    FORMULA,
    LETTERS,
    PT_STATES,
    PT_SYMBOLS,
)
