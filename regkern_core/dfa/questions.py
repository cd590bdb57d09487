"""What a reader raises when its input could mean several things. It asks, and never guesses."""

from collections.abc import Iterable
from typing import Any, NamedTuple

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
