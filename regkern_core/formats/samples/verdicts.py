"""The labels of a sample: the ways to say that a string is accepted, rejected, or not known."""

import re
import unicodedata
from functools import lru_cache

from regkern_core.errors import InputError, quoted

# Each style has its words for accepted, and then its words for rejected. A file seldom mixes styles.
_STYLES = {
    "numbers": (["1", "+1"], ["0", "-1"]),
    "signs": (["+"], ["-"]),
    "ticks": (["✓", "✔"], ["✗", "✘"]),
    "truth": (["true"], ["false"]),
    "t or f": (["t"], ["f"]),
    "answers": (["yes"], ["no"]),
    "y or n": (["y"], ["n"]),
    "verdicts": (["accept", "accepted", "accepting"], ["reject", "rejected", "rejecting"]),
    "classes": (["positive", "pos"], ["negative", "neg"]),
}
_NOT_KNOWN = ["", "?", "na", "n/a", "#n/a", "nan", "none", "null", "unlabelled", "unlabeled", "unknown"]
_LONGEST = 30  # Characters. A longer cell is no label, and is not looked at.

_STYLE_OF = {word: style for style, (accepted, rejected) in _STYLES.items() for word in accepted + rejected}
VERDICTS: dict[str, bool | None] = {word: word in _STYLES[style][0] for word, style in _STYLE_OF.items()}
VERDICTS |= dict.fromkeys(_NOT_KNOWN)


def plain(cell: str) -> str:
    """A label in the form that `VERDICTS` lists: `−1.0` is `-1`, and `True`, `true.` and `(true)` are `true`."""
    return _plain(cell[:_LONGEST])


@lru_cache(1024)
def _plain(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).strip().lower().replace("−", "-").replace("–", "-")
    if punctuated := re.fullmatch(r"\(?([a-z]{4,})[).]", text):  # Not “No.”, which heads row numbers.
        return punctuated[1]
    return re.sub(r"(?<=\d)([.,]0++)?(e\+0++)?$", "", text)


def style_of(cell: str) -> str | None:
    """The style in which a cell says accepted or rejected, or `None` if it says neither."""
    return _STYLE_OF.get(plain(cell))


def is_verdict(cell: str) -> bool:
    """Whether the cell says accepted or rejected."""
    return style_of(cell) is not None


def read_verdicts(cells: dict[int, str]) -> list[bool | None]:
    """The labels in `cells`, which are given by their line numbers."""
    first_line: dict[str, int] = {}
    for line, cell in cells.items():
        first_line.setdefault(plain(cell), line)
        if plain(cell) not in VERDICTS:
            raise InputError(
                f"Line {line} has the label {quoted(cell)}. Use 1 or 0, +1 or −1, + or −, true or false, "
                "yes or no, or accept or reject; or leave it empty if it is not known."
            )
    # Some files write −1 or a dash for "not known". That shows when they also have another word for rejected.
    rejections = [word for word in first_line if VERDICTS[word] is False]
    for usual in rejections:
        for odd in rejections:
            if (usual, odd) == ("0", "-1") or (odd == "-" and usual != "-"):
                raise InputError(
                    f"Line {first_line[usual]} has the label {usual} and line {first_line[odd]} has {odd}, so either "
                    "could mean “not known”. Use one of them for rejected strings, and ? for unlabelled ones."
                )
    return [VERDICTS[plain(cell)] for cell in cells.values()]
