"""Read a regular expression."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from regkern_core import limits
from regkern_core.dfa.alphabet import Alphabet, as_alphabet, show_alphabet
from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.questions import which_alphabet
from regkern_core.dfa.spellings import EMPTY_STRING
from regkern_core.errors import InputError, quoted
from regkern_core.formats.automata.regex.building import build, matched_by
from regkern_core.formats.automata.regex.doubts import (
    ask_about_signs,
    ask_about_wrapping,
    read_u_as_union,
    refuse_lookalikes,
)
from regkern_core.formats.automata.regex.plus import Plus, decide, describe, possible_meanings, which_plus
from regkern_core.formats.automata.regex.sets import read_sets
from regkern_core.formats.automata.regex.tokens import Token, named_in, tokenize, without_latex

BITS = ("0", "1")

_JFLAP_SIGNS = {"+": "union", "*": "repeat", "(": "open", ")": "close", "!": "empty"}


class RegexReading(NamedTuple):
    """The minimal DFA, and sentences on how the text was read."""

    dfa: DFA
    notes: tuple[str, ...]


def from_regex(text: str, plus: Plus | None = None, alphabet: Iterable[str] | None = None) -> RegexReading:
    """The language of the strings that match `text` from end to end. Unclear text raises a `Question`.

    Parameters:
        text: The expression, in a textbook's or a programmer's notation.
        plus: What + means between two expressions: "union" or "repeat". By default the text must show it.
        alphabet: The symbols. By default they are those in the text, or 0 and 1 if it has no others.

    >>> from_regex("(0+1)*1").dfa == from_regex("[01]*1").dfa
    True
    >>> from_regex("0+1", plus="repeat").dfa.accepts("001")
    True
    >>> from_regex(".*a", alphabet="ab").dfa.accepts("bba")
    True
    """
    if not isinstance(text, str):
        raise InputError(f'The expression must be text, such as "(0|1)*1", not {quoted(text)}.')
    if plus not in (None, "union", "repeat"):
        raise InputError(f'`plus` must be "union" or "repeat", not {quoted(plus)}.')
    tokens, symbols = read_tokens(text, plus, alphabet)
    readings = [decide(tokens, meaning) for meaning in ([plus] if plus else possible_meanings(text, tokens))]
    languages = [build(reading, symbols) for reading in readings]
    if len(set(languages)) > 1:
        raise which_plus(text, tokens)
    notes = describe(readings[0]) + _describe_signs(text, tokens)
    if alphabet is None:
        notes.append(f"The alphabet was taken to be {show_alphabet(symbols, most=limits.ALPHABET.most)}.")
    return RegexReading(languages[0], tuple(notes))


def read_tokens(text: str, plus: Plus | None, alphabet: Iterable[str] | None) -> tuple[list[Token], Alphabet]:
    """The tokens, with the meaning of every sign settled except that of +, and the alphabet."""
    limits.REGEX_LENGTH.check(len(text), "Write a shorter one.")
    given = None if alphabet is None else as_alphabet(alphabet)
    ask_about_wrapping(text, given or ())
    refuse_lookalikes(text, given or ())
    tokens = tokenize(without_latex(text, given or ()), given or ())
    if not tokens:
        raise InputError("Type a regular expression, such as (0|1)*1. The empty string is ε.")
    is_programmed = plus == "repeat"
    tokens = read_sets(text, tokens, is_programmed)
    tokens = read_u_as_union(tokens, given)
    ask_about_signs(text, tokens, given or (), is_programmed)
    return tokens, _alphabet(tokens) if given is None else given


def _alphabet(tokens: list[Token]) -> Alphabet:
    """The symbols that the expression names. If it also speaks of "any other" symbol, only bits go without saying."""
    named = named_in(tokens)
    limits.ALPHABET.check(len(named), "Use fewer symbols.")
    is_about_bits = named <= set(BITS)
    for token in tokens:
        if token.kind in ("any", "outside") and not (is_about_bits and matched_by(token, BITS)):
            raise which_alphabet(quoted(token.text), named)
    return BITS if is_about_bits else as_alphabet(named)


def _describe_signs(text: str, tokens: list[Token]) -> list[str]:
    notes = []
    if re.search(r"(?<!\\)\s", text.strip()):
        notes.append("Spaces were ignored. Write ␣ for a space that is a symbol.")
    if any(token.kind == "any" and token.text == "." for token in tokens):
        notes.append("A dot was read as any one symbol. Write \\. for a dot itself.")
    if any(token.kind == "union" and token.text == "U" for token in tokens):
        notes.append("U was read as “or”. Write (U) for the letter itself.")
    return notes


def from_jflap_expression(text: str) -> RegexReading:
    """An expression as JFLAP reads it: + is "or", ! is the empty string, and all but * and brackets is a symbol."""
    limits.REGEX_LENGTH.check(len(text), "Write a shorter one.")
    tokens = []
    for start, character in enumerate(text):
        kind = "empty" if character in EMPTY_STRING else _JFLAP_SIGNS.get(character, "symbol")
        token = Token(kind, character, start, character if kind == "symbol" else "")
        if character in "|∪":
            raise InputError(f"{token.where} is a symbol to JFLAP, but may be meant as “or”. In JFLAP, that is +.")
        if not character.isspace():
            tokens.append(token)
    if not tokens:
        raise InputError("This JFLAP file holds an empty regular expression. For the empty string, write λ.")
    named = named_in(tokens)
    limits.ALPHABET.check(len(named), "Use fewer symbols.")
    note = f"The file holds the regular expression {quoted(text.strip(), 80)}, in which + means “or”."
    return RegexReading(build(tokens, as_alphabet(named) or BITS), (note, *_describe_signs(text, [])))
