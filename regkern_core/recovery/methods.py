"""`recover`: the one way in to both methods."""

from collections.abc import Callable, Iterable
from typing import Any

from regkern_core import limits
from regkern_core.dfa.alphabet import Word
from regkern_core.errors import InputError, number_between
from regkern_core.recovery.black_box import BlackBox
from regkern_core.recovery.lstar import lstar
from regkern_core.recovery.passive import learn_from_answers
from regkern_core.recovery.result import Recovery
from regkern_core.recovery.teachers import ClassifierTeacher


def recover(
    classifier: Any,
    words: Iterable[Word],
    accept: object = None,
    alphabet: Iterable[str] | None = None,
    *,
    tolerance: float = 0,
    learner: Any = None,
    fresh: Callable[[int], Iterable[Word]] | None = None,
    shortest: bool = True,
    max_states: int = limits.RECOVERED_STATES.most,
    max_queries: int = limits.QUERIES.most,
) -> Recovery:
    """Find an automaton that answers as `classifier` does.

    By default Angluin's L* questions the classifier, and tests each hypothesis on `words`.

    Parameters
    ----------
    classifier
        Anything fitted that has `predict`, or a function from a list of words to a list of answers. An answer is a
        label, a probability (above one half accepts), or a pair of probabilities as from `predict_proba`.
    words
        The words on which an automaton is compared with the classifier, such as the training words.
    accept
        The label that means "in the language". It is needed unless the labels are booleans, 0 and 1, or ±1.
    alphabet
        The symbols. By default they are the classifier's own if it is one of ours, and otherwise those of `words`.
    tolerance
        Stop at the first hypothesis that differs from the classifier on at most this share of `words`.
    learner
        An estimator that takes the place of L*: a copy of it is fitted to the classifier's answers on `words`.
        `SearchedDFAClassifier()` suits a classifier that makes scattered mistakes. The options below are L*'s.
    fresh
        `fresh(i)` gives more words on which to test the i-th hypothesis that passes on `words`.
    shortest
        Whether the counterexample is the shortest word that will serve, or the first.
    max_states, max_queries
        Budgets for a hypothesis's size and for the number of words asked about. When one runs out, the result is
        the most faithful hypothesis so far.

    Returns
    -------
    Recovery
        It has `.dfa`, `.fidelity` (the share of `words` on which that agrees with the classifier), `.hypotheses`,
        `.converged`, `.steps` and `.table(step)`. To agree with a classifier on some words is not to equal a
        target: `shortest_difference` decides that.

    Examples
    --------
    >>> def multiples_of_3(words):
    ...     return [int(word or "0", 2) % 3 == 0 for word in words]
    >>> found = recover(multiples_of_3, [format(number, "b") for number in range(50)])
    >>> found.dfa.n_states, found.fidelity
    (3, 1.0)
    """
    number_between(tolerance, "`tolerance`, the share of words that may differ,", 0, 1)
    number_between(max_states, "`max_states`", 0)
    number_between(max_queries, "`max_queries`", 0)
    if fresh is not None and not callable(fresh):
        raise InputError("`fresh` must be a function that gives words, such as `lambda i: more_words`.")
    if learner is not None and fresh is not None:
        raise InputError("Only L* asks for `fresh` words. With a `learner`, pass them all as `words`.")
    black_box = BlackBox(classifier, words, accept, alphabet)
    if learner is not None:
        return learn_from_answers(learner, black_box.sample, tolerance)
    teacher = ClassifierTeacher(black_box, tolerance=tolerance, fresh=fresh, shortest=shortest)
    return lstar(teacher, max_states, max_queries)
