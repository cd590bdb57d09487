"""Every limit on size and cost.

The app enforces them, so that one visitor cannot take the server from the others. The library is
limited by memory only, except where a short input could ask for a huge result: docs/limits.md lists those cases.
"""

from typing import NamedTuple

from regkern_core.errors import InputError


class Limit(NamedTuple):
    """The `most` that is allowed of something, and the `unit` in which a refusal counts it."""

    most: int
    unit: str

    def check(self, amount: float, advice: str) -> None:
        """Refuse an `amount` past the limit. `advice` is a sentence that says what to change."""
        if amount > self.most:
            raise InputError(f"That is {amount:,.0f} {self.unit}, and the limit is {self.most:,}. {advice}")


STRINGS = Limit(20_000, "strings")
STRING_LENGTH = Limit(10_000, "symbols in one string")
SAMPLE_SYMBOLS = Limit(10_000_000, "symbols in one sample")
ALPHABET = Limit(128, "different symbols")
TARGET_STATES = Limit(5_000, "states")
FEATURES = Limit(50_000, "feature automata")
FEATURE_STATES = Limit(64, "states in a feature automaton")
# These two allow any target: an arrow for each state and symbol, and a label of a few characters for each.
ARROWS = Limit(650_000, "arrows")
LABEL_TEXT = Limit(3_000_000, "characters in different labels")
SPELT_STEPS = Limit(100_000, "characters in labels that are read a character at a time")
REGEX_LENGTH = Limit(2_000, "characters in a regular expression")

# A file of tiny pieces is slow for its size, so those are counted as well as its bytes.
FILE_BYTES = Limit(10 * 2**20, "bytes")
FILE_PIECES = Limit(450_000, "lines or escapes in one file")
# The file of an automaton may be larger than a sample's, since the largest target that we save must open again.
AUTOMATON_BYTES = Limit(64 * 2**20, "bytes")
AUTOMATON_PIECES = Limit(3_000_000, "tags, names or escapes in one file")

# L* stops at these and returns its last hypothesis.
RECOVERED_STATES = Limit(200, "states")
QUERIES = Limit(100_000, "membership queries")
QUERY_LENGTH = Limit(100, "symbols in the average query")

EXACT_KERNEL_STEPS = Limit(50_000_000, "steps")

# One training run, as estimated before it starts. A step is about a nanosecond.
WORK = Limit(25_000_000_000, "steps")
MEMORY = Limit(640_000_000, "bytes")
