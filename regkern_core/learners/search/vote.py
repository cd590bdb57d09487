"""The weighted vote of the pool's best automata, for when no single one is sure."""

import numpy as np

from regkern_core.dfa.automaton import DFA
from regkern_core.learners.search.description import rounded
from regkern_core.learners.search.pool import Candidate, Pool

DOUBT = 16.0  # So many more nats divide a voter's weight by e. Bayes says 1, but only of a complete search.
TABLE_PRICE = 0.5  # A voter pays only this share for its table, since a vote averages out what is fitted by chance.
WALK_QUORUM = 0.3  # A model of walks rejects any step that it has not seen, so this share of them is enough to accept.
_NEGLIGIBLE = 0.05  # A voter with less weight than this, beside the heaviest, is left out.
_FEW_VERDICTS = 0.02  # A vote must overrule its best automaton on this share of the sample to be worth keeping.


def vote(pool: Pool) -> tuple[list[DFA], np.ndarray]:
    """Automata, best first, and their weights. The last accepts everything, so that the sum lies from −1 to 1."""
    everything = DFA(pool.tally.words.alphabet, [[0] * pool.tally.n_symbols], [True])
    ranked = pool.walk_models if pool.walks_lead else pool.candidates
    voters = [candidate for candidate in ranked if candidate.dfa.n_states > 1]
    if not voters:
        return [everything], np.array([1.0 if pool.best.dfa.accepting[0] else -1.0])

    weights = _weights(voters)
    if voters[0].errors == 0 or not (pool.walks_lead or _overrules(voters, weights)):
        weights = np.ones(1)  # One automaton is easier to read than a vote.
    pooled: dict[DFA, float] = {}
    for voter, weight in zip(voters, weights / weights.sum(), strict=False):
        if weight:
            pooled[voter.dfa] = pooled.get(voter.dfa, 0.0) + weight

    quorum = 0.5  # The share of the weight that must accept a word.
    if pool.walks_lead and len(pooled) > 1:
        quorum = WALK_QUORUM if pool.walkers == 1 else 1 - WALK_QUORUM
    return [*pooled, everything], np.array([*pooled.values(), -quorum]) / max(quorum, 1 - quorum)


def _weights(voters: list[Candidate]) -> np.ndarray:
    """A weight for each voter, which is 0 if it would be negligible. The first has as much as any."""
    nats = np.array([voter.nats - (1 - TABLE_PRICE) * voter.table for voter in voters])
    weights = rounded(np.exp((nats.min() - nats) / DOUBT))
    weights[weights < _NEGLIGIBLE] = 0
    weights[0] = 1
    return weights


def _overrules(voters: list[Candidate], weights: np.ndarray) -> bool:
    verdicts = np.array([np.frombuffer(voter.verdicts, bool) for voter in voters])
    majority = 2 * weights @ verdicts > weights.sum()
    return bool((majority != verdicts[0]).mean() >= _FEW_VERDICTS)
