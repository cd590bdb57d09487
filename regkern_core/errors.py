"""The one error that users are meant to read, and help with writing its messages."""

import math
from numbers import Integral, Real


class InputError(ValueError):
    """Something about the input is wrong; the message says what, and what to change.

    >>> from regkern_core import tomita
    >>> try:
    ...     tomita(8)
    ... except InputError as error:
    ...     print(error)
    The Tomita languages are numbered 1 to 7, so there is no 8.
    """


def quoted(value: object, width: int = 40) -> str:
    """A user's value as it should appear in a message: quoted, on one line, and short."""
    text = repr(str(value)) if isinstance(value, str) else " ".join(repr(value).splitlines())
    return text if len(text) <= width else text[: width - 1] + "…"


def counted(count: int, one: str, many: str | None = None) -> str:
    """A number with its noun: "1 state", "2 states". Give `many` if the plural is not made with an s."""
    noun = one if count == 1 else many or f"{one}s"
    return f"{count:,} {noun}"


def whole_number(value: object, name: str, least: int = 1) -> int:
    """`value` as an int, if it is a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {quoted(value)}.")
    return int(value)


def number_between(value: object, name: str, least: float, most: float = math.inf) -> float:
    """`value` as a float, if it is a number from `least` to `most`."""
    if not isinstance(value, Real) or not least <= float(value) <= most:
        span = f"of at least {least:g}" if most == math.inf else f"from {least:g} to {most:g}"
        raise InputError(f"{name} must be a number {span}, not {quoted(value)}.")
    return float(value)
