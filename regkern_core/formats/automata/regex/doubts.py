"""Signs that mean one thing to some writers and another to others. Each answer is the expression, written clearly."""

import re

from regkern_core.dfa.alphabet import Alphabet
from regkern_core.dfa.questions import Question, Reading
from regkern_core.dfa.spellings import LIKE_EMPTY_STRING, USUAL_SYMBOLS
from regkern_core.errors import InputError, quoted
from regkern_core.formats.automata.regex.tokens import (
    Token,
    is_always_between,
    looks_programmed,
    named_in,
    neighbours,
    rewritten,
)

_SIGNS_FOR_OR = ",/Uuv"
_LETTERS_FOR_SIGNS = {
    **dict.fromkeys(LIKE_EMPTY_STRING, ("the empty string", "ε")),
    **dict.fromkeys("φϕΦø", ("the empty language", "∅")),
}
_NAME = r"(?:[LRr](?:_?\d|\(\w\))?|RE|[Rr]egex)"  # As in L = …, r1 = … or L(M) = ….
_WRAPPED = re.compile(rf"""\s*(?:r?(["'`/])(?P<quoted>.+)\1|{_NAME} ?=(?P<named>.+?))\s*""", re.DOTALL)
# Text that would pass for symbols but is hardly ever meant so, and what to write in its place. The group is the
# part that would become symbols. Of LaTeX's commands, only those that begin like \t or \d would pass.
_LOOKALIKES = {
    r"(?<!\\)\\[dnrstw](ext|imes|eg|ots|etminus|igma|edge|ightarrow)": "Leave LaTeX's commands out.",
    r"(?<![\\a-zA-Z])(Sigma)(?![a-zA-Z])": "Write Σ for any one symbol.",
    r"(?<!\\)(…)": "List every symbol, or write a range as [a-z].",
    r"(?<!\\)\[\w(\.\.\.?|[–—−])\w\]": "Write a range with a hyphen, as in [a-z].",
    r"^\s*(/).+/[gimsu]{1,3}\s*$": "Leave out the slashes and the flags after them.",
    r"(?<!\\)\)(['′])\s*$": "The complement of a language cannot be taken.",
}
# What can stand between square brackets that only group: [aa+bb], [a|b], [(ab)*c] or [0,1].
_GROUP = re.compile(r"[\w(][\w()* ]*(?:[+|∪,] *[\w(][\w()* ]*)*")


def read_u_as_union(tokens: list[Token], alphabet: Alphabet | None) -> list[Token]:
    """In `(0U1)*`, U is typed for ∪: it is the only capital, or not in the alphabet, and stands between expressions."""
    has_other_capitals = any(symbol.isupper() for symbol in named_in(tokens) - {"U"})
    is_a_symbol = has_other_capitals if alphabet is None else "U" in alphabet
    if is_a_symbol or not is_always_between(tokens, "U"):
        return tokens
    return [token._replace(kind="union", symbol="") if token.text == "U" else token for token in tokens]


def ask_about_wrapping(text: str, alphabet: Alphabet) -> None:
    """Ask about the quotes of `"0*"`, the slashes of `/0*/`, or the name in `L = 0*`."""
    match = _WRAPPED.fullmatch(text)
    if not match or (sign := match[1] or "=") in alphabet:
        return
    inside = (match["quoted"] or match["named"]).strip()
    raise Question(
        f"The expression may be just {inside}, or {sign} may be a symbol. Remove what is round it, or write \\{sign}.",
        [
            Reading(f"It is just {inside}", {"text": inside}),
            Reading(f"{sign} is a symbol", {"text": re.sub(rf"(?<!\\){sign}", rf"\\{sign}", text)}),
        ],
    )


def refuse_lookalikes(text: str, alphabet: Alphabet) -> None:
    r"""Refuse text such as `\text{a}` or `[a..z]`, unless `alphabet` says that its characters are symbols."""
    for lookalike, advice in _LOOKALIKES.items():
        match = re.search(lookalike, text)
        if match and match[1] not in alphabet and not set(match[1]) <= set(alphabet):
            raise InputError(
                f"{quoted(match[0])} at character {match.start() + 1} is not understood. {advice} "
                "If those characters are symbols, list them in the alphabet."
            )


