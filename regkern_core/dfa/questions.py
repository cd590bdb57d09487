"""What a reader raises when its input could mean several things. It asks, and never guesses."""

from collections.abc import Iterable
from string import ascii_letters, ascii_lowercase, digits, punctuation
from typing import Any, NamedTuple

from regkern_core.dfa.alphabet import as_alphabet, show_alphabet
from regkern_core.errors import InputError


class Reading(NamedTuple):
    """One thing that the input could mean. To choose it, make the same call again with the arguments in `answer`."""

    meaning: str
    answer: dict[str, Any]


class Question(InputError):
    """The input could mean several things. The message says what is unclear, and `readings` lists the choices."""

    def __init__(self, message: str, readings: Iterable[Reading] = ()) -> None:
        super().__init__(message)
        self.readings = tuple(readings)


class AmbiguousPlus(Question):
    """`+` could mean "or" or "one or more". The argument `plus` answers it."""


class UnclearAlphabet(Question):
    """The meaning of "any symbol" depends on which symbols there are. Any `alphabet` answers it, listed or not."""


def which_alphabet(sign: str, named: set[str]) -> UnclearAlphabet:
    """The question for a `sign` such as Σ, in an expression or a drawing that mentions only the `named` symbols."""
    choices = {f"Only {show_alphabet(named)}": named}
    for usual in "ab", "abc":
        if named < set(usual):
            choices[show_alphabet(set(usual))] = set(usual)
    if named.intersection(digits):
        choices["These and all digits"] = named.union(digits)
    choices["These and the letters a to z"] = named.union(ascii_lowercase)
    choices["These and all that a keyboard has"] = named.union(ascii_letters, digits, punctuation, " ")
    meanings: dict[tuple[str, ...], str] = {}
    for meaning, symbols in choices.items():
        meanings.setdefault(as_alphabet(symbols), meaning)
    return UnclearAlphabet(
        f"What {sign} stands for depends on the alphabet, and the only symbols named are {show_alphabet(named)}. "
        "Say which symbols there are.",
        [Reading(meaning, {"alphabet": alphabet}) for alphabet, meaning in meanings.items()],
    )
