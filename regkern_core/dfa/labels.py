r"""Arrow labels as people type them: `0,1`, `{0,1}`, `ε`, `Σ`, `a-z`, `[a-z_]`, `coin`, and `\,` for a real comma.

A label is cut at its commas into items. An item is a set, a choice such as `0|1`, or a single term.
A term is a symbol, a range, a class, ε or Σ.
"""

import re
from collections.abc import Iterable

from regkern_core import limits
from regkern_core.dfa.alphabet import EMPTY, Alphabet, as_alphabet, show_symbol
from regkern_core.dfa.spellings import ANY_SYMBOL, EMPTY_SET, EMPTY_STRING, UNION, pattern
from regkern_core.errors import InputError, quoted

SPACE = show_symbol(" ")
ESCAPE = r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|[nrt]|[^0-9A-Za-z])"

_CLASS = r"\[(?:\\.|[^\]\\]){1,200}+\]"
_SET = r"\{(?!,)(?:\\.|[^{}\\]){1,2000}+(?<!,)\}"
_CALL = r"\(\w[\w, ]{0,80}+\)"  # The brackets of a symbol such as f(x,y).
# Commas and line breaks part the items of a label, except inside a class, a set or a call.
_ITEM = re.compile(rf"(?:{_CLASS}|{_SET})(?=\s*+(?:,|$))|(?=[^,\s])(?:\\.|{_CALL}|[^,\n])++")
_SHORT_TERM = rf"(?:{pattern(EMPTY_STRING + ANY_SYMBOL)}|\w)"
_OR = rf"(?:{pattern(UNION)}|[ +;]){{1,3}}"
_CHOICE = re.compile(rf"{_SHORT_TERM}(?:{_OR}{_SHORT_TERM})++")
_CHOICE_IN_WORDS = re.compile(rf"{_SHORT_TERM}(?: (?:U|or) {_SHORT_TERM})++")
_ALL_BUT = re.compile(rf"\[\^.+\]|{pattern(ANY_SYMBOL)} ?[-−–∖\\].+")
_RANGE = re.compile(r"(\w) ?(?:-|–|\.\.\.?|…) ?(\w)")
_CLASS_PART = re.compile(rf"({ESCAPE}|.)(?:-({ESCAPE}|.))?", re.DOTALL)
_ESCAPE = re.compile(f"{ESCAPE}|{SPACE}")
_TO_ESCAPE = re.compile(rf"[\\,\[{SPACE}]|^\{{(?=.)|\((?=\w)(?!\w*+\))|(?<=.)/(?=.)|[^!-~]", re.DOTALL)
_NAMED = {r"\n": "\n", r"\r": "\r", r"\t": "\t", SPACE: " "}


def unescape(text: str) -> str:
    r"""The characters that `\n`, `\,`, `\x07` and `␣` stand for. A backslash before other letters is itself."""
    return _ESCAPE.sub(_unescaped, text)


def _unescaped(match: re.Match[str]) -> str:
    escape = match[0]
    return _NAMED.get(escape) or (escape[1] if len(escape) == 2 else chr(int(escape[2:], 16)))


def escape(text: str) -> str:
    """The inverse of `unescape`: printable text with no spaces, and no punctuation that could part symbols."""
    return _TO_ESCAPE.sub(_escaped, text)


def _escaped(match: re.Match[str]) -> str:
    character = match[0]
    is_syntax = character.isascii() or character == SPACE or character in EMPTY_STRING
    return "\\" + character if is_syntax and character >= "!" and character.isprintable() else show_symbol(character)


def escape_character(character: str) -> str:
    """One character, escaped even if it is a letter. This keeps the word eps from being taken for ε."""
    if character.isprintable() and character != " " and not (character.isascii() and character.isalnum()):
        return "\\" + character
    return f"\\x{ord(character):02x}" if character.isascii() else f"\\U{ord(character):08x}"


def printable(text: str) -> str:
    """A name or a label with its control characters made visible, and its spaces kept."""
    return " ".join(map(show_symbol, text.split(" ")))


def read_class(inside: str) -> list[str]:
    """The characters that stand between the brackets of a class such as `[a-z_]`."""
    symbols: list[str] = []
    for first, last in _CLASS_PART.findall(inside):
        low, high = ord(unescape(first)), ord(unescape(last or first))
        if low > high:
            raise InputError(f"The range {quoted(first + '-' + last)} runs backwards. Swap its ends.")
        limits.ALPHABET.check(high - low + 1, f"Shorten the range {quoted(first + '-' + last)}.")
        symbols += map(chr, range(low, high + 1))
    return symbols


def split_label(label: str) -> list[str]:
    """The different items of a label, still as they were typed."""
    if label.strip() == ",":
        return [r"\,"]
    items = dict.fromkeys(_ITEM.findall(label))
    return [item if item.endswith("\\ ") else item.rstrip() for item in items]


def split_item(item: str) -> list[str]:
    """The terms of an item, still as they were typed."""
    if len(item) < 3:
        return [item]
    if item[0] == item[-1] == "$" and "$" not in item[1:-1] and item[1:-1].strip():  # LaTeX's $\epsilon$.
        return terms(item[1:-1])
    if re.fullmatch(_SET, item) and item[1:-1].strip():
        return terms(item[1:-1])
    if _CHOICE_IN_WORDS.fullmatch(item):
        return item.split(" ")[::2]
    if _CHOICE.fullmatch(item):
        return re.split(_OR, item)
    return [item]


