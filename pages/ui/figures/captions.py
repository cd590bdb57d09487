"""The caption that says which settings made a figure."""

from collections.abc import Iterable
from typing import Any

from pages.ui.pipeline import catalogue
from pages.ui.settings.kinds import Field
from pages.ui.settings.values import Settings


def caption(s: Settings, fields: Iterable[Field[Any]]) -> str:
    """The values of `fields` in words. Rare ones are named only if they are not at their defaults."""
    worth_naming = [
        field for field in dict.fromkeys(fields) if s[field] != field.default or (field.help and not field.folded)
    ]
    return catalogue.stated(s, worth_naming)
