"""Labels in version 1 of our JSON, in which Σ, ɛ and {0,1} had no special meaning.

Saved files and links depend on these rules, so they never change.
"""

import re

from regkern_core.dfa.labels import means, read_class, unescape, write_label
from regkern_core.errors import InputError

_EMPTY = {"ε", "ϵ", "λ", "Λ", "eps", "epsilon", "lambda", "<eps>", r"\epsilon", r"\varepsilon", r"\lambda"}
_CLASS = r"\[(?:\\.|[^\]\\]){1,200}+\]"
_ITEM = re.compile(rf"{_CLASS}(?=\s*+(?:,|$))|(?=[^,\s])(?:\\.|\(\w[\w, ]{{0,80}}+\)|[^,\n])++")
_RANGE = re.compile(r"(\w) ?(?:-|–|\.\.\.?|…) ?(\w)")
_CHOICE = re.compile(r"\w(?:[ |+;∪]{1,3}\w)++")
_PLAIN = re.compile(r"[0-9A-Za-z,]*+")  # Nearly every label. It has meant the same in every version.


def upgrade_label(label: str) -> str:
    r"""A label that means today what `label` meant in version 1. It is the same text wherever that will do.

    >>> print(upgrade_label("0, 1"), upgrade_label("Σ"), sep="   ")
    0, 1   \Σ
    """
    if _PLAIN.fullmatch(label) or label.strip() == ",":
        return label
    items = (item if item.endswith("\\ ") else item.rstrip() for item in dict.fromkeys(_ITEM.findall(label)))
    try:
        symbols = dict.fromkeys(symbol for item in items for symbol in _read_item(item))
    except InputError:  # It had no meaning.
        return label
    return label if means(label, symbols) else write_label(symbols)


def _read_item(item: str) -> list[str]:
    if item in _EMPTY:
        return [""]
    if re.fullmatch(_CLASS, item):
        if item.startswith("[^"):
            raise InputError("A class could not leave symbols out.")
        return read_class(item[1:-1])
    if ends := _RANGE.fullmatch(item):
        first, last = ends.groups()
        if first < last and first.isdigit() == last.isdigit() and first.isupper() == last.isupper():
            return read_class(f"{first}-{last}")
    if _CHOICE.fullmatch(item):
        return ["" if symbol in _EMPTY else symbol for symbol in re.findall(r"\w", item)]
    return [unescape(item)]
