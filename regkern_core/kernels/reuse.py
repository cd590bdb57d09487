"""Reusing random automata, and their answers, from one fit to the next.

Draws are nested: with one seed, the first 100 of 1,000 automata are the very ones that a draw of 100 gives. Samples
are nested in the same way. So the table of answers for a small fit is the top left corner of the table for a large
one, and a sweep that starts with its largest fit never has to run an automaton again.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from numbers import Integral

import numpy as np

from regkern_core.dfa.alphabet import Alphabet
from regkern_core.dfa.sampling import Automata, Sizes, random_automata
from regkern_core.kernels.bits import Bits
from regkern_core.kernels.running import acceptance
from regkern_core.samples.words import Words
from regkern_core.streams import RandomState

_TABLES_KEPT = 2  # One for the training words and one for the test words.


class FeatureMemory:
    """The latest draw of random automata, and their answers on the latest lists of words."""

    def __init__(self) -> None:
        self._recipe: tuple[object, ...] = ()
        self._count = 0
        self._automata: Automata | None = None
        self._tables: deque[tuple[Words, Bits]] = deque(maxlen=_TABLES_KEPT)

    def draw(self, count: int, max_states: int, alphabet: Alphabet, seed: RandomState, sizes: Sizes) -> Automata:
        """What `random_automata` returns, taken from the latest draw if that was the same but larger."""
        recipe = (max_states, alphabet, seed, sizes)
        if self._automata is None or recipe != self._recipe or count > self._count:
            self._automata = random_automata(count, max_states, alphabet, seed, sizes)
            self._recipe = recipe
            self._count = count
            self._tables.clear()
        first = self._automata[:count]
        # The caller gets copies, so that whatever it does with them leaves the memory true.
        return Automata(alphabet, first.transitions.copy(), first.accepting.copy(), first.sizes.copy())

    def answers(self, automata: Automata, words: Words) -> Bits:
        """What `acceptance` returns, cut from a known table if one starts with these automata and these words."""
        if self._automata is None or not _same_automata(self._automata[: len(automata)], automata):
            return acceptance(automata, words)
        for known_words, table in self._tables:
            if table.width >= len(automata) and _starts_with(known_words, words):
                return _corner(table, len(words), len(automata))
        table = acceptance(automata, words)
        self._tables.append((words, table))
        return _corner(table, len(words), len(automata))


def _same_automata(first: Automata, second: Automata) -> bool:
    return np.array_equal(first.accepting, second.accepting) and np.array_equal(first.transitions, second.transitions)


def _starts_with(longer: Words, words: Words) -> bool:
    same_lengths = np.array_equal(longer.offsets[: len(words.offsets)], words.offsets)
    return same_lengths and np.array_equal(longer.codes[: len(words.codes)], words.codes)


def _corner(table: Bits, rows: int, width: int) -> Bits:
    """A copy of the first `rows` rows and `width` columns."""
    whole_words, spare_bits = divmod(width, 64)
    if spare_bits == 0:
        return Bits(table.packed[:rows, :whole_words].copy(), width)
    packed = table.packed[:rows, : whole_words + 1].copy()
    packed[:, -1] &= np.uint64(2**spare_bits - 1)
    return Bits(packed, width)


_memory: ContextVar[FeatureMemory | None] = ContextVar("feature memory", default=None)


@contextmanager
def reusing(memory: FeatureMemory) -> Iterator[None]:
    """Inside this block, and on this thread, `draw_automata` and `answers_of` go through `memory`."""
    token = _memory.set(memory)
    try:
        yield
    finally:
        _memory.reset(token)


def draw_automata(count: int, max_states: int, alphabet: Alphabet, random_state: RandomState, sizes: Sizes) -> Automata:
    """The result of `random_automata`. Only a whole number as the seed repeats a draw, so only that is reused."""
    memory = _memory.get()
    if memory is None or not isinstance(random_state, Integral):
        return random_automata(count, max_states, alphabet, random_state, sizes)
    return memory.draw(count, max_states, alphabet, random_state, sizes)


def answers_of(automata: Automata, words: Words) -> Bits:
    """The result of `acceptance`: entry (i, t) says whether automaton t accepts word i."""
    memory = _memory.get()
    return acceptance(automata, words) if memory is None else memory.answers(automata, words)
