"""L*'s membership queries: each is asked once, and there is a budget for them."""

import math
from itertools import chain

import numpy as np

from regkern_core import limits
from regkern_core.progress import checkpoint
from regkern_core.recovery.table import Codes
from regkern_core.recovery.teachers import Teacher
from regkern_core.samples.words import Words


class OutOfBudget(Exception):
    """Going on would pass a budget, which the message names."""


class Queries:
    """Asks the teacher whether words are in the language, many at a time, and remembers the `answers`."""

    def __init__(self, teacher: Teacher) -> None:
        self.teacher = teacher
        self.answers: dict[Codes, bool] = {}
        self.budget = math.inf  # How many different words may be asked about.
        self._symbols_asked = 0

    def check_budget(self, n_words: int, n_symbols: int) -> None:
        """Raise `OutOfBudget` unless there is room for so many more words, with so many symbols in all."""
        if len(self.answers) + n_words > self.budget:
            raise OutOfBudget(f"{self.budget:,} membership queries")
        most_symbols = limits.QUERY_LENGTH.most * self.budget
        if self._symbols_asked + n_symbols > most_symbols:
            raise OutOfBudget(f"{most_symbols:,} symbols in all its queries")

    def ask(self, words: list[Codes]) -> list[bool]:
        """Whether each word is in the language."""
        checkpoint()
        new = [word for word in dict.fromkeys(words) if word not in self.answers]
        if new:
            lengths = np.array([len(word) for word in new])
            self.check_budget(len(new), lengths.sum())
            self._symbols_asked += lengths.sum()
            codes = np.fromiter(chain.from_iterable(new), np.int32)
            answers = self.teacher.members(Words.from_lengths(self.teacher.alphabet, codes, lengths))
            self.answers.update(zip(new, answers.tolist(), strict=True))
        return [self.answers[word] for word in words]
