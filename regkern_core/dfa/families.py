"""Families of target languages, each as its minimal DFA."""

from collections.abc import Iterable

from regkern_core.dfa.alphabet import DIGITS
from regkern_core.dfa.automaton import DFA
from regkern_core.errors import InputError, quoted, whole_number


def parity(positions: Iterable[int]) -> DFA:
    """Binary strings that reach all of `positions`, and have an odd number of 1s at them. Positions count from 1.

    This is the language L[I] in section 8.3 of Kontorovich and Nadler.

    >>> [parity([1, 3]).accepts(word) for word in ("100", "101", "10")]
    [True, False, False]
    """
    if not isinstance(positions, Iterable):
        raise InputError(f"The positions must be a list, such as [1, 3], not {quoted(positions)}.")
    chosen = {whole_number(position, "A position") for position in positions}
    if not chosen:
        raise InputError("A parity language needs at least one position, such as 1, 2.")
    last = max(chosen)

    def step(state: tuple[int, int], bit: int) -> tuple[int, int]:
        read, odd = state  # How many symbols have been read, and 1 if the count at the positions is odd so far.
        if read == last:
            return state
        return read + 1, odd ^ bit if read + 1 in chosen else odd

    return DFA.explore("01", (0, 0), step, lambda state: state == (last, 1), max_states=2 * last + 1).minimize()


def count_ones(modulus: int, remainder: int = 0) -> DFA:
    """Binary strings whose number of 1s leaves `remainder` when divided by `modulus`.

    >>> count_ones(3, remainder=2).accepts("0101")
    True
    """
    k = whole_number(modulus, "The modulus")
    if whole_number(remainder, "The remainder", least=0) >= k:
        raise InputError(f"Division by {k} never leaves {remainder}. Choose a remainder below {k}.")
    return DFA.explore("01", 0, lambda ones, bit: (ones + bit) % k, lambda ones: ones == remainder, max_states=k)


def divisible(divisor: int, base: int = 2) -> DFA:
    """Multiples of `divisor`, written in `base` with the most significant digit first. The empty string is 0.

    >>> divisible(3).accepts("110"), divisible(7, base=10).accepts("50")
    (True, False)
    """
    k = whole_number(divisor, "The divisor")
    if whole_number(base, "The base", least=2) > len(DIGITS):
        raise InputError(f"The base can be at most {len(DIGITS)}: the digits are 0 to 9 and a to z.")
    return DFA.explore(
        DIGITS[:base], 0, lambda rest, digit: (rest * base + digit) % k, lambda rest: rest == 0, max_states=k
    ).minimize()


# Tomita's seven benchmark languages (1982): description, transitions, accepting states.
TOMITA: dict[int, tuple[str, list[list[int]], set[int]]] = {
    1: ("only 1s", [[1, 0], [1, 1]], {0}),
    2: ("10 repeated", [[1, 2], [1, 1], [0, 1]], {0}),
    3: ("no odd run of 0s after an odd run of 1s", [[0, 1], [2, 0], [3, 4], [2, 3], [4, 4]], {0, 1, 3}),
    4: ("no 000", [[1, 0], [2, 0], [3, 0], [3, 3]], {0, 1, 2}),
    5: ("even numbers of 0s and of 1s", [[1, 2], [0, 3], [3, 0], [2, 1]], {0}),
    6: ("0s minus 1s is a multiple of 3", [[1, 2], [2, 0], [0, 1]], {0}),
    7: ("0s, then 1s, then 0s, then 1s", [[0, 1], [2, 1], [2, 3], [4, 3], [4, 4]], {0, 1, 2, 3}),
}


def tomita(number: int) -> DFA:
    """One of Tomita's seven benchmark languages over 0 and 1, by its `number`.

    1: only 1s. 2: 10 repeated. 3: no odd run of 0s after an odd run of 1s. 4: no 000. 5: even numbers of 0s and
    of 1s. 6: the 0s minus the 1s is a multiple of 3. 7: 0s, then 1s, then 0s, then 1s.

    >>> tomita(4).accepts("10001")
    False
    """
    if number not in list(TOMITA):
        raise InputError(f"The Tomita languages are numbered 1 to 7, so there is no {quoted(number)}.")
    _, transitions, accepting = TOMITA[number]
    return DFA("01", transitions, [state in accepting for state in range(len(transitions))]).minimize()
