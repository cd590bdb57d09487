"""What the score of a learner that votes with subsequences is made of."""

from typing import NamedTuple

from pages.ui.pipeline import runs
from pages.ui.pipeline.admission import room_for
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.cost import Cost
from pages.ui.settings.values import Settings
from regkern_core.dfa.alphabet import Word
from regkern_core.learners.subsequence_search import TopSubsequences

_BUDGET = 4000  # Subsequences that one search may weigh.


@cached(runs.run_inputs)
def heaviest(s: Settings, count: int, within: Word | None = None) -> TopSubsequences:
    """The `count` heaviest subsequences of the run, among all or among those `within` a word."""
    model = runs.run(s).model
    support = model.support_words_
    # The search holds a table of next places, and a row of places for each subsequence that it has weighed.
    cells = (len(support.codes) + len(within or "")) * len(support.alphabet) + 2 * _BUDGET * len(support)
    with room_for(Cost(steps=10 * cells, memory=12 * cells)):
        return model.top_subsequences(count, within, _BUDGET)


class Breakdown(NamedTuple):
    """One word's score, in parts. The `parts` and the `others` add up to the `score`."""

    parts: list[tuple[Word, float]]  # What each of some subsequences adds. It is 0 if the word lacks it.
    others: float
    score: float


def contains(word: Word, subsequence: Word) -> bool:
    """Whether the symbols of `subsequence` appear in `word` in that order, perhaps with gaps."""
    unread = iter(word)
    return all(symbol in unread for symbol in subsequence)


def breakdown(s: Settings, word: Word, weights: list[tuple[Word, float]]) -> Breakdown:
    """What each subsequence of `weights`, as `heaviest` gives them, adds to the score of `word`."""
    model = runs.run(s).model
    scale = model.score_scale(word)
    parts = [(part, weight * scale if contains(word, part) else 0.0) for part, weight in weights]
    score = float(model.decision_function([word])[0])
    return Breakdown(parts, score - sum(added for _, added in parts), score)
