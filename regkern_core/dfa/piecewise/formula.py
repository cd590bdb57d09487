"""Languages written as formulas about subsequences, such as "abc and not ba"."""

import re
from collections.abc import Iterable

import numpy as np

from regkern_core.dfa.alphabet import EMPTY, Word, as_alphabet, unknown_symbol
from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.language import product
from regkern_core.errors import InputError, quoted
from regkern_core.progress import checkpoint

_OPERATORS = {"and": "&", "∧": "&", "&&": "&", "or": "|", "∨": "|", "||": "|", "not": "!", "¬": "!", "~": "!"}
_MOST_TOKENS = 100  # This keeps the parser's recursion far from Python's limit.


def shuffle_ideal(word: Word, alphabet: Iterable[str]) -> DFA:
    """The DFA of the words over `alphabet` that contain `word` as a subsequence: in order, but perhaps with gaps.

    >>> language = shuffle_ideal("ab", "abc")
    >>> language.accepts("accb"), language.accepts("ba")
    (True, False)
    """
    symbols = as_alphabet(alphabet)
    # State q has matched q symbols of the word. It waits for the next one, and loops on every other.
    states = np.arange(len(word) + 1)
    table = np.repeat(states[:, None], len(symbols), axis=1)
    for matched, symbol in enumerate(word):
        if symbol not in symbols:
            raise unknown_symbol(symbol, symbols)
        table[matched, symbols.index(symbol)] = matched + 1
    return DFA(symbols, table, states == len(word))


def from_formula(text: str, alphabet: Iterable[str] = ()) -> DFA:
    """The DFA of the formula `text`, over the formula's own symbols and those of `alphabet`.

    In a formula, a word stands for "contains it as a subsequence". `not` binds tightest, then `and`, then `or`.

    >>> language = from_formula("abc and not (ba or cc)")
    >>> language.accepts("aabbc"), language.accepts("abac")
    (True, False)
    """
    without_dots = re.sub(r"…|\.\.\.?", "", text)  # a…b…c is another way to write abc.
    typed = re.findall(r"\w+|&&|\|\||\S", without_dots)
    if len(typed) > _MOST_TOKENS:
        raise InputError(f"The formula has {len(typed):,} parts, and the limit is {_MOST_TOKENS}. Shorten it.")
    parser = _Parser(typed, alphabet)
    language = parser.either()
    if parser.next_token():
        raise parser.expected('"and" or "or"')
    return language


class _Parser:
    """It reads a formula from left to right. Each of `either`, `both` and `atom` reads one part, and gives its DFA."""

    def __init__(self, typed: list[str], alphabet: Iterable[str]) -> None:
        self.typed = typed
        self.tokens = [_OPERATORS.get(token.lower(), token) for token in typed]
        self.place = 0
        letters = "".join(token for token in self.tokens if token.isalnum())
        self.symbols = sorted({*alphabet, *letters} - {EMPTY})

    def next_token(self) -> str:
        """The first token that has not been read, or "" at the end."""
        return self.tokens[self.place] if self.place < len(self.tokens) else ""

    def take(self, token: str) -> bool:
        """Read `token` if it comes next, and say whether it did."""
        if self.next_token() != token:
            return False
        self.place += 1
        return True

    def expected(self, what: str) -> InputError:
        where = f"where it has {quoted(self.typed[self.place])}" if self.next_token() else "at its end"
        return InputError(f"The formula needs {what} {where}. An example: abc and not (ba or cc)")

    def either(self) -> DFA:
        language = self.both()
        while self.take("|"):
            language = product([language, self.both()], any)
        return language

    def both(self) -> DFA:
        language = self.atom()
        while self.take("&"):
            language = product([language, self.atom()], all)
        return language

    def atom(self) -> DFA:
        checkpoint()
        if self.take("!"):
            inner = self.atom()
            return DFA(self.symbols, inner.transitions, ~inner.accepting)
        if self.take("("):
            inner = self.either()
            if not self.take(")"):
                raise self.expected("a closing bracket")
            return inner
        word = self.next_token()
        if not word.isalnum():
            raise self.expected("a word of letters or digits")
        self.place += 1
        return shuffle_ideal(word.replace(EMPTY, ""), self.symbols)
