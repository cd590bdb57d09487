"""What a target is, and what a family of targets declares."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pages.ui.settings.kinds import Field
from pages.ui.settings.values import Settings
from regkern_core import DFA, InputError


@dataclass(frozen=True)
class Target:
    """The language to be learned."""

    dfa: DFA | None  # Minimal. There is none when a sample is all that is known.
    title: str
    notes: tuple[str, ...] = ()
    state_names: tuple[str, ...] = ()  # The visitor's own names for the states of `dfa`, if they gave any.

    def need(self) -> DFA:
        if self.dfa is None:
            raise InputError("This needs a known target, and a sample from a file has none. Choose a language.")
        return self.dfa


@dataclass(frozen=True)
class Family:
    """A kind of target. `build` may read the `controls` and, if the family `is_random`, the seed."""

    name: str
    controls: tuple[Field[Any], ...]
    build: Callable[[Settings], Target]
    is_random: bool = False
