"""The kernel of two words, exactly: the share of all automata that accept both. No automata are listed.

Accepting states are fair coins, so over the DFAs of exactly n states

    K(x, y) = (1 + P[x and y end in the same state]) / 4.

To find that probability, walk x and then y, and branch only on a transition that has not been chosen yet.
"""

import math
from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from regkern_core import limits
from regkern_core.dfa.alphabet import Word, as_alphabet
from regkern_core.dfa.sampling import class_size, size_shares
from regkern_core.errors import InputError, whole_number
from regkern_core.jit import jit
from regkern_core.samples.words import encode

_NEGLIGIBLE_SHARE = 1e-20  # A size of automaton that is this rare cannot change a float.


class ExactKernel:
    """The kernel of two words for every size up to `max_states`, from one search of at most `max_steps` steps."""

    def __init__(
        self,
        x: Word,
        y: Word,
        max_states: int,
        alphabet: Iterable[str] = "01",
        max_steps: int = limits.EXACT_KERNEL_STEPS.most,
    ) -> None:
        self.max_states = whole_number(max_states, "The number of states")
        words = encode([x, y], alphabet)
        self.equal = words[0] == words[1]
        self._n_symbols = len(words.alphabet)
        if self.equal:
            words = encode([x[:0], y[:0]], words.alphabet)  # Equal words always end together, as two empty ones do.
        most_seen = min(self.max_states, len(words.codes) + 1)
        split = int(words.lengths[0])
        self._meetings, steps = _count_meetings(words.codes, split, self._n_symbols, most_seen, max_steps)
        if steps > max_steps:
            raise InputError(
                f"The exact kernel of strings of {len(x):,} and {len(y):,} symbols with {max_states:,} states takes "
                f"more than {max_steps:,} steps, which is the limit. Shorten the strings, or use fewer states."
            )

    def exactly(self, n: int) -> Fraction:
        """The share of the DFAs of exactly `n` states that accept both words."""
        # A branch has chance 1/n for each choice, and stands for every way to name its states after the first.
        meet = sum(
            Fraction(int(self._meetings[states, choices]) * math.perm(n - 1, states - 1), n**choices)
            for states, choices in np.argwhere(self._meetings).tolist()
        )
        return (1 + Fraction(meet)) / 4

    def at_most(self) -> float:
        """The share of the DFAs of at most `max_states` states that accept both words: the paper's equation (16)."""
        shares = size_shares(self.max_states, self._n_symbols).tolist()
        return sum(share * float(self.exactly(n)) for n, share in enumerate(shares, 1) if share > _NEGLIGIBLE_SHARE)


def exact_kernel(x: Word, y: Word, n_states: int, alphabet: Iterable[str] = "01", *, at_most: bool = False) -> float:
    """The share of all DFAs over `alphabet` that accept both of the words `x` and `y`.

    The DFAs have exactly `n_states` states or, with `at_most`, any number up to that.
    The cost grows faster than exponentially with the words' length; past a budget it raises `InputError`.

    >>> exact_kernel("01", "10", 2) == 13 / 32
    True
    """
    kernel = ExactKernel(x, y, n_states, alphabet)
    return kernel.at_most() if at_most else float(kernel.exactly(kernel.max_states))


def universal_kernel(x: Word, y: Word, alphabet: Iterable[str] = "01") -> int:
    """How many DFAs over `alphabet` accept both `x` and `y`, and 1 more if the two words are equal.

    Only DFAs with no more states than the shorter word has symbols count. Under this kernel, K_REG in section 7 of
    Kontorovich and Nadler, a hyperplane can describe every regular language.

    >>> universal_kernel("01", "10")
    27
    """
    symbols = as_alphabet(alphabet)
    largest = min(len(x), len(y))
    kernel = ExactKernel(x, y, max(largest, 1), symbols)
    accepting_both = sum(int(kernel.exactly(n) * class_size(n, len(symbols))) for n in range(1, largest + 1))
    return accepting_both + int(kernel.equal)


@jit
def _count_meetings(
    codes: np.ndarray, split: int, n_symbols: int, max_states: int, max_steps: int
) -> tuple[np.ndarray, int]:
    """Count the branches in which `codes[:split]` and `codes[split:]` end together, by states seen and choices made.

    States are named in order of appearance, so a choice is between those seen and one fresh state. The number of steps
    taken is returned too: if it is over `max_steps`, the counts are not complete.
    """
    most_choices = min(len(codes), max_states * n_symbols)
    meetings = np.zeros((max_states + 1, most_choices + 1), np.int64)
    leads_to = np.full(max_states * n_symbols, -1, np.int64)  # For each arrow; −1 until it has been chosen.
    # For each choice of this branch: where in the words it was made, for which arrow, and the states seen by then.
    choice_place = np.empty(most_choices + 1, np.int64)
    choice_arrow = np.empty(most_choices + 1, np.int64)
    choice_seen = np.empty(most_choices + 1, np.int64)
    choices = 0
    seen = 1
    place = 0
    state = 0
    first_end = 0
    steps = 0
    while steps <= max_steps:
        # Walk to the end of both words. An arrow that has not been chosen takes its first option, state 0.
        while True:
            if place == split:
                first_end = state
                state = 0
            if place == len(codes):
                break
            arrow = state * n_symbols + codes[place]
            if leads_to[arrow] < 0:
                choice_place[choices] = place
                choice_arrow[choices] = arrow
                choice_seen[choices] = seen
                choices += 1
                leads_to[arrow] = 0
            state = leads_to[arrow]
            place += 1
            steps += 1
        if state == first_end:
            meetings[seen, choices] += 1

        # Undo the choices that are at their last option, which is the fresh state if there is room for one.
        while choices > 0 and leads_to[choice_arrow[choices - 1]] == min(choice_seen[choices - 1], max_states - 1):
            choices -= 1
            leads_to[choice_arrow[choices]] = -1
        if choices == 0:
            break
        # Take the next option of the latest choice, and walk on from there.
        latest = choices - 1
        leads_to[choice_arrow[latest]] += 1
        state = leads_to[choice_arrow[latest]]
        place = choice_place[latest] + 1
        seen = max(choice_seen[latest], state + 1)
        steps += 1
    return meetings, steps
