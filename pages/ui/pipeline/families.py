"""The families of targets. A new one is added to `FAMILIES`, and nowhere else."""

import re
from typing import Any

from pages.ui.pipeline import own_languages
from pages.ui.pipeline.admission import room_for
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.cost import target_cost
from pages.ui.pipeline.targets import Family, Target
from pages.ui.settings.kinds import Field
from pages.ui.settings.language import (
    BASE,
    DIVISOR,
    FORMULA,
    LETTERS,
    MODULUS,
    POSITIONS,
    PT_STATES,
    PT_SYMBOLS,
    REMAINDER,
    SEED,
    STATES,
    SYMBOLS,
    TARGET,
    TOMITA,
)
from pages.ui.settings.values import Settings
from regkern_core import (
    InputError,
    count_ones,
    divisible,
    from_formula,
    limits,
    parity,
    random_dfa,
    random_piecewise,
    tomita,
)
from regkern_core.dfa.alphabet import DIGITS
from regkern_core.errors import quoted
from regkern_core.streams import derive

_POSITIONS_IN_A_TITLE = 8


def _divisible(s: Settings) -> Target:
    written = {2: "binary", 10: "decimal"}.get(s[BASE], f"base {s[BASE]}")
    return Target(divisible(s[DIVISOR], s[BASE]), f"Multiples of {s[DIVISOR]:,} in {written}")


def _read_positions(text: str) -> list[int]:
    """The positions in a text such as "1, 3, 5-8"."""
    spaced = re.sub(r"[,;{}\[\]]", " ", text)
    positions: set[int] = set()
    for part in re.sub(r"\s*[-–]\s*", "-", spaced).split():
        if not re.fullmatch(r"[0-9]+(-[0-9]+)?", part):
            raise InputError(f"Positions are whole numbers, such as 1, 3, 5-8, and {quoted(part)} is not.")
        ends = sorted(map(int, part.split("-")))
        states_needed = 2 * min(ends[-1], 10**12) + 1
        limits.TARGET_STATES.check(states_needed, "Choose earlier positions.")
        positions.update(range(ends[0], ends[-1] + 1))
    return sorted(positions)


def _parity(s: Settings) -> Target:
    positions = _read_positions(s[POSITIONS])
    listed = ", ".join(map(str, positions[:_POSITIONS_IN_A_TITLE]))
    if len(positions) > _POSITIONS_IN_A_TITLE:
        listed += ", …"
    return Target(parity(positions), f"Odd number of 1s at positions {listed}")


def _ones(s: Settings) -> Target:
    if s[MODULUS] == 2:
        title = "Odd number of 1s" if s[REMAINDER] else "Even number of 1s"
    else:
        title = f"Number of 1s is {s[REMAINDER]} modulo {s[MODULUS]}"
    return Target(count_ones(s[MODULUS], s[REMAINDER]), title)


def _random(s: Settings) -> Target:
    count = s[SYMBOLS]
    alphabet = DIGITS[:count] if count <= len(DIGITS) else list(map(str, range(count)))
    with room_for(target_cost(s[STATES], count)):
        dfa = random_dfa(s[STATES], alphabet, derive(s[SEED], "target")).minimize()
    return Target(dfa, f"A random {s[STATES]:,}-state DFA, minimised")


def _tomita(s: Settings) -> Target:
    return Target(tomita(int(s[TOMITA])), f"Tomita {TOMITA.show(s[TOMITA])}")


def _subsequences(s: Settings) -> Target:
    text = s[FORMULA].strip()
    dfa = from_formula(text, filter(str.isalnum, s[LETTERS]))
    limits.ALPHABET.check(len(dfa.alphabet), "Use fewer symbols.")
    title = f"Contains {'…'.join(text)}" if text.isalnum() else f"Contains, in order: {text}"
    return Target(dfa.minimize(), title)


def _piecewise(s: Settings) -> Target:
    letters = DIGITS[10 : 10 + s[PT_SYMBOLS]]
    dfa = random_piecewise(s[PT_STATES], letters, derive(s[SEED], "target"))
    return Target(dfa, "A random piecewise-testable language")


FAMILIES = {
    "divisible": Family("Multiples of a number", (DIVISOR, BASE), _divisible),
    "parity": Family("Parity of some positions", (POSITIONS,), _parity),
    "ones": Family("Number of 1s modulo k", (MODULUS, REMAINDER), _ones),
    "random": Family("Random DFA", (STATES, SYMBOLS), _random, is_random=True),
    "tomita": Family("Tomita language", (TOMITA,), _tomita),
    "subsequences": Family("Contains subsequences", (FORMULA, LETTERS), _subsequences),
    "piecewise": Family("Random piecewise-testable", (PT_STATES, PT_SYMBOLS), _piecewise, is_random=True),
    "regex": own_languages.TYPED,
    "drawn": own_languages.DRAWN,
    "sample": own_languages.BROUGHT,
}


def target_controls(s: Settings) -> list[Field[Any]]:
    """The fields that choose the target."""
    return [TARGET, *s.in_play(FAMILIES[s[TARGET]].controls)]


def target_inputs(s: Settings) -> list[Field[Any]]:
    """Every field that the target depends on."""
    if FAMILIES[s[TARGET]].is_random:
        return [*target_controls(s), SEED]
    return target_controls(s)


@cached(target_inputs)
def target(s: Settings) -> Target:
    return FAMILIES[s[TARGET]].build(s)
