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
from regkern_core.samples.words import Words, accepted

# The share of the automata that become parents. With more, the best get too few children; with fewer, all are alike.
PARENT_SHARE = 0.08
# The share of the pull that comes from the last vote, which stresses the hard words. The rest is spread evenly.
VOTE_SHARE = 0.6
# What a state costs in the ranking, in average words. A mistake costs two, so two more states are worth mending one.
STATE_COST = 0.9
# The largest share of the places that copies of the champion may take. The others are left to mend its mistakes.
CHAMPION_SHARE = 0.8
# Pulls are whole numbers, about this large on average. Their sums are then exact, so equal weights really tie.
_AVERAGE_PULL = 2**24


def breed(
    automata: Automata, words: Words, positive: np.ndarray, dual_coef: np.ndarray, count: int, rng: np.random.Generator
) -> Automata:
    """The next generation: at most `count` automata, the champion first, bred from `automata` and their vote.

    `positive` says which words are in the language, and `dual_coef` is how hard each word pulled in that vote.
    """
    scales = _Scales(words, positive, dual_coef)
    parents = scales.heaviest(automata, int(PARENT_SHARE * count)).minimized()
    children = _children(parents, words, scales.pulls, count, rng)
    voters = scales.heaviest(parents.joined(children), count // 2)
    voters = _favour_champion(voters, words, positive)
    # An automaton adds to the score only of words that it accepts. Its complement lets it speak about the others.
    return voters.joined(voters.complements())[:count]


class _Scales:
    """Weighs automata against a sample. Words in the language pull upward, and the others downward."""

    def __init__(self, words: Words, positive: np.ndarray, dual_coef: np.ndarray) -> None:
        self.words = words
        self.even_pulls = np.where(positive, _AVERAGE_PULL, -_AVERAGE_PULL)
        vote_pulls = _AVERAGE_PULL * dual_coef / np.abs(dual_coef).mean()
        self.pulls = np.round(VOTE_SHARE * vote_pulls + (1 - VOTE_SHARE) * self.even_pulls)
        # Under random pulls, automata weigh the same only if they answer alike. Floats add exactly up to 2⁵³.
        self.random_pulls = np.random.default_rng(0).integers(2**52 // len(words), size=len(words))

    def heaviest(self, automata: Automata, count: int) -> Automata:
        """The champion, which does best on its own, followed by the heaviest others until there are `count`.

        Of automata that answer alike, or exactly oppositely, only the smallest is kept. An automaton of negative
        weight is as good as its complement, which takes its place.
        """
        answers = acceptance(automata, self.words)
        costs = STATE_COST * _AVERAGE_PULL * automata.sizes
        weights = _weigh(answers, self.pulls)
        merits = np.abs(weights) - costs

        # Wrong labels pull hardest of all in a vote, so the champion is chosen with every word pulling alike.
        even_weights = _weigh(answers, self.even_pulls)
        champion = np.argmax(np.abs(even_weights) - costs)
        weights[champion] = even_weights[champion]
        merits[champion] = np.inf

        ranking = np.argsort(-merits, kind="stable")
        kinds = np.abs(_weigh(answers, self.random_pulls))
        _, first_of_each_kind = np.unique(kinds[ranking], return_index=True)
        best = ranking[np.sort(first_of_each_kind)[: max(1, count)]]
        return automata.take(best).complements(where=weights[best] < 0)


def _weigh(answers: Bits, pulls: np.ndarray) -> np.ndarray:
    """For each automaton, the pull of the words that it accepts less the pull of those that it rejects."""
    return 2 * answers.column_sums(pulls) - pulls.sum()


def _children(parents: Automata, words: Words, pulls: np.ndarray, count: int, rng: np.random.Generator) -> Automata:
    """`count` variations of the parents. A child's state accepts if the words that end there pull upward."""
    # Squaring favours small ranks: the heaviest quarter of the parents has half of the children.
    ranks = (len(parents) * rng.random(count) ** 2).astype(int)
    transitions, sizes = vary(parents.take(ranks), rng)
    accepting = state_totals(transitions, words, pulls) > 0
    return Automata(parents.alphabet, transitions, accepting, sizes)


def _favour_champion(voters: Automata, words: Words, positive: np.ndarray) -> Automata:
    """Give the places of the lightest voters to copies of the first, the more so the better it is.

    The vote then follows the champion wherever the sample says nothing, as it usually does about ε.
    """
    accuracy = np.mean(accepted(voters[0], words) == positive)
    share = min(2 * accuracy - 1, CHAMPION_SHARE)  # A coin would get no copies.
    ranks = np.arange(len(voters)) - int(share * len(voters))
    return voters.take(np.maximum(ranks, 0))
