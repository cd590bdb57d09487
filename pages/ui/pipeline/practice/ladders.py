"""The built-in exercises, from easy to hard.

Links name an exercise by its number, so its automaton never changes and new ones go at the end.
The two games share no language, or solving one would give the other away.
"""

from typing import NamedTuple

from regkern_core import DFA


class Rung(NamedTuple):
    level: str
    answer: str  # The language in words.
    hint: str
    dfa: DFA


def _dfa(alphabet: str, transitions: list[list[int]], accepting: set[int]) -> DFA:
    return DFA(alphabet, transitions, [state in accepting for state in range(len(transitions))]).minimize()


_TO_GUESS = (
    Rung(
        "easy",
        "the strings that end in 1",
        "Change one symbol of a string at a time. Which one matters?",
        _dfa("01", [[0, 1], [0, 1]], accepting={1}),
    ),
    Rung(
        "easy",
        "the strings with an even number of a’s",
        "Try ε, a, aa and aaa. Then put some b’s in.",
        _dfa("ab", [[1, 0], [0, 1]], accepting={0}),
    ),
    Rung(
        "easy",
        "the strings that contain 00",
        "Once a string is in, can more symbols get it out again?",
        _dfa("01", [[1, 0], [2, 0], [2, 2]], accepting={2}),
    ),
    Rung(
        "medium",
        "the strings that end in ab",
        "Find the shortest string that is in. Add symbols before it, and then after it.",
        _dfa("ab", [[1, 0], [1, 2], [1, 0]], accepting={2}),
    ),
    Rung(
        "medium",
        "the strings with exactly two 1s",
        "One of the two symbols makes no difference.",
        _dfa("01", [[0, 1], [1, 2], [2, 3], [3, 3]], accepting={2}),
    ),
    Rung(
        "medium",
        "the strings whose letters are in alphabetical order",
        "Ask about strings of two symbols, both ways round.",
        _dfa("abc", [[0, 1, 2], [3, 1, 2], [3, 3, 2], [3, 3, 3]], accepting={0, 1, 2}),
    ),
    Rung(
        "medium",
        "the strings with an even number of a’s and an odd number of b’s",
        "The order of the symbols makes no difference. Two things must be remembered at once.",
        _dfa("ab", [[1, 2], [0, 3], [3, 0], [2, 1]], accepting={2}),
    ),
    Rung(
        "hard",
        "the strings that begin and end with the same symbol",
        "The middle of a string makes no difference.",
        _dfa("ab", [[1, 2], [1, 3], [4, 2], [1, 3], [4, 2]], accepting={1, 2}),
    ),
    Rung(
        "hard",
        "the multiples of 5, written in binary",
        "Read each string as a number.",
        _dfa("01", [[0, 1], [2, 3], [4, 0], [1, 2], [3, 4]], accepting={0}),
    ),
    Rung(
        "hard",
        "the strings whose third symbol from the end is 1",
        "One place in the string decides. An automaton cannot know when the end is coming.",
        _dfa("01", [[0, 1], [2, 3], [4, 5], [6, 7], [0, 1], [2, 3], [4, 5], [6, 7]], accepting={4, 5, 6, 7}),
    ),
)

_TO_BEAT = (
    Rung(
        "easy",
        "the strings that begin with a",
        "Look at one end of the strings.",
        _dfa("ab", [[1, 2], [1, 1], [2, 2]], accepting={1}),
    ),
    Rung(
        "easy",
        "the strings with an odd number of 1s",
        "Count something.",
        _dfa("01", [[0, 1], [1, 0]], accepting={1}),
    ),
    Rung(
        "easy",
        "the strings without bb",
        "The strings that are out have something in common.",
        _dfa("ab", [[0, 1], [0, 2], [2, 2]], accepting={0, 1}),
    ),
    Rung(
        "medium",
        "the strings whose length is a multiple of 3",
        "It does not matter which symbols a string has.",
        _dfa("01", [[1, 1], [2, 2], [0, 0]], accepting={0}),
    ),
    Rung(
        "medium",
        "the strings that contain aba",
        "The shortest string that is in turns up again and again.",
        _dfa("ab", [[1, 0], [1, 2], [3, 0], [3, 3]], accepting={3}),
    ),
    Rung(
        "medium",
        "the strings that end in 1 and have an even number of 0s",
        "There are two conditions. One is about the end, and the other about a count.",
        _dfa("01", [[1, 2], [0, 1], [1, 2]], accepting={2}),
    ),
    Rung(
        "hard",
        "the strings with a 1 in the first, third, fifth and every other odd place",
        "Write the strings that are in one under another, and look down the columns.",
        _dfa("01", [[1, 2], [1, 1], [0, 0]], accepting={0, 2}),
    ),
    Rung(
        "hard",
        "the strings in which the numbers of a’s and of b’s differ by a multiple of 3",
        "Let a be a step forward, and b a step back.",
        _dfa("ab", [[1, 2], [2, 0], [0, 1]], accepting={0}),
    ),
)

# For each game, its exercises by the names that links give them.
LADDERS = {
    "guess": {str(number): rung for number, rung in enumerate(_TO_GUESS, start=1)},
    "beat": {str(number): rung for number, rung in enumerate(_TO_BEAT, start=1)},
}
