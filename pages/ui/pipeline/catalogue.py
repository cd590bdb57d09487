"""What the settings cannot know by themselves: which learners and families there are, and their own fields."""

from collections.abc import Iterable
from typing import Any

from pages.ui.pipeline.families import FAMILIES
from pages.ui.pipeline.learner import OURS, PAPER, REPORT
from pages.ui.pipeline.learners import LEARNERS
from pages.ui.settings import table
from pages.ui.settings.kinds import Choice, Field
from pages.ui.settings.language import TARGET
from pages.ui.settings.learner import LEARNER
from pages.ui.settings.values import Settings

_SHORT_SOURCE = {PAPER: "paper", REPORT: "report", OURS: "ours"}


def all_fields() -> list[Field[Any]]:
    """The table of fields, and any that a learner or a family brought."""
    fields = list(table.FIELDS)
    for family in FAMILIES.values():
        fields += family.controls
    for learner in LEARNERS.values():
        fields += learner.controls
    return list(dict.fromkeys(fields))


def with_options(field: Field[Any]) -> Field[Any]:
    """`field`; or, if it names a learner or a family, the choice among those that there are."""
    if field is TARGET:
        options = {key: family.name for key, family in FAMILIES.items()}
    elif field is LEARNER:
        options = {
            key: f"{learner.name} ({_SHORT_SOURCE.get(learner.source, learner.source)})"
            for key, learner in LEARNERS.items()
        }
    else:
        return field
    return Choice(field.key, field.default, field.label, field.help, options=options)


def in_words(s: Settings, field: Field[Any]) -> str:
    """The value of one field, as its control shows it."""
    return with_options(field).show(s[field])


def stated(s: Settings, fields: Iterable[Field[Any]]) -> str:
    """Some settings in words, such as "Wrong labels: 10% · Soft margin: on"."""
    return " · ".join(f"{field.label}: {in_words(s, field)}" for field in fields)
