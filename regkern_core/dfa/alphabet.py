"""Symbols, words, and how a word is written for and by a person."""

from collections import Counter
from collections.abc import Iterable, Sequence
from string import ascii_lowercase, digits

from regkern_core.dfa.spellings import EMPTY_STRING
from regkern_core.errors import InputError, quoted

Word = Sequence[str]
Alphabet = tuple[str, ...]

EMPTY = "ε"
DIGITS = digits + ascii_lowercase


def as_alphabet(symbols: Iterable[str]) -> Alphabet:
    """Validate an alphabet, keeping its order. A string gives one symbol per character."""
    if not isinstance(symbols, Iterable):
        raise InputError(f'An alphabet is a list of symbols, such as "01", not {quoted(symbols)}.')
    listed = list(symbols)
    for symbol in listed:
        if not isinstance(symbol, str) or not symbol:
            raise InputError(f'A symbol must be non-empty text, such as "0", not {quoted(symbol)}.')
    if len(set(listed)) < len(listed):
        raise InputError(f"The alphabet lists {quoted(Counter(listed).most_common(1)[0][0])} twice.")
    return tuple(map(str, sorted(listed) if isinstance(symbols, set | frozenset) else listed))


def unknown_symbol(symbol: object, alphabet: Alphabet, can_add: bool = True) -> InputError:
    """The error for a symbol that is not in `alphabet`. It suggests adding the symbol only if one `can_add` it."""
    listed = ", ".join(map(quoted, alphabet[:12])) + (", …" if len(alphabet) > 12 else "")
    advice = "Use those symbols, or add it to them." if can_add else "Use those symbols."
    return InputError(f"The symbol {quoted(symbol)} is not in the alphabet ({listed}). {advice}")


def is_compact(alphabet: Alphabet) -> bool:
    """Whether every symbol is one character, so that a word can be a plain string."""
    return all(len(symbol) == 1 for symbol in alphabet)


def spell(codes: Iterable[int], alphabet: Alphabet) -> Word:
    """The word with these symbol indices: a string if the alphabet is compact, and a tuple otherwise."""
    symbols = tuple(alphabet[code] for code in codes)
    return "".join(symbols) if is_compact(alphabet) else symbols


def show_symbol(symbol: str) -> str:
    """A symbol with its spaces and control characters made visible."""
    if not symbol.isprintable():
        symbol = "".join(each if each.isprintable() else repr(each)[1:-1] for each in symbol)
    return symbol.replace(" ", "␣")


def show_alphabet(symbols: Iterable[str], most: int = 12) -> str:
    """An alphabet as a set, such as {0, 1}, cut after `most` symbols."""
    shown = [show_symbol(symbol) for symbol in as_alphabet(symbols)]
    return "{" + ", ".join(shown if len(shown) <= most else [*shown[:most], "…"]) + "}"


def show_word(word: Word) -> str:
    """A word as the pages print it: ε if it is empty, and with spaces if its symbols are words."""
    if isinstance(word, str):
        return show_symbol(word) or EMPTY
    return " ".join(map(show_symbol, word)) or EMPTY


def short_word(word: Word, longest: int = 40) -> str:
    """The same, cut to `longest` characters."""
    text = show_word(word[: longest + 1])
    return text if len(text) <= longest else f"{text[:longest]}… ({len(word):,} symbols)"


def parse_word(text: str, alphabet: Alphabet) -> Word:
    """The word that a person typed: the inverse of `show_word`, with spaces and commas between symbols allowed.

    >>> parse_word("0 1, 1", ("0", "1")), parse_word("ε", ("0", "1")), parse_word("5c gum", ("5c", "gum"))
    ('011', '', ('5c', 'gum'))
    """
    index = {show_symbol(symbol): code for code, symbol in enumerate(alphabet)}
    index |= {symbol: code for code, symbol in enumerate(alphabet)}
    if text.strip() in EMPTY_STRING and text.strip() not in index and not set(text.strip()) <= set(index):
        return spell([], alphabet)
    widths = sorted({len(name) for name in index}, reverse=True)
    codes = []
    at = 0
    while at < len(text):
        name = next((text[at : at + width] for width in widths if text[at : at + width] in index), "")
        if name:
            codes.append(index[name])
        elif not (text[at].isspace() or text[at] == "," or text[at] in EMPTY_STRING):
            raise unknown_symbol(text[at] if is_compact(alphabet) else text[at:].split()[0], alphabet, can_add=False)
        at += len(name) or 1
    return spell(codes, alphabet)
