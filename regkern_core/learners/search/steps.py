"""How the search counts its work.

It never looks at the clock, so that its result does not depend on how busy the machine is. A *step* is about
as long as one look-up in a transition table. Wherever the code adds a number to a count of steps, that number
says how long the lines beside it take in such look-ups. These numbers
share out the time, and say nothing about languages.
"""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Search = Generator[int, None, None]  # Offers what it finds to the pool, and yields the steps that it has just taken.

STEPS_PER_EFFORT = 4.5e9  # About 3 s.
SLICE = 4_000_000  # A search lets the next one have its turn after about so many steps.


def counted(work: Generator[int, None, T]) -> Generator[int, None, tuple[T, int]]:
    """Pass on the steps that `work` yields, and return its result with their sum."""
    total = 0
    while True:
        try:
            steps = next(work)
        except StopIteration as stop:
            return stop.value, total
        total += steps
        yield steps
