"""The fields that say which labelled strings the learner sees, and which it is tested on."""

from typing import Any

from pages.ui.settings.kinds import Choice, Field, Flag, Number
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import TEST_FILE
from pages.ui.settings.values import Settings
from regkern_core import limits


def is_generated(s: Settings) -> bool:
    """Whether the strings are made from the target, and not read from the visitor's file."""
    return s[TARGET] != "sample"


def is_random(s: Settings) -> bool:
    """Whether the strings are drawn at random, so that there can be any number of them."""
    return is_generated(s) and s[LENGTHS] != "all"


def is_held_out(s: Settings) -> bool:
    """Whether the test strings are taken out of the training file, because no test file has labels."""
    if is_generated(s):
        return False
    file = s[TEST_FILE]
    if file is None or file.content is None:
        return True
    return all(label is None for label in file.content.labels)


_COUNTS = (10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000, 20_000)

M = Number(
    "m",
    300,
    "Training strings, m",
    "How many labelled strings the learner sees.",
    least=2,
    most=limits.STRINGS.most,
    stops=_COUNTS,
    when=is_random,
)
LENGTH = Number(
    "length",
    8,
    "String length, λ",
    "The mean length; or the greatest, when all strings up to a length are used.",
    least=0,
    most=limits.STRING_LENGTH.most,
    stops=(*range(1, 13), 15, 20, 30, 50, 100, 300, 1000, 3000),
    when=is_generated,
)
LENGTHS = Choice(
    "lengths",
    "poisson",
    "How lengths are drawn",
    "Poisson lengths lie close to their mean. After all strings up to a length, the test strings are longer ones.",
    options={
        "poisson": "Poisson",
        "uniform": "Uniform, from 0 to 2λ",
        "geometric": "Geometric",
        "fixed": "Fixed",
        "all": "All strings up to λ",
    },
    when=is_generated,
    folded=True,
)
BIAS = Number(
    "bias",
    1.0,
    "Symbol bias",
    "How likely the alphabet's last symbol is, against each of the others.",
    least=0.01,
    most=100.0,
    stops=(0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0),
    wording=lambda odds: "even" if odds == 1 else f"{odds:g}×",
    when=is_random,
    folded=True,
)
NOISE = Number(
    "noise",
    0.0,
    "Wrong labels",
    "The chance that a training label is flipped. Test labels are always right.",
    least=0.0,
    most=0.5,
    stops=(0.0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5),
    wording=lambda share: f"{100 * share:g}%",
    when=is_generated,
    folded=True,
)
BALANCED = Flag(
    "balanced",
    False,
    "Balance the classes",
    "Draw strings in and out of the language in turn.",
    when=is_random,
    folded=True,
)
LONGER = Flag(
    "longer", False, "Test on longer strings", "Test strings have twice the mean length.", when=is_random, folded=True
)
N_TEST = Number(
    "tests",
    1000,
    "Test strings",
    "More test strings measure the accuracy more exactly.",
    least=10,
    most=limits.STRINGS.most,
    stops=_COUNTS,
    when=is_generated,
    folded=True,
)
HELD_OUT = Number(
    "held_out",
    0.25,
    "Held out for testing",
    "With no labelled test file, this share of each class is kept from the learner.",
    least=0.05,
    most=0.9,
    stops=(0.1, 0.2, 0.25, 0.33, 0.5),
    wording="{:.0%}".format,
    when=is_held_out,
)
FIRST = Number(
    "first",
    0,
    "Use only the first",
    "Train on part of the sample.",
    least=0,
    most=limits.STRINGS.most,
    stops=(0, *_COUNTS),
    wording=lambda count: f"{count:,} strings" if count else "all of it",
    when=lambda s: not is_random(s),
    folded=True,
)
SAMPLE_DRAW = Number("sample_draw", 0, "New samples drawn", least=0, most=10**9)

CONTROLS: tuple[Field[Any], ...] = (M, LENGTH, HELD_OUT, LENGTHS, BIAS, NOISE, BALANCED, LONGER, N_TEST, FIRST)
FIELDS: tuple[Field[Any], ...] = (*CONTROLS, SAMPLE_DRAW)
