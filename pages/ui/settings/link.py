"""Settings to a link's query and back. docs/links.md gives the format."""

from collections.abc import Iterable, Mapping
from typing import Any

from pages.ui.settings.kinds import Field
from pages.ui.settings.table import VIEWS
from pages.ui.settings.values import Settings
from pages.ui.settings.view import Query
from regkern_core.errors import InputError, quoted

VERSION = "1"


def spell(s: Settings, fields: Iterable[Field[Any]]) -> Query:
    """The values of `fields`, as a link writes them."""
    return {field.key: field.write(s[field]) for field in fields}


def unusable(key: str, error: InputError) -> str:
    return f"The link's {quoted(key)} was not used: {error}"


def read(query: Mapping[str, str], fields: Mapping[str, Field[Any]]) -> tuple[Settings, list[str]]:
    """The settings in a link, and a sentence for each value that could not be used. The rest are kept."""
    texts = dict(query)
    for view in VIEWS.values():
        texts = view.upgrade(texts)

    problems = []
    version = texts.pop("v", VERSION)
    if version != VERSION:
        problems.append(
            f"This link has format version {quoted(version)}, and this RegKern reads version {VERSION}, "
            "so the experiment may not be the one that was meant. Update RegKern."
        )
    values = {}
    for key, text in texts.items():
        if key not in fields:
            problems.append(f"The link has a setting {quoted(key)} that RegKern does not know.")
            continue
        try:
            values[fields[key]] = fields[key].read(text)
        except InputError as error:
            problems.append(unusable(key, error))
    return Settings().but(values), problems