def terms(label: str) -> list[str]:
    """All the terms of a label, still as they were typed."""
    return [term for item in split_label(label) for term in split_item(item)]


def read_term(term: str) -> list[str]:
    """The symbols that a term names. The empty move is "". Σ names none, since only a drawing knows its alphabet."""
    if term in EMPTY_STRING:
        return [""]
    if term in ANY_SYMBOL:
        return []
    if term in EMPTY_SET:
        raise InputError(f"No string can follow an arrow labelled {term}. Remove it, or write ε for an empty move.")
    if _ALL_BUT.fullmatch(term):
        raise InputError(f"The label {quoted(term)} says which symbols it leaves out. List those that it reads.")
    if re.fullmatch(_CLASS, term):
        return read_class(term[1:-1])
    if (ends := _RANGE.fullmatch(term)) and _are_ends_of_a_range(ends[1], ends[2]):
        return read_class(f"{ends[1]}-{ends[2]}")
    return [unescape(term)]


def _are_ends_of_a_range(first: str, last: str) -> bool:
    return first < last and first.isdigit() == last.isdigit() and first.isupper() == last.isupper()


def read_label(label: str) -> tuple[str, ...]:
    """The symbols that a label names, with "" for an empty move. A label that is still blank has none.

    >>> read_label("a-c, ε"), read_label("{0,1}"), read_label("coin"), read_label(" ")
    (('a', 'b', 'c', ''), ('0', '1'), ('coin',), ())
    """
    return tuple(dict.fromkeys(symbol for term in terms(label) for symbol in read_term(term)))


def means(label: str, symbols: Iterable[str]) -> bool:
    """Whether `label` stands for exactly these symbols."""
    try:
        return set(read_label(label)) == set(symbols) and set(terms(label)).isdisjoint(ANY_SYMBOL)
    except InputError:
        return False


def write_symbol(symbol: str) -> str:
    """One symbol, written so that it is not taken for a list, a range or a sign such as ε."""
    text = escape(symbol) or EMPTY
    if means(text, [symbol]):
        return text
    with_sign_escaped = re.sub(r"(?<!\\)[^\w\\]", r"\\\g<0>", text, count=1)
    if means(with_sign_escaped, [symbol]):
        return with_sign_escaped
    return escape_character(symbol[0]) + escape(symbol[1:])


def write_label(symbols: Iterable[str]) -> str:
    r"""The inverse of `read_label`.

    >>> print(write_label(["0", ",", " ", "ε", "Σ", "0-9", ""]))
    0,\,,␣,\ε,\Σ,0\-9,ε
    """
    return ",".join(map(write_symbol, symbols))


def read_alphabet(text: str) -> Alphabet:
    """An alphabet that a person typed. It is written like a label, but one word alone is a list of characters.

    >>> read_alphabet("{a, b}"), read_alphabet("0-2 #"), read_alphabet("abc"), read_alphabet("coin, push")
    (('a', 'b'), ('0', '1', '2', '#'), ('a', 'b', 'c'), ('coin', 'push'))
    """
    text = re.sub(rf"^{pattern(ANY_SYMBOL)} ?= ?", "", text.strip())
    if re.fullmatch(_SET, text):
        text = text[1:-1] + ","
    if "," not in text and not _RANGE.fullmatch(text):
        text = ",".join(text.split())
    if term := next((term for term in terms(text) if term in EMPTY_STRING + ANY_SYMBOL), None):
        raise InputError(f"{term} is a sign, not a symbol of the alphabet. Leave it out.")
    symbols = read_label(text)
    if len(symbols) == 1 and "," not in text:
        symbols = tuple(dict.fromkeys(symbols[0]))
    return as_alphabet(symbols)


def write_alphabet(symbols: Iterable[str]) -> str:
    """The inverse of `read_alphabet`. A comma after a lone word keeps it whole."""
    listed = list(symbols)
    is_lone_word = len(listed) == 1 and len(listed[0]) > 1
    return write_label(listed) + ("," if is_lone_word else "")


def describe_labels(labels: Iterable[str]) -> list[str]:
    """A sentence for each kind of shorthand in `labels`, saying how its first example was read."""
    notes: dict[str, str] = {}
    every_term: dict[str, None] = {}
    for label in labels:
        its_terms = terms(label)
        every_term |= dict.fromkeys(its_terms)
        if len(its_terms) > 1:
            notes.setdefault("list", f"The label {quoted(label)} was read as a choice between its parts.")
    for term in every_term:
        symbols = read_term(term)
        if not symbols:
            notes.setdefault("any", f"{term} was read as any one symbol of the alphabet.")
        elif len(symbols) > 1:
            notes.setdefault("range", f"{quoted(term)} was read as any one of {len(symbols)} symbols.")
        elif symbols == [""]:
            notes.setdefault("empty", f"{quoted(term)} was read as an empty move, which reads no symbol.")
        elif len(symbols[0]) > 1:
            notes.setdefault("word", f"A word such as {quoted(symbols[0])} was read as one symbol.")
        elif symbols != [term]:
            notes.setdefault("escape", f"{term} was read as the one symbol {quoted(symbols[0])}.")
    return list(notes.values())
