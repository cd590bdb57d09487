"""Regular expressions, as students and programmers write them.

automata-lib parses the expression and builds its NFA. Its syntax is neither group's (`^` is a shuffle, `ε` a
letter), so the text is first cut into tokens here, and the library sees only its operators and stand-in letters.
"""

import re
from collections.abc import Iterable
from itertools import pairwise
from string import ascii_letters, digits, whitespace
from typing import Literal, NamedTuple

from regkern_core import limits
from regkern_core.dfa.alphabet import Alphabet, as_alphabet, show_symbol, unknown_symbol
from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.labels import ESCAPE, read_class, unescape
from regkern_core.dfa.questions import AmbiguousPlus, Reading
from regkern_core.dfa.subsets import determinize
from regkern_core.errors import InputError, quoted

Plus = Literal["union", "repeat"]

MOST_COPIED = 30_000  # NFA states that repeats may make or copy.

_SHORTHANDS = {"d": digits, "w": ascii_letters + digits + "_", "s": whitespace}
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
    "class": r"\[(?:\\.|[^\]\\])+\]|\\[dws]",
    "outside": r"\\[DWS]",
    "symbol": rf"{ESCAPE}|[^\\\[\]{{}}(&∩~¬⁰¹²³⁴⁵⁶⁷⁸⁹]",
    "unknown": r"\(\?|\\?.",
}
_OPERANDS = ("empty", "nothing", "any", "class", "outside", "symbol")
_BEGINS, _ENDS = (*_OPERANDS, "open"), (*_OPERANDS, "close", "repeat")
_SENTENCES = {
    "union": "+ was read as “or”, as in textbooks. For “one or more”, write 00* or 0{1,}.",
    "repeat": "+ was read as “one or more”, as in programming. For “or”, write |.",
    "both": "+ was read as “or” between two expressions, and as “one or more” where nothing follows it.",
}


class RegexReading(NamedTuple):
    """The minimal DFA, and sentences on how the text was read."""

    dfa: DFA
    notes: tuple[str, ...]


class Token(NamedTuple):
    kind: str
    text: str
    place: int  # Counted from 1, for messages.


def from_regex(text: str, plus: Plus | None = None, alphabet: Iterable[str] | None = None) -> RegexReading:
    """The language of the strings that match `text` from end to end.

    >>> from_regex("(0+1)*1").dfa == from_regex("[01]*1").dfa
    True
    >>> from_regex("0+1", plus="repeat").dfa.accepts("001")
    True
    """
    if plus not in (None, "union", "repeat"):
        raise InputError(f'`plus` must be "union" or "repeat", not {quoted(plus)}.')
    limits.REGEX_LENGTH.check(len(text), "Write a shorter one.")
    given = None if alphabet is None else as_alphabet(alphabet)
    tokens = _tokenize(text, given or ())
    if not tokens:
        raise InputError("Type a regular expression, such as (0|1)*1. The empty string is ε.")
    notes = ["Spaces were ignored. Write ␣ for a space that is a symbol."] * bool(re.search(r"(?<!\\)\s", text.strip()))
    if any(token.text == "." for token in tokens):
        notes.append("A dot was read as any one symbol. Write \\. for a dot itself.")
    symbols = _alphabet(tokens) if given is None else given
    if given is None:
        notes.append(f"The alphabet was taken to be {{{', '.join(map(show_symbol, symbols))}}}.")
    readings = _read_pluses(text, tokens, plus)
    languages = [_build(_without_anchors(reading), symbols) for reading, _ in readings]
    if len(set(languages)) > 1:
        raise _ambiguous()
    return RegexReading(languages[0], (*readings[0][1], *notes))


def _tokenize(text: str, alphabet: Alphabet) -> list[Token]:
    words = sorted((symbol for symbol in alphabet if len(symbol) > 1), key=len, reverse=True)
    kinds = {"word": "|".join(map(re.escape, words)) or "(?!)"} | _KINDS
    pattern = "|".join(f"(?P<{kind}>{spelling})" for kind, spelling in kinds.items())
    tokens = []
    for match in re.finditer(pattern, text, re.DOTALL):
        kind, place = str(match.lastgroup), match.start() + 1
        if kind == "unknown":
            raise InputError(
                f"{quoted(match[0])} at character {place} is not understood. "
                "Use |, *, +, ?, {2,5}, brackets and classes such as [a-c]; put \\ before punctuation that is a symbol."
            )
        if kind in ("word", "symbol"):
            tokens.append(Token("symbol", match[0] if kind == "word" else unescape(match[0]), place))
        elif kind != "skipped":
            tokens.append(Token("outside" if match[0].startswith("[^") else kind, match[0], place))
    return tokens


