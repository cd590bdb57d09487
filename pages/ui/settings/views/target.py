"""The Target page's own settings."""

from typing import Any

from pages.ui.settings.kinds import Choice
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import ALPHABET, KNOWN, KNOWN_NOISY, PLUS, REGEX
from pages.ui.settings.view import Query, View
from regkern_core.formats import upgrade_expression, write_alphabet

SOURCE = Choice(
    "target.way",
    "draw",
    "How to give a target",
    "Whatever you make here is the target on every page.",
    options={"draw": "Draw", "table": "Table", "type": "Type", "open": "Open a file", "sample": "Bring a sample"},
)


def _upgrade_expression(query: Query) -> Query:
    """The key `regex` holds an earlier notation, in which `0U1` had a symbol U and `.*a` was over {a}."""
    if "regex" not in query:
        return query
    upgraded = dict(query)
    plus: Any = query.get(PLUS.key)
    text, plus, alphabet = upgrade_expression(upgraded.pop("regex"), plus if plus in ("union", "repeat") else None)
    upgraded[REGEX.key] = text
    if plus:
        upgraded[PLUS.key] = plus
    if alphabet:
        upgraded.setdefault(ALPHABET.key, write_alphabet(alphabet))
    return upgraded


def _upgrade(query: Query) -> Query:
    upgraded = _upgrade_expression(query)
    # A link that names a sample's target but has no word on wrong labels was made when any labels were allowed.
    if query.get(TARGET.key) == "sample" and query.get(KNOWN.key) == "1":
        return {KNOWN_NOISY.key: "1"} | upgraded
    return upgraded


VIEW = View("target", (SOURCE,), _upgrade)
