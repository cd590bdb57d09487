"""The numbers behind pictures of the kernel."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from regkern_core.dfa.alphabet import Word
from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.language import shortest_words
from regkern_core.dfa.sampling import Automata
from regkern_core.learners.random_dfa import FeatureVote
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.sample import Sample
from regkern_core.samples.words import Words, accepted, encode

_POWER_STEPS = 60  # A picture needs the direction of most spread only roughly.
_EXAMPLES = 3  # Of each kind: accepted or rejected, and short or long.
_LONG_WORDS_TRIED = 200


def by_class(sample: Sample, count: int) -> Sample:
    """Up to `count` distinct words, evenly from both classes: the accepted first, and those that end alike together."""
    keys = sample.words.keys()
    chosen = []
    for label in True, False:
        index_of = {keys[index]: index for index in np.flatnonzero(sample.labels == label)}
        by_ending = sorted(list(index_of)[: count // 2], key=lambda key: key[::-1])
        chosen += [index_of[key] for key in by_ending]
    return sample[np.array(chosen)]


def flatten(model: FeatureVote, words: Words) -> tuple[np.ndarray, np.ndarray]:
    """Each word's true distance from the hyperplane, and its place along the hyperplane's direction of most spread."""
    bits = model.features_.bits(words)
    across = bits.dot(model.coef_) / (np.linalg.norm(model.coef_) * np.sqrt(bits.width) or 1)
    # The kernel of what is left of the words once `across` is taken out, measured from their centre.
    rest = bits.gram() / bits.width - np.outer(across, across)
    rest = rest - rest.mean(axis=0) - rest.mean(axis=1)[:, None] + rest.mean()
    # Multiplying by it again and again turns any vector toward the direction of most spread.
    along = np.random.default_rng(0).normal(size=len(rest))
    for _ in range(_POWER_STEPS):
        along = rest @ along
        along /= np.linalg.norm(along) or 1
    spread = np.sqrt(max(along @ rest @ along, 0))
    return across, along * spread


def ends_and_answers(automata: Automata, word: Word) -> tuple[np.ndarray, np.ndarray]:
    """The state in which each automaton ends after reading `word`, and whether that state accepts."""
    everyone = np.arange(len(automata))
    states = np.zeros(len(automata), int)
    for code in encode([word], automata.alphabet).codes:
        states = automata.transitions[everyone, states, code]
    return states, automata.accepting[everyone, states]


def running_estimates(x: Word, y: Word, automata: Automata) -> pd.DataFrame:
    """Two unbiased estimates of the kernel, after each number "T" of the random `automata`.

    "counted" is the share that accept both words. "averaged" is (1 + the share in which both end in one state) / 4,
    which is what that share comes to on average over all choices of the accepting states.
    """
    x_ends, x_accepted = ends_and_answers(automata, x)
    y_ends, y_accepted = ends_and_answers(automata, y)
    drawn = np.arange(1, len(automata) + 1)
    accept_both = np.cumsum(x_accepted & y_accepted) / drawn
    end_together = np.cumsum(x_ends == y_ends) / drawn
    return pd.DataFrame({"T": drawn, "counted": accept_both, "averaged": (1 + end_together) / 4})


class PerfectScore(NamedTuple):
    """One word under the vote that the proof of the paper's Theorem 1 builds. Its score is the sum of two votes."""

    word: Word
    by_rote: int  # 1 if it is in the language and has fewer symbols than the target has states.
    by_target: int  # 1 if it is in the language and has at least that many.
    inside: bool


def perfect_scores(target: DFA) -> list[PerfectScore]:
    """That vote on a few words that are shorter than the target's size, and a few that are not."""
    size = target.n_states
    longer = Distribution("uniform", size + 1, shortest=size).draw(target.alphabet, _LONG_WORDS_TRIED, 0)
    answers = accepted(target, longer)
    words: set[Word] = set()
    for inside in True, False:
        words.update(shortest_words(target, inside, _EXAMPLES))
        words.update(longer[answers == inside][:_EXAMPLES])

    scores = []
    for word in sorted(words, key=lambda word: (len(word), word)):
        inside = target.accepts(word)
        is_short = len(word) < size
        scores.append(PerfectScore(word, int(inside and is_short), int(inside and not is_short), inside))
    return scores
