"""Lists of words in the form that compiled loops read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, overload

import numpy as np

from regkern_core.dfa.alphabet import Alphabet, Word, as_alphabet, is_compact, short_word, spell, unknown_symbol
from regkern_core.dfa.automaton import DFA, not_a_word
from regkern_core.errors import InputError, counted, quoted
from regkern_core.jit import jit

SHOWN = 5  # So many words are printed of a long list.


@dataclass(frozen=True, eq=False, repr=False)
class Words(Sequence[Word]):
    """A sequence of words. The symbol indices of word i are `codes[offsets[i]:offsets[i + 1]]`."""

    alphabet: Alphabet
    codes: np.ndarray  # int32
    offsets: np.ndarray  # int64, starting at 0

    @classmethod
    def from_lengths(cls, alphabet: Alphabet, codes: np.ndarray, lengths: np.ndarray) -> Words:
        """The words that `codes` is cut into by `lengths`."""
        offsets = np.zeros(len(lengths) + 1, np.int64)
        np.cumsum(lengths, out=offsets[1:])
        return cls(alphabet, np.ascontiguousarray(codes, np.int32), offsets)

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    def keys(self) -> list[bytes]:
        """One hashable value per word, equal for equal words over one alphabet."""
        data = self.codes.tobytes()
        return [data[start:stop] for start, stop in pairwise((self.codes.itemsize * self.offsets).tolist())]

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __iter__(self) -> Iterator[Word]:
        symbols = spell(self.codes.tolist(), self.alphabet)
        return (symbols[start:stop] for start, stop in pairwise(self.offsets.tolist()))

    def preview(self) -> str:
        """The first few words, on one line."""
        shown = [short_word(word, 20) for word in self[:SHOWN]]
        return ", ".join([*shown, "…"] if len(self) > SHOWN else shown) or "none"

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'word')}: {self.preview()}>"

    @overload
    def __getitem__(self, index: int) -> Word: ...
    @overload
    def __getitem__(self, index: slice | np.ndarray) -> Words: ...
    def __getitem__(self, index: int | slice | np.ndarray) -> Word | Words:
        starts = self.offsets[:-1][index]
        lengths = self.offsets[1:][index] - starts
        if np.ndim(starts) == 0:
            return spell(self.codes[starts : starts + lengths].tolist(), self.alphabet)
        # How far each chosen symbol moves when the gaps between the chosen words are closed.
        shifts = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
        return Words.from_lengths(self.alphabet, self.codes[shifts + np.arange(len(shifts))], lengths)


def encode(words: Iterable[Word], alphabet: Iterable[str] | None = None) -> Words:
    """Encode `words` over `alphabet`, or over their own symbols, sorted. Encoded words keep their alphabet."""
    symbols = None if alphabet is None else as_alphabet(alphabet)
    if isinstance(words, Words) and symbols in (None, words.alphabet):
        return words
    if getattr(words, "shape", ())[1:] == (1,):
        words = _read_column(words, symbols)
    if isinstance(words, str | bytes) or not isinstance(words, Iterable) or hasattr(words, "columns"):
        raise InputError('Pass a list of words, such as ["01", "110"], even for one word; of a table, one column.')
    listed = list(words)
    try:
        text = "".join(listed)  # type: ignore[arg-type]
    except TypeError:
        symbols, codes = _encode_sequences(listed, symbols)
    else:
        symbols, codes = _encode_text(text, symbols)
    return Words.from_lengths(symbols, codes, np.fromiter(map(len, listed), np.int64, len(listed)))


def encode_for_training(words: Iterable[Word], alphabet: Iterable[str] | None = None) -> Words:
    """`encode`, but refusing a list such as [["01"], ["110"]], which would be read as words of one symbol each."""
    if alphabet is None and isinstance(words, list | tuple) and all(map(_is_one_text, words)):
        longest = max((word[0] for word in words), key=len, default="")
        if len(longest) > 1:
            raise InputError(
                f"Every word here is a list of just one symbol, such as {quoted(longest)}. "
                "If those are whole words, pass them in a flat list. If they are symbols, list them in `alphabet=`."
            )
    return encode(words, alphabet)


def _is_one_text(word: object) -> bool:
    return isinstance(word, list | tuple | np.ndarray) and len(word) == 1 and isinstance(word[0], str)


def _read_column(table: Any, alphabet: Alphabet | None) -> list[Word]:
    """An array or table of one column, scikit-learn's usual shape, has a word in each cell."""
    cells = np.ravel(table).tolist()
    if alphabet is not None and all(isinstance(cell, str) and cell in alphabet for cell in cells):
        return [(cell,) for cell in cells]  # Each is a word of one symbol, however many characters that has.
    return cells


def _encode_text(text: str, alphabet: Alphabet | None) -> tuple[Alphabet, np.ndarray]:
    """Encode words of one character to a symbol, all at once, through a table from code points to symbol indices."""
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)
    if alphabet is None:
        alphabet = tuple(map(chr, np.flatnonzero(np.bincount(points))))
    table = np.full(points.max(initial=0) + 1, -1, np.int32)
    for code, symbol in enumerate(alphabet):
        if is_compact((symbol,)) and ord(symbol) < len(table):
            table[ord(symbol)] = code
    codes = table.take(points)
    if codes.min(initial=0) < 0:
        raise unknown_symbol(text[codes.argmin()], alphabet)
    return alphabet, codes


def _encode_sequences(words: list[Word], alphabet: Alphabet | None) -> tuple[Alphabet, np.ndarray]:
    for word in words:
        if not isinstance(word, Sequence | np.ndarray):
            raise not_a_word(word)
    flat = list(chain.from_iterable(words))
    try:
        used = as_alphabet(dict.fromkeys(flat))
    except TypeError:
        raise InputError('A symbol must be text, such as "0", but one of these words holds a list.') from None
    alphabet = tuple(sorted(used)) if alphabet is None else alphabet
    index = {symbol: code for code, symbol in enumerate(alphabet)}
    for symbol in used:
        if symbol not in index:
            raise unknown_symbol(symbol, alphabet)
    return alphabet, np.fromiter(map(index.__getitem__, flat), np.int32, len(flat))


@jit
def _end_states(transitions: np.ndarray, codes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    ends = np.empty(len(offsets) - 1, np.int32)
    for i in range(len(ends)):
        state = 0
        for code in codes[offsets[i] : offsets[i + 1]]:
            state = transitions[state, code]
        ends[i] = state
    return ends


def end_states(dfa: DFA, words: Iterable[Word]) -> np.ndarray:
    """The state in which each word ends."""
    encoded = encode(words, dfa.alphabet)
    return _end_states(dfa.transitions, encoded.codes, encoded.offsets)


def accepted(dfa: DFA, words: Iterable[Word]) -> np.ndarray:
    """Whether `dfa` accepts each word."""
    return dfa.accepting[end_states(dfa, words)]