def _listed(token: Token) -> set[str]:
    """The symbols that a token names, whether to match them or to leave them out."""
    if token.kind not in ("class", "outside"):
        return {token.text} if token.kind == "symbol" else set()
    inside = token.text[1:-1].removeprefix("^") if token.text.startswith("[") else token.text.lower()
    symbols: set[str] = set()
    for part in re.findall(rf"\\[dws]|(?:{ESCAPE}|[^\\])++|\\.", inside, re.DOTALL):
        if re.fullmatch(r"\\[a-zA-Z0-9]", part) and part[1] not in "dwsnrt":
            raise InputError(f"{part} in the class at character {token.place} is not understood. List its symbols.")
        symbols.update(_SHORTHANDS[part[1]] if re.fullmatch(r"\\[dws]", part) else read_class(part))
    return symbols


def _alphabet(tokens: list[Token]) -> Alphabet:
    named = set().union(*map(_listed, tokens))
    limits.ALPHABET.check(len(named), "Use fewer symbols.")
    return as_alphabet("01" if named <= {"0", "1"} else named)


def _matched(token: Token, alphabet: Alphabet) -> frozenset[str]:
    if token.kind == "symbol" and token.text not in alphabet:
        raise unknown_symbol(token.text, alphabet)
    listed = _listed(token)
    return frozenset(symbol for symbol in alphabet if (symbol in listed) != (token.kind in ("any", "outside")))


def _ambiguous() -> AmbiguousPlus:
    return AmbiguousPlus(
        "+ could mean “or” here, as in textbooks, or “one or more”, as in programming, and the languages differ. "
        "Say which; or write | for “or”, and {1,} for “one or more”.",
        [Reading("+ means “or”", {"plus": "union"}), Reading("+ means “one or more”", {"plus": "repeat"})],
    )


def _read_pluses(text: str, tokens: list[Token], plus: Plus | None) -> list[tuple[list[Token], list[str]]]:
    """The tokens with each + decided, and a sentence that says how. Two readings, if the text allows both."""
    pluses = [place for place, token in enumerate(tokens) if token.kind == "plus"]
    between = {place for place in pluses if place + 1 < len(tokens) and tokens[place + 1].kind in _BEGINS}

    def reading(unions: set[int]) -> tuple[list[Token], list[str]]:
        kinds = {place: "union" if place in unions else "repeat" for place in pluses}
        decided = [token._replace(kind=kinds.get(place, token.kind)) for place, token in enumerate(tokens)]
        used = set(kinds.values())
        return decided, [_SENTENCES["both" if len(used) > 1 else used.pop()]] if used else []

    if plus or not between:
        return [reading(between if plus == "union" else set())]
    # Nobody repeats ε or a repeat; and a + with spaces round it, or in (0+1), is the textbook's.
    textbook = re.search(r"\s\+\s|\((\w\+)+\w\)", text) or any(
        tokens[place - 1].kind in ("empty", "repeat") or tokens[place + 1].kind == "empty" for place in between
    )
    programming = len(between) < len(pluses) or any(
        token.kind in ("union", "class", "outside", "anchor") or token.text in ("?", "(?:") for token in tokens
    )
    if bool(textbook) != programming:
        return [reading(between if textbook else set())]
    if any(tokens[place - 1].kind == "repeat" for place in between):
        return [reading(between)]
    return [reading(between), reading(set())]


def _without_anchors(tokens: list[Token]) -> list[Token]:
    """The whole string is matched anyway, so ^ and $ at the ends of the whole expression add nothing."""
    depth, kinds = 0, ["union", *(token.kind for token in tokens), "union"]
    for token, before, after in zip(tokens, kinds, kinds[2:], strict=False):
        depth += (token.kind == "open") - (token.kind == "close")
        if token.kind == "anchor" and (depth or (before if token.text == "^" else after) != "union"):
            raise InputError(
                f"{token.text} at character {token.place} is not at an end of the expression. "
                f"Write a power as 0{{3}}, and the symbol itself as \\{token.text}."
            )
    return [token._replace(kind="empty") if token.kind == "anchor" else token for token in tokens]


