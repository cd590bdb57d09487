"""The kinds of field. A field describes one setting: its name in links, its wording, and the values it may take."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from regkern_core.errors import InputError, quoted

if TYPE_CHECKING:
    from pages.ui.settings.values import Settings

V = TypeVar("V")
N = TypeVar("N", int, float)


def _always(settings: Settings) -> bool:
    return True


@dataclass(frozen=True, eq=False)
class Field(Generic[V]):
    """One setting. Its `key`, and the meaning of its values, are part of the link format and never change."""

    key: str
    default: V
    label: str
    help: str = ""
    _: KW_ONLY
    when: Callable[[Settings], bool] = _always  # Whether the field has any effect, given the other settings.
    folded: bool = False  # Rarely needed, so its control is kept out of sight.

    def valid(self, value: V) -> V:
        """`value`, or an `InputError` that says what is allowed."""
        return value

    def read(self, text: str) -> V:
        """The value that a link's text stands for."""
        return self.valid(cast(V, text))

    def write(self, value: V) -> str:
        """The text that stands for a value in a link."""
        return str(value)

    def show(self, value: V) -> str:
        """The value in words."""
        return self.write(value)


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Field[N]):
    """A number from `least` to `most`. Given `stops`, it is set with a slider over those."""

    least: N
    most: N
    stops: Sequence[N] = ()
    wording: Callable[[N], str] = "{:,}".format

    def valid(self, value: N) -> N:
        if not self.least <= value <= self.most:
            raise InputError(f"{self.label} must be from {self.least:,} to {self.most:,}, not {quoted(value)}.")
        return type(self.default)(value)

    def read(self, text: str) -> N:
        try:
            number = type(self.default)(text)
        except ValueError:
            kind = "a whole number" if isinstance(self.default, int) else "a number"
            raise InputError(f"{self.label} must be {kind}, not {quoted(text)}.") from None
        return self.valid(number)

    def show(self, value: N) -> str:
        return self.wording(value)


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Field[str]):
    """One of `options`, which maps the link's word for each to its wording on the page."""

    options: Mapping[str, str]
    listed: bool = False  # All options stay in sight.

    def valid(self, value: str) -> str:
        if value not in self.options:
            raise InputError(f"{self.label} must be one of {', '.join(self.options)}, not {quoted(value)}.")
        return value

    def show(self, value: str) -> str:
        return self.options[value]


@dataclass(frozen=True, eq=False)
class Name(Field[str]):
    """The name of a learner or a family. `pipeline.catalogue` knows which there are."""


@dataclass(frozen=True, eq=False)
class Flag(Field[bool]):
    """On or off."""

    def read(self, text: str) -> bool:
        if text.lower() not in ("0", "1", "false", "true"):
            raise InputError(f"{self.label} must be 0 or 1, not {quoted(text)}.")
        return text.lower() in ("1", "true")

    def write(self, value: bool) -> str:
        return "1" if value else "0"

    def show(self, value: bool) -> str:
        return "on" if value else "off"


@dataclass(frozen=True, eq=False, kw_only=True)
class Text(Field[str]):
    """Anything typed, of up to `longest` characters."""

    longest: int = 200

    def valid(self, value: str) -> str:
        if len(value) > self.longest:
            raise InputError(f"{self.label} can have at most {self.longest:,} characters, not {len(value):,}.")
        return value
