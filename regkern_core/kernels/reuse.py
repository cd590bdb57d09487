"""Reusing random automata, and their answers, from one fit to the next.

Draws are nested: with one seed, the first 100 of 1,000 automata are the very ones that a draw of 100 gives. Samples
are nested in the same way. So the table of answers for a small fit is the top left corner of the table for a large
one, and a sweep that starts with its largest fit never has to run an automaton again. The Gram matrix of a smaller
sample is a corner of the larger one's too.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from numbers import Integral

import numpy as np

from regkern_core.dfa.alphabet import Alphabet
from regkern_core.dfa.sampling import Automata, Sizes, random_automata
from regkern_core.kernels.bits import Bits
from regkern_core.kernels.running import acceptance
from regkern_core.samples.sample import Split
from regkern_core.samples.words import Words
from regkern_core.streams import RandomState


class FeatureMemory:
    """The latest draw of random automata, their answers on the distinct words of one split, and a Gram matrix."""

    def __init__(self) -> None:
        self._recipe: tuple[object, ...] = ()
        self._count = 0
        self._automata: Automata | None = None
        self._split: Split | None = None
        self._table: Bits | None = None
        self._gram: np.ndarray | None = None
        self._gram_rows = np.empty((0, 0), np.uint64)

    def expect(self, split: Split) -> None:
        """Get ready to be asked about the words of `split`. What is known is kept if it covers them."""
        if self._rows_of(split.train.words) is None or self._rows_of(split.test.words) is None:
            self._split = split
            self._table = None

    def draw(self, count: int, max_states: int, alphabet: Alphabet, seed: RandomState, sizes: Sizes) -> Automata:
        """What `random_automata` returns, taken from the latest draw if that was the same but larger."""
        recipe = (max_states, alphabet, seed, sizes)
        if self._automata is None or recipe != self._recipe or count > self._count:
            self._automata = random_automata(count, max_states, alphabet, seed, sizes)
            self._recipe = recipe
            self._count = count
            self._table = None
        first = self._automata[:count]
        # The caller gets copies, so that whatever it does with them leaves the memory true.
        return Automata(alphabet, first.transitions.copy(), first.accepting.copy(), first.sizes.copy())

    def answers(self, automata: Automata, words: Words) -> Bits:
        """What `acceptance` returns, cut from the known table if that has these automata and these words."""
        rows = self._rows_of(words)
        was_drawn = self._automata is not None and _same_automata(self._automata[: len(automata)], automata)
        if self._split is None or rows is None or not was_drawn:
            return acceptance(automata, words)
        if self._table is None or self._table.width < len(automata):
            distinct_words, _ = self._split.pooled
            self._table = acceptance(automata, distinct_words)
        if self._table.width == len(automata):
            return self._table[rows]
        return self._table.first_columns(len(automata))[rows]

    def gram(self, answers: Bits) -> np.ndarray:
        """What `answers.gram()` returns, cut from the last one if that began with the same rows."""
        size = len(answers)
        if self._gram is None or not np.array_equal(self._gram_rows[:size], answers.packed):
            self._gram = None  # This frees the old one before the new one is made.
            self._gram_rows = answers.packed.copy()
            self._gram = answers.gram()
        return np.ascontiguousarray(self._gram[:size, :size])

    def _rows_of(self, words: Words) -> np.ndarray | None:
        """Each word's row in the table, if the expected training words or test words start with `words`."""
        if self._split is None:
            return None
        _, rows = self._split.pooled
        if _starts_with(self._split.train.words, words):
            return rows[: len(words)]
        if _starts_with(self._split.test.words, words):
            return rows[len(self._split.train) :][: len(words)]
        return None


def _same_automata(first: Automata, second: Automata) -> bool:
    return np.array_equal(first.accepting, second.accepting) and np.array_equal(first.transitions, second.transitions)


def _starts_with(longer: Words, words: Words) -> bool:
    if longer is words:
        return True
    same_lengths = np.array_equal(longer.offsets[: len(words.offsets)], words.offsets)
    return same_lengths and np.array_equal(longer.codes[: len(words.codes)], words.codes)


_memory: ContextVar[FeatureMemory | None] = ContextVar("feature memory", default=None)


@contextmanager
def reusing(memory: FeatureMemory, split: Split) -> Iterator[None]:
    """While this thread works on `split` inside the block, the three functions below go through `memory`."""
    memory.expect(split)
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


def gram_of(answers: Bits) -> np.ndarray:
    """The result of `answers.gram()`. The caller must not change it."""
    memory = _memory.get()
    return answers.gram() if memory is None else memory.gram(answers)
