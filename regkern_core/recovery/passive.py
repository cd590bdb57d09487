"""Recovery without questions: label some words with the black box, and learn an automaton from that sample.

L* must explain every answer, so each slip of an imperfect network costs it more states. A learner that tolerates
wrong labels can leave the slips unexplained, and keep the language that the network was getting at.
"""

from collections.abc import Iterator
from typing import Any

from sklearn.base import clone

from regkern_core.dfa.automaton import DFA
from regkern_core.errors import InputError, quoted
from regkern_core.recovery.result import Hypothesis, Recovery
from regkern_core.recovery.teachers import close_enough, fidelity
from regkern_core.samples.sample import Sample


def learn_from_answers(learner: Any, answers: Sample, tolerance: float) -> Recovery:
    """Fit a copy of `learner` to `answers`. Its last automaton is the result, unless an earlier one is close enough."""
    if isinstance(learner, type) or not hasattr(learner, "fit"):
        raise InputError(f"`learner` must be an estimator, such as SearchedDFAClassifier(), not {quoted(learner)}.")
    hypotheses: dict[DFA, Hypothesis] = {}
    for dfa in _proposals(clone(learner), answers):
        latest = hypotheses.setdefault(dfa, Hypothesis(dfa, fidelity(dfa, answers)))
        # With no tolerance the learner runs to its end: it may yet find a smaller automaton that fits as well.
        if tolerance > 0 and close_enough(dfa, answers, tolerance):
            break
    return Recovery(latest, list(hypotheses.values()), converged=close_enough(latest.dfa, answers, tolerance))


def _proposals(learner: Any, answers: Sample) -> Iterator[DFA]:
    """The learner's automaton at each stage of its fit, or just once if it has no stages."""
    alphabet = answers.words.alphabet
    if answers.labels.all() or not answers.labels.any():
        # Learners refuse a sample of one class, but there is no doubt about what explains it.
        yield DFA(alphabet, [[0] * len(alphabet)], answers.labels[:1])
        return
    if hasattr(learner, "staged_fit"):
        stages = learner.staged_fit(answers.words, answers.labels)
    else:
        stages = [learner.fit(answers.words, answers.labels)]
    for _ in stages:
        if not hasattr(learner, "dfa_"):
            raise InputError(
                f"{type(learner).__name__} does not learn a single automaton. "
                "Use SearchedDFAClassifier(), RPNI() or EDSM() as `learner`."
            )
        yield learner.dfa_
