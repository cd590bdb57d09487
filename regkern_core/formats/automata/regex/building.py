"""From tokens to a DFA.

automata-lib parses the expression and builds its NFA. Its syntax is neither a student's nor a programmer's (`^` is a
shuffle, and `ε` a letter), so it sees only its own operators, and a stand-in letter for each set of symbols.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from regkern_core import limits
from regkern_core.dfa.alphabet import Alphabet, unknown_symbol
from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.subsets import determinize
from regkern_core.errors import InputError
from regkern_core.formats.automata.regex.tokens import EDGE, ENDINGS, OPERANDS, Token, named_by, neighbours

MOST_COPIED = 30_000  # NFA states that repeats may make or copy.
_FIRST_STAND_IN = 0x4E00  # Chinese characters: there are thousands, and none is an operator.


def build(tokens: list[Token], alphabet: Alphabet) -> DFA:
    """The minimal DFA. Every + must have been decided."""
    from automata.fa.nfa import NFA

    translation = _Translation(_without_anchors(tokens), alphabet)
    meanings = {letter: symbols for symbols, letter in translation.letters.items()}
    nfa = NFA.from_regex("".join(translation.parts), input_symbols=set(meanings))
    meanings[""] = frozenset([""])
    number = {state: place for place, state in enumerate(sorted(nfa.states))}
    moves = [
        (number[source], meanings[letter], number[target])
        for source, row in nfa.transitions.items()
        for letter, targets in row.items()
        for target in targets
    ]
    accepting = [state in nfa.final_states for state in number]
    return determinize(alphabet, moves, number[nfa.initial_state], accepting).dfa.minimize()


def matched_by(token: Token, alphabet: Alphabet) -> frozenset[str]:
    """The symbols of `alphabet` that an operand matches."""
    if token.kind == "symbol" and token.symbol not in alphabet:
        raise unknown_symbol(token.symbol, alphabet)
    if token.kind in ("any", "outside"):
        return frozenset(alphabet) - named_by(token)
    return frozenset(alphabet) & named_by(token)


def _without_anchors(tokens: list[Token]) -> list[Token]:
    """The whole string is matched anyway, so ^ and $ at the ends of the whole expression add nothing."""
    depth = 0
    for before, token, after in neighbours(tokens):
        if token.kind in ("open", "close"):
            depth += 1 if token.kind == "open" else -1
        outer_side = before if token.text == "^" else after
        if token.kind == "anchor" and (depth or outer_side.kind not in ("union", "edge")):
            raise InputError(
                f"{token.text} at character {token.start + 1} is not at an end of the expression. "
                f"Write a power as 0{{3}}, and the symbol itself as \\{token.text}."
            )
    return [token._replace(kind="empty") if token.kind == "anchor" else token for token in tokens]


def _bounds(repeat: Token) -> tuple[int, int | None]:
    """The least and the greatest number of times that a repeat allows."""
    if repeat.text == "?":
        return 0, 1
    if "+" in repeat.text or repeat.text == "⁺":
        return 1, None
    if not re.search(r"[\d,]", repeat.text):
        return 0, None
    numbers = [number.strip() for number in repeat.text.strip("^{}").split(",")]
    least = int(numbers[0] or 0)
    most = int(numbers[-1]) if numbers[-1] else None
    if most is not None and most < least:
        raise InputError(f"{repeat.where} counts backwards. Swap its numbers.")
    return least, most


class _Mark(NamedTuple):
    """How much there was before some operand began."""

    n_parts: int
    n_states: int


class _Translation:
    """The expression in automata-lib's syntax, as a list of `parts`, and the stand-in `letters` that it uses.

    It counts the NFA's states as it goes, so that nested repeats are refused before they fill the memory.
    """

    def __init__(self, tokens: list[Token], alphabet: Alphabet) -> None:
        self.parts: list[str] = []
        self.letters: dict[frozenset[str], str] = {}
        self._n_states = 0
        self._n_copied = 0
        self._operand = _Mark(0, 0)  # Where the latest operand began. A repeat applies to all since then.
        self._open: list[tuple[Token, _Mark]] = []
        for before, token in pairwise([EDGE, *tokens, EDGE]):
            if before.kind in ("edge", "open", "union") and token.kind in ("union", "close", "edge"):
                self.parts.append("()")  # An empty alternative is ε.
            if token.kind in OPERANDS:
                self._add_operand(token, alphabet)
            elif token.kind == "open":
                self._open.append((token, self._mark()))
                self.parts.append("(")
            elif token.kind == "close":
                self._close(token)
            elif token.kind == "union":
                self._n_states += 2
                self.parts.append("|")
            elif token.kind == "repeat":
                self._repeat(before, token)
        if self._open:
            raise InputError(f"{self._open[-1][0].where} is never closed. Add its closing bracket.")

    def _mark(self) -> _Mark:
        return _Mark(len(self.parts), self._n_states)

    def _add_operand(self, token: Token, alphabet: Alphabet) -> None:
        self._operand = self._mark()
        self._n_states += 2
        letter = self.letters.setdefault(matched_by(token, alphabet), chr(_FIRST_STAND_IN + len(self.letters)))
        self.parts.append("()" if token.kind == "empty" else letter)

    def _close(self, token: Token) -> None:
        if not self._open:
            raise InputError(f"{token.where} closes no bracket. Remove it, or open one before it.")
        _, self._operand = self._open.pop()
        self._n_states += 1
        self.parts.append(")")

    def _repeat(self, before: Token, token: Token) -> None:
        if before.kind not in ENDINGS or (before.kind == "empty" and before.text in "^$"):
            raise InputError(f"{token.where} has nothing before it to repeat.")
        if before.kind == "repeat" and token.text == "?":
            return  # A lazy repeat, such as +?, matches the same whole strings.
        if before.kind == "repeat":
            raise InputError(f"{token.where} repeats a repeat. Put the first one in brackets.")
        least, most = _bounds(token)
        size = (self._n_states - self._operand.n_states) * max(least, most or 1) + 1
        self._n_states = self._operand.n_states + size
        self._n_copied += size
        if self._n_copied > MOST_COPIED:
            raise InputError(
                f"{token.where} makes the automaton too large for the limit of {limits.TARGET_STATES.most:,} states. "
                "Use smaller counts, or fewer repeats inside repeats."
            )
        if most == 0:  # automata-lib would still allow one.
            self.parts[self._operand.n_parts :] = ["()"]
        else:
            self.parts.append(f"{{{least},{most or ''}}}")
