"""The classifier of Chaudhary's report: maximum margin under the subsequence kernel."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from regkern_core.dfa.alphabet import Word
from regkern_core.errors import InputError, whole_number
from regkern_core.kernels.subsequence import inverse_lengths, subsequence_gram
from regkern_core.learners.descent import Points
from regkern_core.learners.margin import MaxMarginClassifier
from regkern_core.learners.subsequence_search import TopSubsequences, heaviest_subsequences
from regkern_core.progress import pieces
from regkern_core.samples.words import Words, encode

_WIDEST_RANGE = 1e20  # Of K(x, x) over a sample. Past it, rounding drowns the short strings.
_KERNEL_VALUES_AT_ONCE = 4e6  # Scoring works through the words in pieces of 32 MB.


class SubsequenceClassifier(MaxMarginClassifier):
    """A weighted vote of the questions "does the word contain u as a subsequence?", one for every word u.

    It takes the weights that leave the widest margin between the classes. Such a vote can describe exactly the
    piecewise-testable languages.

    Parameters
    ----------
    alphabet : iterable of str, optional
        The symbols. By default they are those of the training words.
    normalize : bool
        Divide each word's answers by the square root of its number of subsequences, so that long words do not swamp
        short ones.
    max_length : int, optional
        Ask only about subsequences of at most this length.
    C : float, optional
        The price of missing a training label. By default none is missed if that is possible, and C is 10 if not.

    Attributes
    ----------
    support_words_ : Words
        The training words that the vote rests on. `support_` has their indices.
    dual_coef_ : ndarray
        Each training word's weight. A word's score is the sum of these, each times the kernel of the two words.
    margin_ : float or None
        The widest margin, or None if no vote fits every training label.
    radius_ : float
        The square root of the largest kernel of a training word with itself.
    C_ : float or None
        The price that was used, or None for a hard margin.

    Examples
    --------
    >>> model = SubsequenceClassifier().fit(["ab", "aab", "abb", "ba", "a", "b"], [1, 1, 1, 0, 0, 0])
    >>> model.predict(["bab", "bba"]).tolist(), model.top_subsequences(1).weights[0][0]
    ([1, 0], 'ab')
    """

    def __init__(
        self,
        alphabet: Iterable[str] | None = None,
        *,
        normalize: bool = True,
        max_length: int | None = None,
        C: float | None = None,
    ) -> None:
        self.alphabet = alphabet
        self.normalize = normalize
        self.max_length = max_length
        self.C = C

    def fit(self, X: Iterable[Word], y: ArrayLike) -> Self:
        """Learn from the words `X` and their labels `y`."""
        words, positive = self._read(X, y)

        def embed(chosen: np.ndarray) -> Points:
            gram = subsequence_gram(words[chosen], normalize=self.normalize, max_length=self.max_length)
            if gram.diagonal().max() / _WIDEST_RANGE > gram.diagonal().min():
                raise InputError(
                    "Some of these strings have over 10²⁰ times as many subsequences as others, too wide a range "
                    "for the raw kernel. Normalise it, or cap the subsequences' length."
                )
            return Points(gram)

        self._separate(words.keys(), positive, embed)
        self.support_words_ = words[self.support_]
        return self

    def _scores(self, words: Words) -> np.ndarray:
        support = self.support_words_
        scores = np.empty(len(words))
        for start, stop in pieces(len(words), len(support), budget=_KERNEL_VALUES_AT_ONCE):
            gram = subsequence_gram(support, words[start:stop], normalize=self.normalize, max_length=self.max_length)
            scores[start:stop] = self.dual_coef_[self.support_] @ gram
        return scores

    def _scales(self, words: Words) -> np.ndarray:
        return inverse_lengths(words, self.max_length) if self.normalize else np.ones(len(words))

    def score_scale(self, word: Word) -> float:
        """What the summed weights of the subsequences of `word` are multiplied by, to give its score.

        If the kernel is normalised this is 1/√(the number of those subsequences), and otherwise it is 1.
        """
        return float(self._scales(encode([word], self.alphabet_))[0])

    def top_subsequences(self, count: int, within: Word | None = None, budget: int = 4000) -> TopSubsequences:
        """The `count` subsequences with the largest weights of either sign, among all or among those `within` a word.

        A subsequence adds its weight times `score_scale(word)` to the score of each word that contains it. The search
        looks at about `budget` subsequences, and its result says whether that was enough to be certain.
        """
        count = whole_number(count, "The number of subsequences")
        support = self.support_words_
        weights = self.dual_coef_[self.support_] * self._scales(support)
        return heaviest_subsequences(support, weights, count, within=within, max_length=self.max_length, budget=budget)
