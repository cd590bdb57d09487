"""Braces, which make a set in `{0,1}*` and a count in `0{2,5}`."""

import re

from regkern_core.dfa.questions import Question, Reading
from regkern_core.errors import InputError
from regkern_core.formats.automata.regex.tokens import ENDINGS, STAR, Token, named_in, neighbours, rewritten

_VARIABLES = set("ijkmn")  # The letters in a count such as a{n}, which no regular expression can have.


def read_sets(text: str, tokens: list[Token], is_programmed: bool) -> list[Token]:
    """The tokens with each set turned into a union in brackets. `is_programmed` says that `0{0,1}` is a count."""
    sets = {token for before, token, after in neighbours(tokens) if _must_be_a_set(before, token, after, tokens)}
    has_sets = bool(sets) or any(token.text == "{" for token in tokens)
    opened: list[Token] = []
    for token in tokens:
        if token in sets:
            opened += _cut_up(token)
            continue
        if _could_be_a_set(token) and not is_programmed and _reads_well_as_a_set(token, tokens, has_sets):
            as_set = "(" + token.text[1:-1].replace(",", "∪") + ")"
            raise Question(
                f"{token.where} could be a set of strings, or say how often to repeat. "
                f"Write {as_set} for the set, or ^{token.text} for the repeat.",
                [
                    Reading(f"{token.text} is a set", {"text": rewritten(text, {token: as_set})}),
                    Reading(f"{token.text} says how often", {"text": rewritten(text, {token: "^" + token.text})}),
                ],
            )
        opened.append(token)
    return _commas_as_unions(opened)


def _could_be_a_set(token: Token) -> bool:
    return token.kind == "repeat" and bool(re.fullmatch(r"\{ *\d+ *(, *\d+ *)?\}", token.text))


def _uses_known_digits(token: Token, tokens: list[Token]) -> bool:
    return set(re.findall(r"\d", token.text)) <= {"0", "1"} | named_in(tokens)


def _must_be_a_set(before: Token, token: Token, after: Token, tokens: list[Token]) -> bool:
    """Whether digits in braces make no sense as a count."""
    if not _could_be_a_set(token):
        return False
    if before.kind not in ENDINGS:
        return True
    repeats_a_repeat = (before.kind == "repeat" and not _could_be_a_set(before)) or re.fullmatch(STAR, after.text)
    has_leading_zero = re.search(r"\b0\d", token.text)
    return bool(repeats_a_repeat or has_leading_zero) and _uses_known_digits(token, tokens)


def _reads_well_as_a_set(token: Token, tokens: list[Token], has_sets: bool) -> bool:
    """Whether a count stands among sets, or is {0,1} in an expression about bits."""
    if has_sets:
        return _uses_known_digits(token, tokens)
    return token.text.replace(" ", "") == "{0,1}" and named_in(tokens) <= {"0", "1"}


def _cut_up(token: Token) -> list[Token]:
    kinds = {"{": "open", "}": "close"}
    return [
        Token(kinds.get(character, "symbol"), character, start, "" if character in kinds else character)
        for start, character in enumerate(token.text, token.start)
        if character != " "
    ]


def _commas_as_unions(tokens: list[Token]) -> list[Token]:
    read = list(tokens)
    open_places: list[int] = []
    for place, token in enumerate(tokens):
        in_a_set = bool(open_places) and tokens[open_places[-1]].text == "{"
        if token.kind == "open":
            open_places.append(place)
        elif token.kind == "close" and open_places:
            if in_a_set != (token.text == "}"):
                raise InputError(f"{token.where} does not match the {tokens[open_places[-1]].where}.")
            first = open_places.pop()
            if in_a_set:
                _refuse_variable_count(tokens[first - 1 : first], tokens[first], tokens[first + 1 : place])
        elif in_a_set and token.text == ",":
            read[place] = token._replace(kind="union", symbol="")
        elif in_a_set and token.text in ("|", ":", ".", "…", "-", ";"):
            raise InputError(f"{token.where} is inside a set. List its strings with commas, as in {{a,b,c}}.")
    return read


def _refuse_variable_count(before: list[Token], brace: Token, inside: list[Token]) -> None:
    letters = {token.text for token in inside if not token.text.isdigit()} - {",", "+"}
    if before and before[0].kind in ENDINGS and letters and letters <= _VARIABLES:
        raise InputError(f"The count after {brace.where} must be a number, as in 0{{3}}. Write a set as (m|n).")
