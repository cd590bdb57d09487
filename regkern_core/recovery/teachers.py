"""Who answers L*'s two questions: "is this word in the language?" and "is this automaton right?"."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import NamedTuple, Protocol

import numpy as np

from regkern_core.dfa.alphabet import Alphabet, Word
from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.language import shortest_difference
from regkern_core.recovery.black_box import BlackBox
from regkern_core.samples.sample import Sample
from regkern_core.samples.words import Words, accepted, encode


class Verdict(NamedTuple):
    """A teacher's answer to "is this automaton right?"."""

    counterexample: Word | None  # `None` means yes.
    checked: str  # What the hypothesis agrees on, as it reads after "agrees with the teacher on".
    fidelity: float | None = None  # The share of the teacher's sample on which it agrees, if there is a sample.


class Teacher(Protocol):
    """What Angluin calls a minimally adequate teacher."""

    alphabet: Alphabet

    def members(self, words: Words) -> np.ndarray:
        """An array that says whether each word is in the language."""

    def check(self, hypothesis: DFA) -> Verdict:
        """Whether `hypothesis` is right and, if not, a word that it gets wrong."""


def mistakes(hypothesis: DFA, sample: Sample) -> Words:
    """The words of `sample` that `hypothesis` labels otherwise."""
    return sample.words[accepted(hypothesis, sample.words) != sample.labels]


def fidelity(hypothesis: DFA, sample: Sample) -> float:
    """The share of `sample` that `hypothesis` labels alike."""
    return float(np.mean(accepted(hypothesis, sample.words) == sample.labels))


def close_enough(hypothesis: DFA, sample: Sample, tolerance: float) -> bool:
    """Whether `hypothesis` labels at most the share `tolerance` of `sample` otherwise."""
    return len(mistakes(hypothesis, sample)) / max(len(sample), 1) <= tolerance


class TargetTeacher:
    """The textbook's teacher: it knows the automaton, so its counterexamples are exact and shortest."""

    def __init__(self, target: DFA) -> None:
        self.target = target
        self.alphabet = target.alphabet

    def members(self, words: Words) -> np.ndarray:
        return accepted(self.target, words)

    def check(self, hypothesis: DFA) -> Verdict:
        return Verdict(shortest_difference(hypothesis, self.target), "every string")


class ClassifierTeacher:
    """A classifier as the teacher. Nobody can compare it with a hypothesis on all words, so a sample has to do.

    Kontorovich and Nadler (section 8.3.1) compare with the training labels. That is the same when the classifier
    fits them, and otherwise gives a counterexample that is none, so here the classifier answers both questions.
    `recover` describes the options.
    """

    def __init__(
        self,
        black_box: BlackBox,
        *,
        tolerance: float = 0,
        fresh: Callable[[int], Iterable[Word]] | None = None,
        shortest: bool = True,
    ) -> None:
        self.alphabet = black_box.alphabet
        self._black_box = black_box
        self._tolerance = tolerance
        self._fresh = fresh
        self._shortest = shortest
        self._draws = count()

    def members(self, words: Words) -> np.ndarray:
        return self._black_box.ask(words)

    def check(self, hypothesis: DFA) -> Verdict:
        sample = self._black_box.sample
        share = fidelity(hypothesis, sample)
        checked = f"{_agreement(hypothesis, sample)} {len(sample):,} sample strings"
        counterexample = self._counterexample(hypothesis, sample)
        if counterexample is None and self._fresh is not None:
            words = encode(self._fresh(next(self._draws)), self.alphabet)
            fresh = Sample(words, self.members(words))
            checked += f" and {_agreement(hypothesis, fresh)} {len(fresh):,} fresh ones"
            counterexample = self._counterexample(hypothesis, fresh)
        return Verdict(counterexample, checked, share)

    def _counterexample(self, hypothesis: DFA, sample: Sample) -> Word | None:
        if close_enough(hypothesis, sample, self._tolerance):
            return None
        wrong = mistakes(hypothesis, sample)
        return wrong[int(wrong.lengths.argmin()) if self._shortest else 0]


def _agreement(hypothesis: DFA, sample: Sample) -> str:
    """How much of `sample` is labelled alike, as it reads before the sample's size."""
    n_wrong = len(mistakes(hypothesis, sample))
    return f"all but {n_wrong:,} of the" if n_wrong else "all"
