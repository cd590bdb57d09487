"""`+`, which means "or" in textbooks and "one or more" in programs.

A + with nothing after it can only be "one or more". One between two expressions could be either.
"""

import re
from itertools import pairwise
from typing import Literal

from regkern_core.dfa.questions import AmbiguousPlus, Reading
from regkern_core.formats.automata.regex.tokens import (
    BEGINNINGS,
    OPERANDS,
    Token,
    looks_programmed,
    neighbours,
    rewritten,
)

Plus = Literal["union", "repeat"]


def _between(tokens: list[Token]) -> list[tuple[Token, Token, Token]]:
    """Each + that an expression follows, with its neighbours."""
    return [three for three in neighbours(tokens) if three[1].kind == "plus" and three[2].kind in BEGINNINGS]


def possible_meanings(text: str, tokens: list[Token]) -> list[Plus]:
    """What a + between expressions can mean here: one thing if the rest of the text shows it, or else both."""
    between = _between(tokens)
    if not between:
        return ["repeat"]
    if any(before.kind == "repeat" for before, _, _ in between):
        return ["union"]  # Nobody repeats a repeat, as in 0*+1.
    # Nobody repeats ε either; and a + with spaces round it, or in (0+1), is the textbook's.
    beside_empty = any("empty" in (before.kind, after.kind) for before, _, after in between)
    for_textbooks = beside_empty or bool(re.search(r"\s\+\s|\((\w\+)+\w\)", text))
    has_trailing_plus = sum(token.kind == "plus" for token in tokens) > len(between)
    if _is_for_programs(tokens) or (has_trailing_plus and _repeats_single_symbols(tokens)):
        return ["union", "repeat"] if for_textbooks else ["repeat"]
    return ["union"] if for_textbooks and not has_trailing_plus else ["union", "repeat"]


def _is_for_programs(tokens: list[Token]) -> bool:
    """Whether there is a programmer's sign, such as a class, or | for "or"."""
    return looks_programmed(tokens) or any(token.text == "|" for token in tokens)


def _repeats_single_symbols(tokens: list[Token]) -> bool:
    """Whether the expression is like 0+1+, with no brackets and no two symbols side by side."""
    has_brackets = any(token.kind == "open" for token in tokens)
    return not has_brackets and not any(a.kind in OPERANDS and b.kind in OPERANDS for a, b in pairwise(tokens))


def decide(tokens: list[Token], plus: Plus) -> list[Token]:
    """The tokens with every + made a union or a repeat."""
    unions = {token for _, token, _ in _between(tokens)} if plus == "union" else set()
    return [
        token._replace(kind="union" if token in unions else "repeat") if token.kind == "plus" else token
        for token in tokens
    ]


def describe(decided: list[Token]) -> list[str]:
    """A sentence that says how + was read, if there was one."""
    kinds = {token.kind for token in decided if token.text == "+"} - {"symbol"}
    if kinds == {"union"}:
        return ["+ was read as “or”, as in textbooks. For “one or more”, write 00* or 0{1,}."]
    if kinds == {"repeat"}:
        return ["+ was read as “one or more”, as in programming. For “or”, write |."]
    if kinds:
        return ["+ was read as “or” between two expressions, and as “one or more” where nothing follows it."]
    return []


def which_plus(text: str, tokens: list[Token]) -> AmbiguousPlus:
    """The question to ask when the meanings give different languages."""
    between = _between(tokens)
    has_trailing_plus = sum(token.kind == "plus" for token in tokens) > len(between)
    as_union = "+ means “or”, but “one or more” at an end" if has_trailing_plus else "+ means “or”"
    readings = [Reading(as_union, {"plus": "union"}), Reading("+ means “one or more”", {"plus": "repeat"})]
    after_bracket = [token for before, token, _ in between if before.kind == "close"]
    if 0 < len(after_bracket) < len(between):
        mixed = rewritten(text, dict.fromkeys(after_bracket, "⁺"))
        readings.append(Reading("+ means “or”, but “one or more” after a bracket", {"text": mixed, "plus": "union"}))
    return AmbiguousPlus(
        "+ could mean “or” here, as in textbooks, or “one or more”, as in programming, and the languages differ. "
        "Say which; or write | for “or”, and {1,} for “one or more”.",
        readings,
    )
