"""Any classifier or function, read as answers of yes and no."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from regkern_core.dfa.alphabet import Word, short_word
from regkern_core.errors import InputError, counted, quoted
from regkern_core.samples.sample import Sample
from regkern_core.samples.words import Words, encode

_ASKED_TWICE = 200  # So many words show up a classifier that changes one answer in thirty, nearly always.
_LABELS_NAMED = 4  # A message lists no more than so many.
_ONE_WORD_ADVICE = "If `f` takes one word, pass `lambda words: [f(word) for word in words]`."


class ChangedAnswer(InputError):
    """One word got both answers, which no automaton can explain."""

    def __init__(self, word: Word) -> None:
        super().__init__(word)
        self.word = word

    def __str__(self) -> str:
        return (
            f"The answer for {short_word(self.word)} changed from one call to the next, and an automaton always gives "
            "a word the same answer. Turn off whatever is random in the classifier, such as dropout."
        )


class BlackBox:
    """Something that labels words, of which nothing else is known. `recover` describes the arguments.

    `sample` holds the given words with the black box's answers.
    """

    def __init__(
        self, classifier: Any, words: Iterable[Word], accept: object = None, alphabet: Iterable[str] | None = None
    ) -> None:
        self._function = getattr(classifier, "predict", classifier)
        if not callable(self._function):
            raise InputError(
                "Pass a fitted classifier, or a function from a list of words to a list of answers, "
                f"not {quoted(classifier)}."
            )
        # Our own classifiers know their alphabet, and read encoded words as they are. Any other gets a plain list.
        own_alphabet = getattr(classifier, "alphabet_", None)
        self._reads_encoded = own_alphabet is not None
        encoded = encode(words, own_alphabet if alphabet is None else alphabet)
        if len(encoded) == 0:
            raise InputError("There are no words on which to test a hypothesis. Pass the training words.")
        self.alphabet = encoded.alphabet

        self._accept = accept
        self._classes = np.ravel(getattr(classifier, "classes_", [])).tolist()
        predictions = self._predict_first(encoded)
        if accept is not None and not self._are_probabilities(predictions):
            self._check_accept(self._classes or _distinct(predictions))
        self.sample = Sample(encoded, self._read(predictions))
        self._check_steady()

    def ask(self, words: Words) -> np.ndarray:
        """Whether the black box takes each word to be in the language."""
        return self._read(self._predict(words)) if len(words) else np.zeros(0, bool)

    def _predict_first(self, words: Words) -> np.ndarray:
        """The first call, where a function that takes one word at a time gives itself away."""
        try:
            return self._predict(words)
        except (TypeError, AttributeError) as error:
            error.add_note(f"`recover` passed a list of words. {_ONE_WORD_ADVICE}")
            raise

    def _predict(self, words: Words) -> np.ndarray:
        """One label or probability for each word."""
        output = self._function(words if self._reads_encoded else list(words))
        try:
            predictions = np.asarray(list(output) if isinstance(output, Iterator) else output)
        except ValueError:
            raise InputError("The classifier must give one answer for each word, but gave uneven lists.") from None
        if predictions.shape == (len(words), 1) or _are_pairs_of_probabilities(predictions):
            predictions = predictions[:, -1]
        if predictions.shape != (len(words),):
            gave = f"an array of shape {predictions.shape}" if predictions.ndim else f"just {quoted(output)}"
            raise InputError(
                "The classifier must take a list of words and give one answer for each. "
                f"For {counted(len(words), 'word')} it gave {gave}. {_ONE_WORD_ADVICE}"
            )
        if predictions.dtype.kind in "fO":
            for place, answer in enumerate(predictions.tolist()):
                if answer is None or answer != answer:
                    raise InputError(f"The classifier has no answer for {short_word(words[place])}: it gave {answer}.")
        return predictions

    def _are_probabilities(self, predictions: np.ndarray) -> bool:
        if predictions.dtype.kind != "f" or self._accept not in (None, 0, 1):
            return False
        return bool(predictions.min() >= 0 and predictions.max() <= 1)

    def _read(self, predictions: np.ndarray) -> np.ndarray:
        """Turn labels or probabilities into yes and no."""
        if self._are_probabilities(predictions):
            likely = predictions > 0.5
            return ~likely if self._accept == 0 else likely
        if predictions.dtype.kind == "f" and not self._classes and (predictions != predictions.round()).any():
            raise InputError(
                f"The answers run from {predictions.min():.3g} to {predictions.max():.3g}, so they are neither labels "
                "nor probabilities. Pass a function that says yes or no, such as one that returns `scores > 0`."
            )
        if self._accept is not None:
            return predictions == self._accept
        labels = self._classes or _distinct(predictions)
        if not (set(labels) <= {0, 1} or set(labels) <= {-1, 1}):
            raise InputError(f'The labels are {_named(labels)}. Say which one means "in the language" with `accept=`.')
        return predictions == 1

    def _check_accept(self, labels: list[object]) -> None:
        if len(labels) > 1 and self._accept not in labels:
            raise InputError(f"`accept` is {quoted(self._accept)}, but the classifier's labels are {_named(labels)}.")

    def _check_steady(self) -> None:
        """Ask about some words again. They come in reverse, since a seeded classifier repeats its coins in order."""
        again = self.sample[:_ASKED_TWICE][::-1]
        changed = np.flatnonzero(self.ask(again.words) != again.labels)
        if len(changed):
            raise ChangedAnswer(again.words[int(changed[0])])


def _are_pairs_of_probabilities(predictions: np.ndarray) -> bool:
    """Whether each row holds the probabilities of two classes, as from `predict_proba`."""
    if predictions.dtype.kind != "f" or predictions.shape[1:] != (2,):
        return False
    return bool((predictions >= 0).all() and np.allclose(predictions.sum(axis=1), 1, atol=0.01))


def _distinct(predictions: np.ndarray) -> list[object]:
    return sorted(set(predictions.tolist()), key=str)


def _named(labels: list[object]) -> str:
    names = [quoted(label) for label in labels[:_LABELS_NAMED]]
    if len(labels) > _LABELS_NAMED:
        return f"{', '.join(names)} and {len(labels) - _LABELS_NAMED:,} more"
    return " and ".join(names)
