"""Labelled samples, for training and for testing."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regkern_core.dfa.alphabet import Word
from regkern_core.dfa.automaton import DFA, require_dfa
from regkern_core.errors import InputError, counted, number_between, quoted, whole_number
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.words import Words, accepted
from regkern_core.streams import RandomState, derive, stream


@dataclass(frozen=True, eq=False, repr=False)
class Sample:
    """Words with one boolean label each: `True` is "in the language"."""

    words: Words
    labels: np.ndarray

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, index: slice | np.ndarray) -> Sample:
        return Sample(self.words[index], self.labels[index])

    def __repr__(self) -> str:
        lines = [f"Sample of {counted(len(self), 'word')}"]
        for name, label in ("accepted", True), ("rejected", False):
            words = self.words[self.labels == label]
            lines.append(f"  {len(words):,} {name}: {words.preview()}")
        return "\n".join(lines)

    def conflicts(self) -> list[Word]:
        """The words that appear with both labels."""
        keys = self.words.keys()
        rejected = {key for key, label in zip(keys, self.labels, strict=True) if not label}
        both = {key: i for i, key in enumerate(keys) if self.labels[i] and key in rejected}
        return [self.words[i] for i in both.values()]


@dataclass(frozen=True, eq=False, repr=False)
class Split:
    """What a learner sees, and what it is judged on."""

    train: Sample
    test: Sample

    def __repr__(self) -> str:
        return f"train: {self.train!r}\ntest: {self.test!r}"

    @cached_property
    def n_distinct(self) -> int:
        """How many different training words there are."""
        return int(self.pooled[1][: len(self.train)].max()) + 1

    @cached_property
    def pooled(self) -> tuple[Words, np.ndarray]:
        """The distinct words of both samples, and each word's place among them: training words first."""
        places: dict[bytes, int] = {}
        keys = self.train.words.keys() + self.test.words.keys()
        where = np.array([places.setdefault(key, len(places)) for key in keys])
        codes = np.frombuffer(b"".join(places), np.int32).copy()
        lengths = np.array([len(key) // codes.itemsize for key in places])
        return Words.from_lengths(self.train.words.alphabet, codes, lengths), where

    @cached_property
    def unseen(self) -> np.ndarray:
        """Which test words are not among the training words."""
        return self.pooled[1][len(self.train) :] >= self.n_distinct


def draw_sample(
    target: DFA,
    count: int,
    distribution: Distribution,
    random_state: RandomState = None,
    *,
    balanced: bool = False,
    noise: float = 0.0,
) -> Sample:
    """Draw words, and label them by an automaton.

    Parameters
    ----------
    target
        The automaton.
    count
        How many words. Raising it keeps the words and labels already drawn.
    distribution
        How words are drawn. A sample of all words up to a length is as large and as balanced as it comes.
    random_state
        A seed, for the same sample each time.
    balanced
        Draw accepted and rejected words in turn.
    noise
        The probability that a label is then flipped.

    Returns
    -------
    Sample
        It has `.words`, a sequence of words, and `.labels`, an array in which `True` is "in the language".

    Examples
    --------
    >>> from regkern_core import divisible
    >>> draw_sample(divisible(2), 7, Distribution("all", 2))
    Sample of 7 words
      4 accepted: ε, 0, 00, 10
      3 rejected: 1, 01, 11
    """
    require_dfa(target, "The target")
    _require_distribution(distribution)
    count = whole_number(count, "The number of strings")
    number_between(noise, "Noise, the share of wrong labels,", 0, 1)
    seed = derive(random_state, "sample")
    if balanced and distribution.lengths != "all":
        words = distribution.draw_classes(target, np.arange(count) % 2 == 0, seed)
    else:
        words = distribution.draw(target.alphabet, count, seed)
    return _with_flipped_labels(Sample(words, accepted(target, words)), noise, seed)


def _with_flipped_labels(sample: Sample, noise: float, seed: int) -> Sample:
    if noise == 0:
        return sample
    flipped = stream(seed, "noise").random(len(sample)) < noise
    return Sample(sample.words, sample.labels ^ flipped)


def _require_distribution(value: object) -> None:
    if not isinstance(value, Distribution):
        raise InputError(
            f'Words are drawn from a Distribution, such as Distribution("poisson", 10), not {quoted(value)}.'
        )


def distribution_for_test(distribution: Distribution, longer: bool) -> Distribution:
    """Where test words come from: the same distribution, or one of twice the mean length.

    After all words up to length l nothing short is unseen, so test words have l + 1 to 2l + 1 symbols.
    """
    if distribution.lengths == "all":
        return Distribution("uniform", 1.5 * int(distribution.length) + 1, shortest=int(distribution.length) + 1)
    return replace(distribution, length=2 * distribution.length) if longer else distribution


def draw_split(
    target: DFA,
    n_train: int,
    n_test: int,
    distribution: Distribution,
    random_state: RandomState = None,
    *,
    balanced: bool = False,
    noise: float = 0.0,
    longer: bool = False,
) -> Split:
    """Draw independent samples for training and for testing, as `.train` and `.test`.

    Parameters
    ----------
    target, distribution, random_state, balanced
        As for `draw_sample`.
    n_train, n_test
        How many words each sample has.
    noise
        The probability that a training label is flipped. Test labels are always right.
    longer
        Draw test words of twice the mean length.

    Examples
    --------
    >>> from regkern_core import tomita
    >>> split = draw_split(tomita(4), 300, 1000, Distribution("poisson", 10), random_state=0)
    >>> len(split.train.words), len(split.test.labels)
    (300, 1000)
    """
    _require_distribution(distribution)
    seed = derive(random_state, "split")
    for_test = distribution_for_test(distribution, longer)
    return Split(
        draw_sample(target, n_train, distribution, derive(seed, "train"), balanced=balanced, noise=noise),
        draw_sample(target, n_test, for_test, derive(seed, "test"), balanced=balanced),
    )


def with_noise(clean: Split, noise: float, random_state: int) -> Split:
    """What `draw_split` gives with `noise`, made from what it gave with none. Both must have one `random_state`."""
    seed = derive(derive(derive(random_state, "split"), "train"), "sample")
    return Split(_with_flipped_labels(clean.train, noise, seed), clean.test)


def hold_out(sample: Sample, share: float, random_state: RandomState = None) -> Split:
    """Shuffle `sample`, and keep `share` of each class for testing, leaving some of each to train on."""
    order = stream(random_state, "hold out").permutation(len(sample))
    held = np.zeros(len(sample), bool)
    for label in False, True:
        places = np.flatnonzero(sample.labels[order] == label)
        wanted = max(1, round(share * len(places)))
        held[places[: min(wanted, len(places) - 1)]] = True
    if not held.any():
        raise InputError("The sample is too small to hold any of it out for testing. Add labelled strings.")
    return Split(sample[order[~held]], sample[order[held]])
