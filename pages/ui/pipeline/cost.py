"""What a fit will cost, estimated from sizes alone. A step is about a nanosecond, and estimates lean high."""

from typing import NamedTuple

from regkern_core import limits
from regkern_core.errors import InputError
from regkern_core.samples.sample import Split


class Cost(NamedTuple):
    steps: float
    memory: float = 0  # Bytes, at the peak.
    per_word: float = 0  # Steps to classify one more word like the training words.

    def plus(self, other: "Cost") -> "Cost":
        return Cost(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def check(self, advice: str) -> None:
        """Refuse a cost past the limits. `advice` is a sentence that says what to change."""
        for amount, limit, what in (self.steps, limits.WORK, "work"), (self.memory, limits.MEMORY, "memory"):
            if amount > limit.most:
                raise InputError(
                    f"This would take about {amount / limit.most:,.2f} times the limit on {what} for one run "
                    f"({limit.most:,} {limit.unit}). {advice}"
                )


def features_cost(split: Split, count: int, n: int) -> Cost:
    """Drawing `count` automata of `n` states, running them on both samples, and pooling them."""
    k, words = len(split.train.words.alphabet), len(split.train) + len(split.test)
    symbols = len(split.train.words.codes) + len(split.test.words.codes)
    running = count * (symbols * min(0.6, 0.08 * k) + 2 * words)
    return Cost(2 * running + 100 * count * n * k, count * (n * k + words / 4), running / words + n * k * count / 50)


def solver_cost(points: int, dimensions: float) -> Cost:
    """The Gram matrix and the hyperplane. The exact method may be needed unless dimensions are plentiful."""
    rank, working = min(points, dimensions), min(points, 2.5 * dimensions)
    exact = 0.12 * working * rank**2 if dimensions < 2 * points else 0
    stored = (points + working) * dimensions + working**2 if 2 * dimensions < points else points**2
    return Cost(working**2 * dimensions / 400 + 150 * points * rank + exact, 4 * stored + 8 * working * rank)


def regression_cost(m: int, count: int) -> Cost:
    """The solve cannot be interrupted, so it is charged ten times over."""
    rank = min(m, count)
    return Cost(2.5 * rank**3 + m * count * rank / 50, 24 * rank**2 + 4 * m * count * (count < m))


def subsequence_cost(split: Split, cap: int | None) -> Cost:
    words, layers, points = split.train.words, cap or 1, split.n_distinct
    distinct = (len(words.codes) / len(words) + 4) * points  # Symbols, with each word's overhead.
    cells = distinct * (distinct / 2 + len(words.codes) + len(split.test.words.codes) + 4 * len(split.test))
    longest = max(words.lengths.max(), split.test.words.lengths.max())
    tables = 256 * len(words.alphabet) * layers * longest + 12 * len(words.codes) * len(words.alphabet)
    kernel = Cost(layers * cells, tables + 4 * points**2, layers * distinct**2 / points)
    return kernel.plus(solver_cost(points, 2 * points))
