"""Breeding: keep the heaviest automata of a vote, vary them, and vote again.

This is our addition to the paper, whose automata are drawn once and blindly. `docs/breeding.md` has the reasons
and the measurements.

In a maximum-margin vote every training word pulls toward its own label, and an automaton's weight is the pull of
the words that it gets right less the pull of those that it gets wrong. So an automaton can be weighed before it has
ever voted, and that is how the new ones are chosen.
"""

import numpy as np

from regkern_core.dfa.sampling import Automata
from regkern_core.kernels.bits import Bits
from regkern_core.kernels.running import acceptance, state_totals
from regkern_core.learners.variation import vary
from regkern_core.samples.words import Words

# The share of the automata that become parents. With more, the best get too few children; with fewer, all are alike.
PARENT_SHARE = 0.05
# The share of the pull that comes from the last vote, which stresses the hard words. The rest is spread evenly.
VOTE_SHARE = 0.5
# What a state costs an automaton in the ranking, as a share of the whole pull. It leaves room to grow elsewhere.
STATE_COST = 0.003
# Pulls are whole numbers that add up to about this. Their sums are then exact, so equal weights really tie.
_WHOLE_PULL = 2**40


def breed(
    automata: Automata, words: Words, dual_coef: np.ndarray, positive: np.ndarray, count: int, rng: np.random.Generator
) -> Automata:
    """The next generation: at most `count` automata, heaviest first, bred from `automata` and their vote.

    `dual_coef` is how hard each word pulled in that vote, and `positive` says which words are in the language.
    """
    pulls = _pulls(dual_coef, positive)
    parents = _heaviest(automata, words, pulls, PARENT_SHARE * count).minimized()
    children = _children(parents, words, pulls, count, rng)
    voters = _heaviest(parents.joined(children), words, pulls, count / 2)
    # An automaton adds to the score only of words that it accepts. Its complement lets it speak about the others.
    return voters.joined(voters.complements())[:count]


def _pulls(dual_coef: np.ndarray, positive: np.ndarray) -> np.ndarray:
    """How hard each word pulls: upward if it is in the language, and downward if not."""
    even = np.where(positive, 0.5 / np.sum(positive), -0.5 / np.sum(~positive))
    from_vote = dual_coef / np.abs(dual_coef).sum()
    return np.round(_WHOLE_PULL * (VOTE_SHARE * from_vote + (1 - VOTE_SHARE) * even))


def _heaviest(automata: Automata, words: Words, pulls: np.ndarray, count: float) -> Automata:
    """The `count` heaviest automata, or at least one. Of those that answer alike, only the smallest is kept.

    An automaton of negative weight is as good as its complement, which takes its place.
    """
    answers = acceptance(automata, words)
    weights = _signed_sums(answers, pulls)
    merits = np.abs(weights) - STATE_COST * _WHOLE_PULL * automata.sizes
    ranking = np.argsort(-merits, kind="stable")
    _, first_of_each_kind = np.unique(_fingerprints(answers)[ranking], return_index=True)
    best = ranking[np.sort(first_of_each_kind)[: max(1, int(count))]]
    return automata.take(best).complements(where=weights[best] < 0)


def _children(parents: Automata, words: Words, pulls: np.ndarray, count: int, rng: np.random.Generator) -> Automata:
    """`count` variations of the parents. A child's state accepts if the words that end there pull upward."""
    # Squaring favours small ranks: the heaviest quarter of the parents has half of the children.
    ranks = (len(parents) * rng.random(count) ** 2).astype(int)
    transitions, sizes = vary(parents.take(ranks), rng)
    accepting = state_totals(transitions, words, pulls) > 0
    return Automata(parents.alphabet, transitions, accepting, sizes)


def _signed_sums(answers: Bits, amounts: np.ndarray) -> np.ndarray:
    """For each automaton, the amounts of the words that it accepts less the amounts of those that it rejects."""
    return 2 * answers.column_sums(amounts) - amounts.sum()


def _fingerprints(answers: Bits) -> np.ndarray:
    """A number for each automaton, shared by those that give the same answers or exactly the opposite ones."""
    largest = 2**52 // len(answers)  # Floats add whole numbers exactly up to 2⁵³.
    return np.abs(_signed_sums(answers, np.random.default_rng(0).integers(largest, size=len(answers))))
