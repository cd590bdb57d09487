"""The evidence for joining two nodes of a prefix tree: the log Bayes factor for "one state" against "two".

- From labels. A state has one verdict, and each label differs from it with probability `noise`. With no noise
  this is EDSM's rule: a conflict forbids the merge, and every pair of like labels counts for it.
- From walks. If the words of one class are random walks on the automaton, as a program's logs are, then
  the two nodes must agree on what comes next. That is ALERGIA's idea (Carrasco and Oncina, 1994), with the
  Bayesian test of Stolcke and Omohundro (1993). It learns from every symbol, and not only from the labels.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import gammaln, logsumexp

from regkern_core.learners.search.compiling import inner, lean
from regkern_core.learners.search.description import rounded
from regkern_core.learners.search.tally import Tally

NO_WALKS = -1
_FORBIDDEN = 1e5  # Stands for infinite odds against a conflict, when no label may be wrong.

# The prior on a state of a program. It has a few exits, which are about equally likely, and it may be final.
ONE_MORE_EXIT = 0.6  # Each further exit makes a state so much less likely.
EVENNESS = 4  # The weights of the exits, as if each had been taken so many times already.
FINAL_SHARE = 0.5  # The share of the states in which a walk can stop.
STOP_WEIGHT = 2.0  # A final state stops as often as the others do, as if it had so many times already.
_WELL_KNOWN = 64  # After so many visits, a state is taken to have shown all of its exits.
_HIDDEN_EXITS = 12  # Before that, it may have up to so many more.
_STOPPED, _WENT_ON, _VISITED, _NEVER_STOPPED = range(4)


class Odds(NamedTuple):
    """Tables of log probabilities, for the compiled loops to look up."""

    labels: np.ndarray  # Of a state's labels, by accepted minus rejected. Negative differences count from the end.
    walkers: int  # The label of the walks, or NO_WALKS.
    log_gamma: np.ndarray
    exits: np.ndarray  # Of a state's set of exits, by how many were seen and in how many visits.
    stops: np.ndarray  # Four rows, from _STOPPED to _NEVER_STOPPED, each by how many times that happened.


def odds_for(tally: Tally, noise: float = 0.0, walkers: int = NO_WALKS) -> Odds:
    """The tables for a share `noise` of wrong labels, and for taking the words labelled `walkers` as walks."""
    rejected, accepted = tally.votes.sum(axis=0)
    share = (accepted + 1) / (accepted + rejected + 2)
    half_odds = np.log((1 - noise) / noise) / 2 if noise else _FORBIDDEN
    lead = np.append(np.arange(accepted + 1), np.arange(-rejected, 0)) * half_odds
    labels = rounded(np.logaddexp(np.log(share) + lead, np.log(1 - share) - lead))
    if walkers == NO_WALKS:
        return Odds(labels, walkers, log_gamma=np.empty(0), exits=np.empty((0, 0)), stops=np.empty((0, 0)))
    walks = tally.votes[:, walkers]
    visits = walks @ (tally.words.lengths + 1)
    return Odds(
        labels,
        walkers,
        log_gamma=rounded(gammaln(np.maximum(np.arange(visits + EVENNESS * tally.n_symbols + 1), 1))),
        exits=rounded(_exit_table(tally.n_symbols)),
        stops=rounded(_stop_table(walks.sum(), visits)),
    )


def _exit_table(n_symbols: int) -> np.ndarray:
    """Sum over the exits that a state may have and has not shown yet."""
    seen, visits, hidden = np.ogrid[1 : n_symbols + 1, : _WELL_KNOWN + 1, : _HIDDEN_EXITS + 1]
    exits = seen + hidden
    prior = exits * np.log(ONE_MORE_EXIT) - logsumexp(np.arange(1, n_symbols + 1) * np.log(ONE_MORE_EXIT))
    include_seen = gammaln(exits + 1) - gammaln(hidden + 1) + gammaln(n_symbols - seen + 1) - gammaln(n_symbols + 1)
    unnoticed = gammaln(EVENNESS * exits) - gammaln(EVENNESS * exits + visits) + gammaln(EVENNESS * seen + visits)
    table = logsumexp(np.where(exits <= n_symbols, prior + include_seen + unnoticed, -np.inf), axis=2)
    return np.vstack([np.zeros(_WELL_KNOWN + 1), table])


def _stop_table(walks: int, visits: int) -> np.ndarray:
    """A final state tosses a coin of its own for whether to stop. Any other state never stops."""
    rate = min(walks / visits / FINAL_SHARE, 0.5)
    weights = np.array([[rate], [1 - rate], [1]]) * STOP_WEIGHT / rate
    stopped, went_on, visited = gammaln(np.arange(visits + 1) + weights) - gammaln(weights)
    never_stopped = np.logaddexp(np.log(1 - FINAL_SHARE), np.log(FINAL_SHARE) + went_on - visited)
    return np.array([np.log(FINAL_SHARE) + stopped, went_on, visited, never_stopped])


@inner
def label_evidence(traffic: np.ndarray, kept: np.uint32, gone: np.uint32, labels: np.ndarray) -> float:
    """What the labels of the words that end in two nodes say for joining them."""
    one = traffic[kept, -1, 1] - traffic[kept, -1, 0]
    other = traffic[gone, -1, 1] - traffic[gone, -1, 0]
    return labels[one + other] - labels[one] - labels[other]


@lean
def walk_log_chance(traffic: np.ndarray, node: np.uint32, odds: Odds) -> float:
    """The log probability of what the walks do at one node."""
    total = 0.0
    went_on = seen = 0
    for symbol in range(traffic.shape[1] - 1):
        taken = traffic[node, symbol, odds.walkers]
        if taken:
            total += odds.log_gamma[taken + EVENNESS] - odds.log_gamma[EVENNESS]
            went_on += taken
            seen += 1
    total += odds.exits[seen, min(went_on, _WELL_KNOWN)] - odds.log_gamma[went_on + EVENNESS * seen]
    stopped, stops = traffic[node, -1, odds.walkers], odds.stops
    if stopped == 0:
        return total + stops[_NEVER_STOPPED, went_on]
    return total + stops[_STOPPED, stopped] + stops[_WENT_ON, went_on] - stops[_VISITED, stopped + went_on]
