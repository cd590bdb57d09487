"""Reading two typed strings, when no language says what the symbols are."""

import re
from typing import NamedTuple

from regkern_core import InputError
from regkern_core.dfa.alphabet import EMPTY, Alphabet, Word, spell
from regkern_core.dfa.spellings import EMPTY_STRING

_BINARY = ("0", "1")


class Pair(NamedTuple):
    """Two words, and the alphabet that they were taken to be over."""

    x: Word
    y: Word
    alphabet: Alphabet


def _pieces(text: str) -> list[str]:
    """What stands between the commas and spaces."""
    return re.findall(r"[^\s,]+", text)


def _lists_long_symbols(text: str) -> bool:
    return "," in text and len(_pieces(text)) > 1 and any(len(piece) > 1 for piece in _pieces(text))


def _symbols(text: str, long_symbols: bool) -> list[str]:
    text = text.strip()
    if text in EMPTY_STRING:
        return []
    if long_symbols or all(len(piece) == 1 for piece in _pieces(text)):
        symbols = _pieces(text)
    else:
        symbols = list(text.replace(",", ""))
    if EMPTY in symbols:
        raise InputError(f"{EMPTY} stands for the empty string, so it cannot be a symbol of a longer one. Take it out.")
    return symbols


def read_pair(x: str, y: str) -> Pair:
    """The words that a person typed. Their alphabet is their own symbols, or 0 and 1 if they have no others.

    Each character is a symbol, a space too. But commas only separate symbols, and so do spaces between single ones.

    >>> read_pair("0, 1, 1", "λ")
    Pair(x='011', y='', alphabet=('0', '1'))
    >>> read_pair("a cat", "a t").x, read_pair("coin, push", "coin").y
    ('a cat', ('coin',))
    """
    long_symbols = _lists_long_symbols(x) or _lists_long_symbols(y)
    x_symbols = _symbols(x, long_symbols)
    y_symbols = _symbols(y, long_symbols)
    used = {*x_symbols, *y_symbols}
    alphabet = _BINARY if used <= set(_BINARY) else tuple(sorted(used))
    return Pair(
        spell(map(alphabet.index, x_symbols), alphabet), spell(map(alphabet.index, y_symbols), alphabet), alphabet
    )
