"""Whole links: which settings one spells out, and how one is opened.

A link spells out every setting that is in play, default or not, so that it outlives a change of defaults.

>>> from pages.ui.pipeline.families import target
>>> page, settings = open_link("/recover?v=1&target=divisible&divisor=5")
>>> page, target(settings).title
('recover', 'Multiples of 5 in binary')
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from pages.ui.pipeline import catalogue
from pages.ui.pipeline.learners import LEARNERS
from pages.ui.pipeline.runs import run_inputs
from pages.ui.settings import link
from pages.ui.settings.kinds import Field
from pages.ui.settings.language import TARGET
from pages.ui.settings.learner import LEARNER
from pages.ui.settings.table import VIEWS
from pages.ui.settings.values import Settings
from pages.ui.settings.view import Query
from regkern_core.errors import InputError, quoted

FIRST_PAGE = "learn"


@dataclass(frozen=True, eq=False)
class Pinned(Field[Settings | None]):
    """A second experiment, held as a link within the link."""

    def read(self, text: str) -> Settings | None:
        if not text:
            return None
        query = parse_query(text)
        if self.key in query:
            raise InputError("A pinned run cannot have a pinned run of its own.")
        settings, problems = from_query(query)
        if problems:
            raise InputError(problems[0])
        return self.valid(settings)

    def valid(self, value: Settings | None) -> Settings | None:
        if value is None:
            return None
        return Settings().but({field: value[field] for field in run_inputs(value)})

    def write(self, value: Settings | None) -> str:
        return "" if value is None else urlencode(link.spell(value, run_inputs(value)))


PIN = Pinned("pin", None, "The pinned run")


def fields_by_key() -> dict[str, Field[Any]]:
    """Every field that a link may hold."""
    return {field.key: field for field in [*catalogue.all_fields(), PIN]}


def parse_query(text: str) -> Query:
    return dict(parse_qsl(text, keep_blank_values=True))


def from_query(query: Mapping[str, str]) -> tuple[Settings, list[str]]:
    """The settings in a link, and a sentence for each value that could not be used. The rest are kept."""
    s, problems = link.read(query, fields_by_key())
    for field in TARGET, LEARNER:
        try:
            catalogue.with_options(field).valid(s[field])
        except InputError as error:
            problems.append(link.unusable(field.key, error))
            s = s.without([field])
    return s, problems


def to_query(s: Settings, page: str) -> Query:
    """What the address bar holds on `page`."""
    # Some pages run other learners than the chosen one.
    of_any_learner = s.in_play(field for learner in LEARNERS.values() for field in learner.controls)
    of_the_experiment = [*run_inputs(s), *of_any_learner] if VIEWS[page].uses_experiment else []
    of_this_page = s.in_play(VIEWS[page].fields)
    return {"v": link.VERSION} | link.spell(s, [*of_the_experiment, *of_this_page, *s.changed()])


def to_link(s: Settings, page: str) -> str:
    """The link to `page` with these settings, without a server's address."""
    path = "" if page == FIRST_PAGE else page
    return f"/{path}?{urlencode(to_query(s, page))}"


def open_link(url: str) -> tuple[str, Settings]:
    """The page and the settings of a link, with or without a server's address. Any fault in it is refused."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        raise InputError(f"{quoted(url)} is not a link.") from None
    s, problems = from_query(parse_query(parts.query))
    if problems:
        raise InputError(problems[0])
    last_part = parts.path.rstrip("/").rpartition("/")[2].lower()
    if last_part in VIEWS:
        return last_part, s
    # After a server's address, any other path is the one that the app is hosted under.
    if last_part and not parts.netloc and not parts.path.endswith("/"):
        raise InputError(f"There is no page {quoted(last_part)}. The pages are {', '.join(VIEWS)}.")
    return FIRST_PAGE, s
