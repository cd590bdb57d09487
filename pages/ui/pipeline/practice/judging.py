"""Judging guesses, and what the two machines make of the same exercise."""

from typing import NamedTuple

from pages.ui.pipeline.cache import remember
from pages.ui.pipeline.cost import Cost
from pages.ui.pipeline.practice.strings import Labelled, strings_for
from pages.ui.pipeline.practice.work import Attempt
from regkern_core import DFA, RandomDFAClassifier, shortest_difference
from regkern_core.dfa.alphabet import Word
from regkern_core.recovery.lstar import lstar
from regkern_core.recovery.teachers import TargetTeacher

# The kernel classifier as the Learn page first shows it.
MACHINE_AUTOMATA = 1000
MACHINE_STATES = 10

_LSTAR_QUESTIONS = 20_000  # Far more than a person will ask, and soon counted.
_A_MACHINES_TURN = Cost(steps=1e9, memory=30e6)  # At most, for the largest exercise.


class Effort(NamedTuple):
    """What it took to find a language."""

    questions: int
    guesses: int
    finished: bool = True


def is_solved(attempt: Attempt, target: DFA) -> bool:
    return target in attempt.checked  # Minimal automata are equal exactly when their languages are.


def counterexamples(attempt: Attempt, target: DFA) -> list[Word]:
    """The shortest string that each wrong guess got wrong."""
    differences = (shortest_difference(guess, target) for guess in attempt.checked)
    return [word for word in differences if word is not None]


def known_strings(attempt: Attempt, target: DFA) -> Labelled:
    """All that the student has been told in Guess the language."""
    return {word: target.accepts(word) for word in [*attempt.asked, *counterexamples(attempt, target)]}


def mistakes(guess: DFA, strings: Labelled) -> list[Word]:
    return [word for word, is_in in strings.items() if guess.accepts(word) != is_in]


def count_right(guess: DFA, strings: Labelled) -> int:
    return len(strings) - len(mistakes(guess, strings))


def students_effort(attempt: Attempt, target: DFA) -> Effort:
    """For an attempt that is solved."""
    return Effort(len(attempt.asked), attempt.checked.index(target) + 1)


def lstars_effort(target: DFA) -> Effort:
    """L* has the same teacher as the student: one that gives the shortest counterexample."""

    def run() -> Effort:
        recovery = lstar(TargetTeacher(target), max_queries=_LSTAR_QUESTIONS)
        return Effort(recovery.steps[-1].queries, len(recovery.hypotheses), recovery.converged)

    return remember((lstars_effort, target), run, _A_MACHINES_TURN)


class Score(NamedTuple):
    """How many strings were labelled rightly."""

    shown: int
    unseen: int


def students_score(guess: DFA, target: DFA) -> Score:
    strings = strings_for(target)
    return Score(count_right(guess, strings.shown), count_right(guess, strings.unseen))


def machines_score(target: DFA) -> Score:
    """The kernel classifier learns from the strings that the student is shown, and from nothing else."""
    strings = strings_for(target)

    def run() -> Score:
        model = RandomDFAClassifier(MACHINE_AUTOMATA, MACHINE_STATES, target.alphabet, random_state=0)
        model.fit(list(strings.shown), list(strings.shown.values()))

        def right(labelled: Labelled) -> int:
            return int((model.predict(list(labelled)) == list(labelled.values())).sum())

        return Score(right(strings.shown), right(strings.unseen))

    return remember((machines_score, target), run, _A_MACHINES_TURN)
