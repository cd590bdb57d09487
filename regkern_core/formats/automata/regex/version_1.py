"""Expressions in version 1 of our links, in which fewer characters were signs and the alphabet was never asked for.

Saved links depend on these rules, so they never change.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from regkern_core import limits
from regkern_core.dfa.alphabet import Alphabet, as_alphabet
from regkern_core.dfa.labels import ESCAPE, escape_character, unescape
from regkern_core.errors import InputError
from regkern_core.formats.automata.regex.doubts import as_clear_class, could_be_a_group
from regkern_core.formats.automata.regex.plus import Plus, possible_meanings
from regkern_core.formats.automata.regex.reading import BITS, read_tokens
from regkern_core.formats.automata.regex.tokens import BEGINNINGS, ENDINGS, Token, named_in, neighbours, rewritten

_KINDS = {
    "empty": r"[εϵλΛ]|\\(?:var)?epsilon|\\lambda|(?<![a-zA-Z])(?:epsilon|eps|lambda)(?![a-zA-Z])",
    "nothing": r"[∅Ø⌀]|\\emptyset|\\varnothing|\{\}",
    "any": r"[.Σ]|\\Sigma",
    "union": r"[|∪∣]|\\cup|(?<=\s)U(?=\s)",
    "skipped": r"[\s·⋅∘]|\\cdot",
    "repeat": r"\^?[*∗⋆]|\^\+|⁺|\?|\{ *\d+ *\}|\{ *\d* *, *\d* *\}",
    "plus": r"\+",
    "open": r"\(\?:|\((?!\?)",
    "close": r"\)",
    "anchor": r"[$^]",
    "outside": r"\[\^(?:\\.|[^\]\\])*\]|\\[DWS]",
    "class": r"\[(?:\\.|[^\]\\])+\]|\\[dws]",
    "symbol": rf"{ESCAPE}|[^\\\[\]{{}}(&∩~¬⁰¹²³⁴⁵⁶⁷⁸⁹]",
    "unknown": r"\(\?|\\?.",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{spelling})" for kind, spelling in _KINDS.items()), re.DOTALL)


class Expression(NamedTuple):
    """The arguments of `from_regex`."""

    text: str
    plus: Plus | None
    alphabet: Alphabet | None


def upgrade_expression(text: str, plus: Plus | None = None) -> Expression:
    """Arguments for `from_regex` that mean today what `text` and `plus` meant in a link of version 1.

    >>> upgrade_expression("(0|1)*11")
    Expression(text='(0|1)*11', plus=None, alphabet=None)
    >>> upgrade_expression(".*a")
    Expression(text='.*a', plus=None, alphabet=('a',))
    """
    try:
        tokens = _tokenize(text)
        named = named_in(tokens)
    except InputError:  # It had no meaning, so today's will do.
        return Expression(text, plus, None)
    alphabet = BITS if named <= set(BITS) else as_alphabet(named)
    meant = (plus or _meaning_of_plus(text, tokens)) if "+" in text else None
    needed = None if plus is None and possible_meanings(text, tokens) == [meant] else meant
    for given in None, alphabet:
        with suppress(InputError):
            if read_tokens(text, needed, given) == (tokens, alphabet):
                return Expression(text, needed, given)
    return Expression(rewritten(text, {token: _clearly(token) for token in tokens}), meant, alphabet)


def _tokenize(text: str) -> list[Token]:
    limits.REGEX_LENGTH.check(len(text), "Write a shorter one.")
    tokens = [
        Token(str(match.lastgroup), match[0], match.start(), unescape(match[0]) if match.lastgroup == "symbol" else "")
        for match in _TOKEN.finditer(text)
        if match.lastgroup != "skipped"
    ]
    for before, token, after in neighbours(tokens):
        repeats_nothing = before.kind not in ENDINGS and before.kind != "plus"
        repeats_a_repeat = before.kind == "repeat" and token.text != "?"
        misplaced_dollar = token.text == "$" and after.kind not in ("union", "plus", "edge")
        if (
            token.kind == "unknown"
            or misplaced_dollar
            or (token.kind == "repeat" and (repeats_nothing or repeats_a_repeat))
        ):
            raise InputError(f"{token.where} was refused.")
    return tokens


def _meaning_of_plus(text: str, tokens: list[Token]) -> Plus | None:
    """What + meant between two expressions, or `None` if the person was asked."""
    # The last token counted as standing before the first.
    pluses = [
        (tokens[place - 1], after) for place, (_, token, after) in enumerate(neighbours(tokens)) if token.kind == "plus"
    ]
    between = [(before, after) for before, after in pluses if after.kind in BEGINNINGS]
    if not between:
        return "repeat"
    for_textbooks = bool(re.search(r"\s\+\s|\((\w\+)+\w\)", text)) or any(
        before.kind in ("empty", "repeat") or after.kind == "empty" for before, after in between
    )
    for_programs = len(between) < len(pluses) or any(
        token.kind in ("union", "class", "outside", "anchor") or token.text in ("?", "(?:") for token in tokens
    )
    if for_textbooks != for_programs:
        return "union" if for_textbooks else "repeat"
    return "union" if any(before.kind == "repeat" for before, _ in between) else None


def _clearly(token: Token) -> str:
    """The token, written so that no later rule can take it for something else."""
    if token.kind == "symbol" and not (token.text.isascii() and token.text.isalnum()):
        return f"\\x{ord(token.symbol):02x}" if token.symbol in "{}" else escape_character(token.symbol)
    if token.kind == "class" and token.text.startswith("[") and could_be_a_group(token.text):
        return as_clear_class(token.text)
    if token.kind == "repeat" and token.text.startswith("{"):
        return "^" + token.text
    return {"any": "Σ", "union": "|", "empty": "ε"}.get(token.kind, token.text)
