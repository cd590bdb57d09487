"""What people write round a string, or in place of the empty one, and that is no part of it."""

import re

from regkern_core.dfa.alphabet import Alphabet
from regkern_core.dfa.labels import SPACE
from regkern_core.dfa.spellings import EMPTY_SET, EMPTY_STRING, LIKE_EMPTY_STRING, USUAL_SYMBOLS
from regkern_core.errors import InputError, quoted
from regkern_core.formats.samples.listing import Answers, Entry

_ALWAYS_EMPTY = ("ε", "ϵ", "λ")
_EMPTY_NAMES = {*EMPTY_STRING, *EMPTY_SET, "empty", "(empty)", "<empty>", "empty string"} - {"{}"}
_EMPTY_NAMES |= {f"${name}$" for name in EMPTY_STRING} | {"(empty string)", "ε (empty)", "ε (empty string)"}
# Among strings of the usual symbols, we ask about these.
_PERHAPS_EMPTY = {*LIKE_EMPTY_STRING, "-", "_", "nan", "NaN", "null", "NULL", "None"}
_FORMULA = re.compile(r'="([^"]*+)"')  # How a spreadsheet is made to keep leading zeros. So is a leading '.
_QUOTED = re.compile(r"""'([^']*+)'|"([^"]*+)"|‘([^’]*+)’|“([^”]*+)”|`([^`]*+)`|\*\*([^*]++)\*\*|'(\d++)""")
_LITERAL = r"""(?:'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+")"""
# As Python prints a value together with its type: b'01', bytearray(b'01'), np.str_('01') or np.int64(0).
_TYPED = re.compile(rf"[bu]({_LITERAL})|(?:bytearray|np\.\w++)\(b?({_LITERAL}|[\d.]++)\)")
_LIST_ITEM = re.compile(rf"""{_TYPED.pattern}|'[^']++'|"[^"]++"|[^,\s]++""")
_LISTED = re.compile(rf"\[([^\[\]]*+)\]|\(((?:{_TYPED.pattern}|[^()])*+)\)")  # As Python prints a list or a tuple.
_MARK = re.compile(r"[^\w.]")


def is_empty_name(string: str) -> bool:
    """Whether `string` is one of the names for the empty string, such as eps or Epsilon."""
    return string in _EMPTY_NAMES or (1 < len(string) < 20 and string.lower() in _EMPTY_NAMES)


def is_wrapped(string: str) -> bool:
    """Whether `string` has quotes or brackets round it."""
    return _is_quoted(string) or bool(_LISTED.fullmatch(string))


def _is_quoted(string: str) -> bool:
    return bool(_QUOTED.fullmatch(string) or _TYPED.fullmatch(string))


def read_empty_names(entries: list[Entry], known: Alphabet, answers: Answers) -> list[str]:
    """The strings, with "" for each name of the empty string. If its letters are symbols too, the person is asked."""
    names = {
        entry.string: entry.line
        for entry in reversed(entries)
        if is_empty_name(entry.string) or entry.string in _PERHAPS_EMPTY
    }
    if not names:
        return [entry.string for entry in entries]
    characters = set().union(*known, *(entry.string for entry in entries if entry.string not in names))
    empty = set()
    for name, line in names.items():
        if name in _PERHAPS_EMPTY and not (characters and characters <= USUAL_SYMBOLS | {" "}):
            continue
        is_clear = name in _ALWAYS_EMPTY or (is_empty_name(name) and not set(name) <= characters)
        if is_clear or answers.need(
            "name_is_empty",
            f"Line {line} has {quoted(name)}, which could be the empty string, or be made of symbols. "
            "Write ε for the empty string.",
            yes=f"{name} is the empty string",
            no=f"{name} is made of symbols",
        ):
            empty.add(name)
    return ["" if entry.string in empty else entry.string for entry in entries]


def unwrap(strings: list[str], lines: list[int], known: Alphabet, answers: Answers) -> tuple[list[str], bool]:
    """The strings without their quotes or brackets, and whether they were lists, now with spaces between symbols."""
    strings = [match[1] if (match := _FORMULA.fullmatch(string)) else string for string in strings]
    wrapped = [place for place, string in enumerate(strings) if is_wrapped(string)]
    if not wrapped:
        return strings, False
    bare = [string for string in strings if string and not is_wrapped(string)]
    opening_marks = {mark[0] for place in wrapped if (mark := _MARK.search(strings[place]))}
    if not opening_marks.isdisjoint(set().union(known, *bare)):
        return strings, False  # They are symbols, as in a language of balanced brackets.
    are_lists = any(
        _LISTED.fullmatch(strings[place]) and re.search(r"""[, '"]|np\.""", strings[place]) for place in wrapped
    )
    are_quoted = all(_is_quoted(strings[place]) for place in wrapped)
    is_clear = not bare and (are_lists or are_quoted)
    if is_clear and answers.drop_wrapping is None:
        drop = True
    else:
        drop = answers.need(
            "drop_wrapping",
            f"Line {lines[wrapped[0]]} has {quoted(strings[wrapped[0]])}. The marks round it could be symbols, or only "
            "enclose the string. Remove them, or put \\ before the first if it is a symbol.",
            yes="They only enclose the string",
            no="They are symbols",
        )
    if not drop:
        return strings, False
    return [_inside(string) for string in strings], are_lists


def _inside(string: str) -> str:
    if not _LISTED.fullmatch(string):
        return _unquoted(string)
    items = [_unquoted(item[0]) for item in _LIST_ITEM.finditer(string[1:-1])]
    if "..." in items:
        raise InputError(f"The list {quoted(string)} was cut short with “...” when it was printed. Save all of it.")
    return " ".join(item.replace(" ", SPACE).replace(",", r"\,") for item in items)


def _unquoted(string: str) -> str:
    if match := _QUOTED.fullmatch(string):
        return match[match.lastindex or 0]
    if match := _TYPED.fullmatch(string):
        value = match[1] or match[2]
        return value[1:-1] if re.fullmatch(_LITERAL, value) else value
    return string