def ask_about_signs(text: str, tokens: list[Token], alphabet: Alphabet, is_programmed: bool) -> None:
    """Raise a `Question` for the first unclear sign. A character that `alphabet` lists is a symbol."""
    for token in tokens:
        if token.kind == "class" and token.text.startswith("[") and could_be_a_group(token.text):
            raise _group_or_class(text, token)
    if is_programmed or looks_programmed(tokens):
        return
    if is_always_between(tokens, "."):
        raise _choice(text, tokens, ".", {"joins what is on each side": "·", "is any one symbol": "Σ"})
    if "-" not in alphabet and (dash := re.search(r"\s-\s|a-z|A-Z|0-9", text)):
        raise InputError(
            f"The - at character {text.index('-', dash.start()) + 1} is not understood. Write a range as [a-z], and "
            "the symbol itself as \\-. One language cannot be taken from another."
        )
    symbols = [token for token in tokens if token.kind == "symbol" and token.text not in alphabet]
    for sign in dict.fromkeys(token.text for token in symbols):
        as_symbol = f"({sign})" if sign.isalpha() else f"\\{sign}"
        is_odd_one_out = named_in(tokens) - {sign} <= USUAL_SYMBOLS
        if (
            sign in _SIGNS_FOR_OR
            and (not sign.islower() or is_odd_one_out)
            and is_always_between(_without_set_commas(tokens), sign)
        ):
            raise _choice(text, symbols, sign, {"means “or”": "∪", "is a symbol": as_symbol})
        if sign == "o" and is_odd_one_out and re.search(r"\so\s", text):
            raise _choice(text, symbols, sign, {"joins what is on each side": "·", "is a symbol": as_symbol})
        if sign in _LETTERS_FOR_SIGNS and is_odd_one_out and _stands_as_a_sign(tokens, sign):
            meaning, spelling = _LETTERS_FOR_SIGNS[sign]
            raise _choice(text, symbols, sign, {f"is {meaning}": spelling, "is a symbol": as_symbol})


def _without_set_commas(tokens: list[Token]) -> list[Token]:
    """The tokens with the text of unions blanked, so that the comma of a set is not taken for a stray one."""
    return [token._replace(text="") if token.kind == "union" else token for token in tokens]


def _stands_as_a_sign(tokens: list[Token], sign: str) -> bool:
    """Whether the letter is a whole alternative somewhere, as in (0+e), or is no Latin letter and not just (φ)."""
    for before, token, after in neighbours(tokens):
        if token.text == sign:
            sides = {before.kind, after.kind}
            is_an_alternative = sides <= {"union", "plus", "open", "close", "edge"} and sides & {"union", "plus"}
            if is_an_alternative or (not sign.isascii() and (before.kind, after.kind) != ("open", "close")):
                return True
    return False


def _choice(text: str, tokens: list[Token], sign: str, spellings: dict[str, str]) -> Question:
    """The question about `sign`, given a clear spelling for each of its meanings."""
    places = [token for token in tokens if token.text == sign]
    advice = ", or ".join(f"{spelling} if it {meaning}" for meaning, spelling in spellings.items())
    readings = [
        Reading(f"“{sign}” {meaning}", {"text": rewritten(text, dict.fromkeys(places, spelling))})
        for meaning, spelling in spellings.items()
    ]
    return Question(f"{places[0].where} could mean two things. Write {advice}.", readings)


def could_be_a_group(brackets: str) -> bool:
    """Whether square brackets hold an expression that would be an odd class, with an operator or a symbol twice."""
    inside = brackets[1:-1].strip()
    has_operator = re.search(r"[+|∪,*]", inside)
    return bool(_GROUP.fullmatch(inside)) and (bool(has_operator) or len(set(inside)) < len(inside))


def as_clear_class(brackets: str) -> str:
    """The class of the same symbols, written so that it cannot be taken for a group."""
    characters = dict.fromkeys(brackets[1:-1])
    return "[" + "".join(each if each.isalnum() else "\\" + each for each in characters) + "]"


def _group_or_class(text: str, token: Token) -> Question:
    as_group = "(" + re.sub("[+,]", "∪", token.text[1:-1]) + ")"
    as_class = as_clear_class(token.text)
    return Question(
        f"The square brackets of {token.where} could group an expression, or list single symbols. "
        f"Write {as_group} for the group, or {as_class} for the list.",
        [
            Reading(f"{token.text} is {as_group}", {"text": rewritten(text, {token: as_group})}),
            Reading(f"{token.text} is any one of its characters", {"text": rewritten(text, {token: as_class})}),
        ],
    )
