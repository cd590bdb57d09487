"""The families whose language the visitor typed, drew or brought."""

from typing import Any

from pages.ui.pipeline.targets import Family, Target
from pages.ui.settings.own_language import DRAWING, KNOWN, PLUS, REGEX, TEST_FILE, TRAIN_FILE
from pages.ui.settings.values import Settings
from regkern_core import InputError, limits
from regkern_core.formats import from_regex


def _regex(s: Settings) -> Target:
    plus: Any = s[PLUS] if PLUS.when(s) and s[PLUS] != "auto" else None
    dfa, notes = from_regex(s[REGEX], plus)
    limits.ALPHABET.check(len(dfa.alphabet), "Use fewer symbols.")
    return Target(dfa, f"Matches {s[REGEX]}", notes)


def _drawn(s: Settings) -> Target:
    if (drawing := s[DRAWING]) is None:
        raise InputError("There is no automaton of yours yet. Draw or open one on the Target page.")
    conversion = drawing.need().to_dfa(limited=True)
    return Target(conversion.dfa.minimize(), "My automaton", tuple(conversion.notes))


def _sample(s: Settings) -> Target:
    if (file := s[TRAIN_FILE]) is None:
        raise InputError("There is no sample of yours yet. Upload or paste one on the Target page.")
    return Target(_drawn(s).dfa if s[KNOWN] else None, f"The sample in {file.name}")


TYPED = Family("Regular expression", (REGEX, PLUS), _regex)
DRAWN = Family("My automaton", (DRAWING,), _drawn)
BROUGHT = Family("My sample", (TRAIN_FILE, TEST_FILE, KNOWN, DRAWING), _sample)
