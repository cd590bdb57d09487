"""What all of our classifiers share: scikit-learn's conventions, over lists of words."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils.validation import check_is_fitted

from regkern_core.dfa.alphabet import Word
from regkern_core.errors import InputError, counted, quoted
from regkern_core.samples.words import Words, encode, encode_for_training


class WordClassifier(ClassifierMixin, BaseEstimator):
    """A two-class classifier of words. A subclass's `fit` starts with `_read`, and it defines `_scores`."""

    alphabet: Iterable[str] | None

    def _read(self, X: Iterable[Word], y: ArrayLike) -> tuple[Words, np.ndarray]:
        """Set `alphabet_` and `classes_`; return the words, and whether each is of the second class."""
        words = encode_for_training(X, self.alphabet)
        labels = _read_labels(y)
        if labels.shape != (len(words),):
            raise InputError(f"There are {len(words):,} words, so `y` must be a flat list of as many labels.")
        if len(words) == 0:
            raise InputError("The sample is empty. Add strings of both classes.")
        classes = np.unique(labels)
        if len(classes) == 1:
            raise InputError(
                f"Every training string {_described(classes[0])}, and learning needs both classes. "
                "Draw more strings, or balance the classes."
            )
        if len(classes) > 2:
            raise InputError(f"There are {len(classes):,} different labels, and a language has two: in and out.")
        self.alphabet_ = words.alphabet
        self.classes_ = classes
        return words, labels == classes[1]

    def _scores(self, words: Words) -> np.ndarray:
        raise NotImplementedError

    def decision_function(self, X: Iterable[Word]) -> np.ndarray:
        """Each word's score. Above zero means `classes_[1]`."""
        check_is_fitted(self)
        return self._scores(encode(X, self.alphabet_))

    def predict(self, X: Iterable[Word]) -> np.ndarray:
        """Each word's label. A score of exactly zero gives `classes_[0]`."""
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(int)]

    def score(self, X: Iterable[Word], y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of the words that are labelled as in `y`."""
        labels = _read_labels(y)
        predictions = self.predict(X)
        if len(labels) != len(predictions) or len(labels) == 0:
            raise InputError(
                f"A score needs a label for each word, and at least one. There are {len(predictions):,} words "
                f"and {counted(len(labels), 'label')}."
            )
        classes = self.classes_.tolist()
        for label in np.unique(labels).tolist():
            if label not in classes:
                raise InputError(
                    f"The label {quoted(label)} can never be predicted: the training labels were "
                    f"{' and '.join(map(quoted, classes))}. Use the same two here."
                )
        return float(accuracy_score(labels, predictions, sample_weight=sample_weight))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        tags.input_tags.string = True
        tags.classifier_tags.multi_class = False
        return tags


def _described(label: np.generic) -> str:
    """What a label says of a string, as it reads after "the string"."""
    if isinstance(label, np.bool_):
        return "is in the language" if label else "is outside the language"
    return f"has the label {quoted(label.item())}"


def _read_labels(y: ArrayLike) -> np.ndarray:
    """The labels as a flat array of one type."""
    # A list is read as objects first, since NumPy would turn a NaN or a number among texts into text.
    labels = np.asarray(y) if hasattr(y, "shape") else np.asarray(y, dtype=object)
    if labels.shape[1:] == (1,):
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise InputError("`y` must be a flat list of as many labels as there are words.")
    has_nan_as_text = labels.dtype.kind == "U" and "nan" in labels  # What np.array(["yes", np.nan]) holds.
    if pd.isna(labels).any() or has_nan_as_text:
        raise InputError("Some words have no label. Leave them out of the sample.")
    if labels.dtype != object:
        return labels
    if not all(map(np.isscalar, labels)):
        raise InputError("Each label must be one boolean, number or text.")
    if len({isinstance(label, str) for label in labels}) > 1:
        raise InputError("The labels mix text and numbers. Use two labels of one kind.")
    return np.array(labels.tolist())
