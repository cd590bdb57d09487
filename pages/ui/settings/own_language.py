"""The fields that hold a language which the visitor typed, drew or brought."""

from typing import Any

from pages.ui.settings.attachments import Attached, AttachedDrawing
from pages.ui.settings.kinds import Choice, Field, Flag, Text
from pages.ui.settings.language import TARGET
from pages.ui.settings.values import Settings
from regkern_core import limits
from regkern_core.formats import SampleFile

REGEX = Text(
    "expression",
    "(0|1)*11",
    "Regular expression",
    "It must match the whole string. ε is the empty string.",
    longest=limits.REGEX_LENGTH.most,
)
ALPHABET = Text(
    "alphabet",
    "",
    "Alphabet",
    "Every symbol that a string may have, as in a,b,c or a-z,0-9. If it is blank, they are those in the expression.",
    longest=limits.REGEX_LENGTH.most,
)
PLUS = Choice(
    "plus",
    "auto",
    "+ means",
    "Textbooks write + for “or”, and programmers for “one or more”. You are asked if it could be either.",
    options={"auto": "Whichever fits", "union": "Or: 0+1", "repeat": "One or more: 0+"},
    when=lambda s: "+" in s[REGEX],
)


def uses_drawing(s: Settings) -> bool:
    """Whether the target is the visitor's own automaton."""
    return s[TARGET] == "drawn" or (s[TARGET] == "sample" and s[KNOWN])


DRAWING = AttachedDrawing("drawing", None, "The drawing", when=uses_drawing)
TRAIN_FILE = Attached[SampleFile]("train_file", None, "The training file")
TEST_FILE = Attached[SampleFile]("test_file", None, "The test file")
KNOWN = Flag("known", False, "My automaton is its target", "Compare what is learned with the one drawn or opened.")
KNOWN_NOISY = Flag(
    "known_noisy",
    False,
    "Some of its labels are wrong",
    "Let your automaton be the target though it contradicts some labels of the sample.",
    when=lambda s: s[KNOWN],
)

FIELDS: tuple[Field[Any], ...] = (REGEX, ALPHABET, PLUS, DRAWING, TRAIN_FILE, TEST_FILE, KNOWN, KNOWN_NOISY)
