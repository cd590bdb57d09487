"""What work will cost, estimated from sizes alone. A step is about a nanosecond, and estimates lean high.

The shape of each formula follows the algorithm. Its factors are measured times and sizes, rounded up.
"""

from typing import NamedTuple

from regkern_core import DFA, limits
from regkern_core.errors import InputError
from regkern_core.samples.sample import Split


class Cost(NamedTuple):
    """What a step of the pipeline will take."""

    steps: float
    memory: float = 0  # Bytes, at the peak.
    per_word: float = 0  # Steps to classify one more word like the training words.

    def plus(self, other: "Cost") -> "Cost":
        """The cost of both, with the memory of both held at once."""
        return Cost(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def check(self, advice: str) -> None:
        """Refuse a cost past the limits. `advice` is a sentence that says what to change."""
        for amount, limit, what in (self.steps, limits.WORK, "work"), (self.memory, limits.MEMORY, "memory"):
            if amount > limit.most:
                raise InputError(
                    f"This would take about {amount / limit.most:,.2f} times the limit on {what} for one run "
                    f"({limit.most:,} {limit.unit}). {advice}"
                )


def target_cost(states: int, symbols: int) -> Cost:
    """Building an automaton of this size, and minimising it."""
    return Cost(steps=300 * states * symbols, memory=40 * states * symbols)


def sample_cost(words: int, symbols: float) -> Cost:
    """Drawing or encoding so many `words`, of so many `symbols` in all, and finding the distinct ones."""
    return Cost(steps=50 * symbols + 2000 * words, memory=17 * symbols + 200 * words)


def balancing_cost(target: DFA, longest: int) -> Cost:
    """The table that steers strings of up to `longest` symbols into a class: a cell for each length and state."""
    cells = longest * target.n_states
    return Cost(steps=40 * cells * len(target.alphabet), memory=16 * (cells + target.transitions.size))


def features_cost(split: Split, count: int, n: int) -> Cost:
    """Drawing `count` automata of `n` states, running them on both samples, and pooling them."""
    k = len(split.train.words.alphabet)
    words = len(split.train) + len(split.test)
    symbols = len(split.train.words.codes) + len(split.test.words.codes)
    steps_per_symbol = min(0.6, 0.08 * k)  # Over a small alphabet, several symbols are read at once.
    running = count * (symbols * steps_per_symbol + 2 * words)
    arrows = count * n * k
    return Cost(
        steps=2 * running + 100 * arrows, memory=arrows + count * words / 4, per_word=running / words + arrows / 50
    )


def solver_cost(points: int, dimensions: float) -> Cost:
    """The Gram matrix and the hyperplane. The exact method may be needed unless dimensions are plentiful."""
    rank = min(points, dimensions)
    working = min(points, 2.5 * dimensions)  # The points that the solver looks at together.
    gram = working**2 * dimensions / 400
    descent = 150 * points * rank
    exact = 0.12 * working * rank**2 if dimensions < 2 * points else 0
    stored = (points + working) * dimensions + working**2 if 2 * dimensions < points else points**2
    return Cost(steps=gram + descent + exact, memory=4 * stored + 8 * working * rank)


def regression_cost(m: int, count: int) -> Cost:
    """Least squares, through the eigenvectors of a square matrix whose side is the smaller of `m` and `count`."""
    side = min(m, count)
    unpacked_features = 4 * m * count if count < m else 0
    return Cost(steps=0.3 * side**3 + m * count * side / 50, memory=44 * side**2 + unpacked_features)


def subsequence_cost(split: Split, cap: int | None) -> Cost:
    """The subsequence kernel between all training words and from those to the test words, and the hyperplane."""
    words = split.train.words
    layers = cap or 1  # With a cap, each length of subsequence is counted separately.
    points = split.n_distinct
    distinct = (len(words.codes) / len(words) + 4) * points  # Symbols, with each word's overhead.
    cells = distinct * (distinct / 2 + len(words.codes) + len(split.test.words.codes) + 4 * len(split.test))
    longest = max(words.lengths.max(), split.test.words.lengths.max())
    tables = 256 * len(words.alphabet) * layers * longest + 12 * len(words.codes) * len(words.alphabet)
    kernel = Cost(steps=layers * cells, memory=tables + 4 * points**2, per_word=layers * distinct**2 / points)
    return kernel.plus(solver_cost(points, 2 * points))
