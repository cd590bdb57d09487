"""Cut an expression into tokens, whichever way its signs are spelt."""

import re
import unicodedata
from collections.abc import Collection
from string import ascii_letters, digits, whitespace
from typing import NamedTuple

from regkern_core.dfa import spellings
from regkern_core.dfa.alphabet import Alphabet
from regkern_core.dfa.labels import ESCAPE, read_class, unescape
from regkern_core.dfa.spellings import pattern
from regkern_core.errors import InputError, quoted

OPERANDS = ("empty", "nothing", "any", "class", "outside", "symbol")
BEGINNINGS = (*OPERANDS, "open")  # The kinds with which an expression can begin.
ENDINGS = (*OPERANDS, "close", "repeat")

COUNT = r"\{ *\d+ *\}|\{ *\d* *, *\d* *\}"
STAR = rf"\^?{pattern(spellings.STAR)}|\^\{{ *{pattern(spellings.STAR)} *\}}"

_SHORTHANDS = {"d": digits, "w": ascii_letters + digits + "_", "s": whitespace}
_LATEX_POWER = re.compile(r"(?<!\[)\^[*+{]")
_KINDS = {
    "empty": pattern(spellings.EMPTY_STRING),
    "nothing": pattern(spellings.EMPTY_SET),
    "any": rf"\.|{pattern(spellings.ANY_SYMBOL)}",
    "union": rf"{pattern(spellings.UNION)}|(?<=\s)U(?=\s)",
    "skipped": rf"\s|{pattern(spellings.CONCATENATION)}|\\left(?=\W)|\\right(?=\W)",
    "repeat": rf"{STAR}|\^\+|\^\{{\+\}}|⁺|\?|\^?(?:{COUNT})",
    "plus": r"\+",
    "open": r"\(\?:|\((?!\?)|\{",
    "close": r"[)}]",
    "anchor": r"[$^]",
    "outside": r"\[\^(?:\\.|[^\]\\])*\]|\\[DWS]",
    "class": r"\[(?:\\.|[^\]\\])+\]|\\[dws]",
    "symbol": rf"{ESCAPE}|[^\\\[\](&~⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ]",
    "unknown": r"\(\?|\\?.",
}


class Token(NamedTuple):
    """A piece of the expression. `text` is as it was typed, and begins at index `start`."""

    kind: str
    text: str
    start: int
    symbol: str = ""  # Only for the kind "symbol".

    @property
    def where(self) -> str:
        """The token and its place, for a message."""
        return f"{quoted(self.text)} at character {self.start + 1}"


EDGE = Token("edge", "", -1)  # Stands before the first token and after the last.


def neighbours(tokens: list[Token]) -> list[tuple[Token, Token, Token]]:
    """Each token between the one before it and the one after it."""
    padded = [EDGE, *tokens, EDGE]
    return list(zip(padded, tokens, padded[2:], strict=False))


def is_always_between(tokens: list[Token], text: str) -> bool:
    """Whether `text` occurs, and always with an expression on each side, as an operator would."""
    found = [(before, after) for before, token, after in neighbours(tokens) if token.text == text]
    return bool(found) and all(
        before.kind in ENDINGS and after.kind in BEGINNINGS and text not in (before.text, after.text)
        for before, after in found
    )


def rewritten(text: str, changes: dict[Token, str]) -> str:
    """`text` with new text in place of some tokens."""
    for token in sorted(changes, key=lambda token: token.start, reverse=True):
        text = text[: token.start] + changes[token] + text[token.start + len(token.text) :]
    return text


def without_latex(text: str, alphabet: Alphabet) -> str:
    r"""LaTeX's `$`, its small spaces and the backslashes of `\{0,1\}` become spaces, so that places stay the same."""
    inside = re.fullmatch(r"(\s*\$\$?)([^$]+)(\$\$?\s*)", text)
    if not inside and _LATEX_POWER.search(text) and {"(", "["}.isdisjoint(alphabet):
        inside = re.fullmatch(r"(\s*\\[(\[])(.+)(\\[)\]]\s*)", text)  # LaTeX's other pairs, \(…\) and \[…\].
    if inside:
        text = " " * len(inside[1]) + re.sub(r"\\[,;! ]", "  ", inside[2]) + " " * len(inside[3])
    if inside or re.search(r"\\\}\^", text):
        text = text.replace("\\{", " {").replace("\\}", " }")
    return text


def tokenize(text: str, alphabet: Alphabet) -> list[Token]:
    """The tokens of `text`. A word of `alphabet`, such as coin, is one symbol."""
    words = sorted((symbol for symbol in alphabet if len(symbol) > 1), key=len, reverse=True)
    kinds = {"word": "|".join(map(re.escape, words)) or "(?!)"} | _KINDS
    if "o" not in alphabet:
        kinds["union"] += r"|(?<=\s)or(?=\s)"
    if "O" not in alphabet:
        kinds["union"] += r"|(?<=\s)OR(?=\s)"
    any_kind = "|".join(f"(?P<{kind}>{spelling})" for kind, spelling in kinds.items())
    tokens = []
    for match in re.finditer(any_kind, text, re.DOTALL):
        token = Token(str(match.lastgroup), match[0], match.start())
        if token.kind == "unknown" or (token.kind == "symbol" and _is_unknown_sign(token.text, alphabet)):
            raise InputError(
                f"{token.where} is not understood. "
                "Use |, *, +, ?, {2,5}, brackets and classes such as [a-c]; put \\ before punctuation that is a symbol."
            )
        if token.kind == "word":
            tokens.append(token._replace(kind="symbol", symbol=token.text))
        elif token.kind == "symbol":
            tokens.append(token._replace(symbol=unescape(token.text)))
        elif token.kind != "skipped":
            tokens.append(token)
    return tokens


def _is_unknown_sign(text: str, alphabet: Collection[str]) -> bool:
    """Whether this is unlikely to be meant as a symbol: a sign such as ∩, a wide bracket, or an invisible character."""
    if len(text) > 1 or text.isascii() or text in alphabet:
        return False
    return unicodedata.category(text) in ("Sm", "Cf") or unicodedata.decomposition(text).startswith("<wide>")


def named_by(token: Token) -> set[str]:
    """The symbols that a token names, whether to match them or to leave them out."""
    if token.kind == "symbol":
        return {token.symbol}
    if token.kind not in ("class", "outside"):
        return set()
    inside = token.text[1:-1].removeprefix("^") if token.text.startswith("[") else token.text.lower()
    symbols: set[str] = set()
    for part in re.findall(rf"\\[dws]|(?:{ESCAPE}|[^\\])++|\\.", inside, re.DOTALL):
        if re.fullmatch(r"\\[a-zA-Z0-9]", part) and part[1] not in "dwsnrt":
            raise InputError(f"{part} in the class at character {token.start + 1} is not understood. List its symbols.")
        symbols.update(_SHORTHANDS[part[1]] if re.fullmatch(r"\\[dws]", part) else read_class(part))
    return symbols


def named_in(tokens: list[Token]) -> set[str]:
    """All the symbols that these tokens name."""
    return set().union(*map(named_by, tokens))


def looks_programmed(tokens: list[Token]) -> bool:
    """Whether there is a sign that only programmers use: a class, an anchor or `(?:`."""
    return any(token.kind in ("class", "outside", "anchor") or token.text == "(?:" for token in tokens)