def _bounds(token: Token) -> tuple[int, int | None]:
    """The least and the greatest number of times that a repeat allows."""
    if not token.text.startswith("{"):
        return int(token.text[-1] in "+⁺"), 1 if token.text == "?" else None
    numbers = [number.strip() for number in token.text[1:-1].split(",")]
    least, most = int(numbers[0] or 0), int(numbers[-1]) if numbers[-1] else None
    if most is not None and most < least:
        raise InputError(f"{quoted(token.text)} at character {token.place} counts backwards. Swap its numbers.")
    return least, most


def _translate(tokens: list[Token], alphabet: Alphabet) -> tuple[str, dict[str, frozenset[str]]]:
    """The expression in automata-lib's syntax, and the symbols that each of its letters stands for."""
    letters: dict[frozenset[str], str] = {}
    parts: list[str] = []
    opened: list[tuple[Token, int, int]] = []  # Each open bracket, with the parts and the states before it.
    operand = (0, 0)  # The same two counts before the latest operand.
    states = copied = 0
    for before, token in pairwise([Token("open", "", 0), *tokens, Token("end", "", 0)]):
        where = f"{quoted(token.text)} at character {token.place}"
        if before.kind in ("open", "union") and token.kind in ("union", "close", "end"):
            parts.append("()")  # An empty alternative is ε.
        if token.kind in _OPERANDS:
            operand, states = (len(parts), states), states + 2
            letter = letters.setdefault(_matched(token, alphabet), chr(0x4E00 + len(letters)))
            parts.append("()" if token.kind == "empty" else letter)
        elif token.kind == "open":
            opened.append((token, len(parts), states))
            parts.append("(")
        elif token.kind == "close":
            if not opened:
                raise InputError(f"{where} closes no bracket. Remove it, or add a ( before it.")
            operand, states = opened.pop()[1:], states + 1
            parts.append(")")
        elif token.kind == "union":
            states += 2
            parts.append("|")
        elif token.kind == "repeat":
            if before.kind not in _ENDS or (before.kind == "empty" and before.text in "^$"):
                raise InputError(f"{where} has nothing before it to repeat. A set such as {{0,1}} is written (0|1).")
            if before.kind == "repeat" and token.text == "?":
                continue  # A lazy repeat, such as +?, matches the same whole strings.
            if before.kind == "repeat":
                raise InputError(f"{where} repeats a repeat. Use brackets; a set such as {{0,1}} is written (0|1).")
            least, most = _bounds(token)
            size = (states - operand[1]) * max(least, most or 1) + 1
            states, copied = operand[1] + size, copied + size
            if copied > MOST_COPIED:
                raise InputError(
                    f"{where} makes the automaton too large for the limit of {limits.TARGET_STATES.most:,} states. "
                    "Use smaller counts, or fewer repeats inside repeats."
                )
            if most == 0:  # automata-lib would still allow one.
                parts[operand[0] :] = ["()"]
            else:
                parts.append(f"{{{least},{most or ''}}}")
    if opened:
        raise InputError(f"The ( at character {opened[-1][0].place} is never closed. Add a ).")
    return "".join(parts), {letter: symbols for symbols, letter in letters.items()}


def _build(tokens: list[Token], alphabet: Alphabet) -> DFA:
    from automata.fa.nfa import NFA

    pattern, letters = _translate(tokens, alphabet)
    nfa = NFA.from_regex(pattern, input_symbols=set(letters))
    number = {state: place for place, state in enumerate(sorted(nfa.states))}
    meanings = letters | {"": frozenset([""])}
    moves = [
        (number[source], meanings[letter], number[target])
        for source, row in nfa.transitions.items()
        for letter, targets in row.items()
        for target in targets
    ]
    accepting = [state in nfa.final_states for state in number]
    return determinize(alphabet, moves, number[nfa.initial_state], accepting).dfa.minimize()
