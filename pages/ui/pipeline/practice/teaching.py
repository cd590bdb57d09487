"""Be the teacher. L* is run afresh on all that the student has said, until it needs to be told something new.

So any statement can be changed or taken back, and the others still count.
"""

from dataclasses import dataclass, replace

import numpy as np

from pages.ui.pipeline.practice.work import MAKE_ROOM, Statement, Teaching
from regkern_core import DFA, InputError
from regkern_core.dfa.alphabet import Alphabet, Word, short_word, spell
from regkern_core.limits import Limit
from regkern_core.recovery.lstar import LStar
from regkern_core.recovery.table import TableView
from regkern_core.recovery.teachers import Verdict
from regkern_core.samples.words import Words

# L* asks about every prefix of a counterexample, and about what follows each, so a long one is hours of work.
TOLD_LENGTH = Limit(20, "symbols in one string")


class _NotSaidYet(Exception):
    """L* needs an answer about `word` or, if that is `None`, a verdict on its hypothesis."""

    def __init__(self, word: Word | None) -> None:
        self.word = word


class _Student:
    """A teacher who knows only what the student has said."""

    def __init__(self, teaching: Teaching, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.agreed = teaching.agreed
        self.answers = {statement.word: statement.is_in for statement in teaching.said}

    def members(self, words: Words) -> np.ndarray:
        for word in words:
            if word not in self.answers:
                raise _NotSaidYet(word)
        return np.array([self.answers[word] for word in words], bool)

    def check(self, hypothesis: DFA) -> Verdict:
        # The earliest statement that it gets wrong is the counterexample that the student gave at the time.
        for word, is_in in self.answers.items():
            if hypothesis.accepts(word) != is_in:
                return Verdict(word, "every string")
        if hypothesis.minimize() != self.agreed:
            raise _NotSaidYet(None)
        return Verdict(None, "every string")


@dataclass(frozen=True)
class Position:
    """Where L* has come to. It has a `question`, or else waits for a verdict, unless it `is_finished`."""

    table: TableView
    hypothesis: DFA | None
    n_hypotheses: int
    question: Word | None
    is_finished: bool
    purpose: str  # Why it asks its question.


def _purpose(learner: LStar) -> str:
    """Why the table has blank cells. A step is recorded only once they are filled, so this looks at what is new."""
    if not learner.steps:
        return "L* begins with the empty string ε, and with each single symbol."
    last = learner.steps[-1]
    table = learner.table
    if last.kind == "guess":
        return "A string showed that the hypothesis is wrong, so L* has added that string and its prefixes as rows."
    if len(table.suffixes) > last.n_suffixes:
        suffix = short_word(spell(table.suffixes[-1], table.alphabet))
        return f"Two rows looked like one state, but the suffix {suffix} tells them apart. It is a new column."
    prefix = short_word(spell(table.prefixes[-1], table.alphabet))
    return f"The row of {prefix} is like no state so far, so it is a new state. L* asks where its arrows lead."


def position(teaching: Teaching, alphabet: Alphabet) -> Position:
    student = _Student(teaching, alphabet)
    learner = LStar(student)
    question = None
    is_finished = False
    try:
        is_finished = learner.run().converged
        if not is_finished:
            raise InputError(f"{learner.steps[-1].reason} {MAKE_ROOM}")
    except _NotSaidYet as waiting:
        question = waiting.word
    n_hypotheses = sum(step.kind == "guess" for step in learner.steps)
    table = learner.table.view(known=student.answers)
    purpose = "" if question is None else _purpose(learner)
    return Position(table, learner.hypothesis, n_hypotheses, question, is_finished, purpose)


def earlier_statement(teaching: Teaching, word: Word) -> Statement | None:
    return next((statement for statement in teaching.said if statement.word == word), None)


def answering(teaching: Teaching, new: Statement) -> Teaching:
    """The work with one more statement. One that contradicts an earlier one is only `disputed`."""
    earlier = earlier_statement(teaching, new.word)
    if earlier is None:
        return Teaching((*teaching.said, new))
    return teaching if earlier.is_in == new.is_in else replace(teaching, disputed=new)


def telling(teaching: Teaching, alphabet: Alphabet, word: Word, is_in: bool) -> Teaching:
    """The work once the student has spoken of a string of their own choice.

    While L* waits for a verdict, that must be a counterexample or a correction.
    """
    now = position(teaching, alphabet)
    earlier = earlier_statement(teaching, word)
    to_refute = now.hypothesis if now.question is None else None
    if to_refute and to_refute.accepts(word) == is_in:
        does = "accepts" if is_in else "rejects"
        raise InputError(f"The hypothesis already {does} {short_word(word)}, so that is no counterexample.")
    if earlier and earlier.is_in == is_in:
        raise InputError(f"You have already said that of {short_word(word)}.")
    return answering(teaching, Statement(word, is_in, is_counterexample=to_refute is not None))


def settled(teaching: Teaching, keep_new: bool) -> Teaching:
    """The work once one of two statements that contradict each other is taken back."""
    new = teaching.disputed
    if new is None or not keep_new:
        return replace(teaching, disputed=None)
    corrected = Statement(new.word, new.is_in)
    return Teaching(tuple(corrected if old.word == new.word else old for old in teaching.said))


def undone(teaching: Teaching) -> Teaching:
    """The work without the last thing that the student said."""
    return Teaching(teaching.said if teaching.agreed else teaching.said[:-1])
