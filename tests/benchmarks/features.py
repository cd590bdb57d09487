"""Random-automata features and their classifier, against what one would write instead."""

import itertools
import resource
import time

import numba
import numpy as np
from sklearn.svm import SVC

from regkern_core.kernels.features import RandomDFAFeatures
from regkern_core.learners.random_dfa import RandomDFAClassifier
from regkern_core.samples.words import encode
from tests.benchmarks.timing import best_times, strings


def padded(words, alphabet):
    lengths = np.array([len(word) for word in words])
    points = np.frombuffer("".join(word.ljust(lengths.max(), alphabet[0]) for word in words).encode(), np.uint8)
    return (points - ord(alphabet[0])).reshape(len(words), -1), lengths


@numba.njit
def triple_loop(transitions, accepting, codes, lengths):
    features = np.empty((len(lengths), len(transitions)), np.uint8)
    for t in range(len(transitions)):
        for i in range(len(lengths)):
            state = 0
            for at in range(lengths[i]):
                state = transitions[t, state, codes[i, at]]
            features[i, t] = accepting[t, state]
    return features


def numpy_features(transitions, accepting, words):
    """All automata step together, on the words that are still long enough."""
    count, n, k = transitions.shape
    codes, lengths = padded(words, "01")
    order = np.argsort(-lengths)
    flat = ((transitions + n * np.arange(count)[:, None, None]) * k).astype(np.int32).ravel()
    states = np.tile(np.arange(count, dtype=np.int32) * n * k, (len(words), 1))
    for at in range(lengths.max()):
        live = np.count_nonzero(lengths > at)
        states[:live] = flat.take(states[:live] + codes[order[:live], at, None])
    return np.repeat(accepting.ravel(), k).astype(np.float32).take(states)[np.argsort(order)]


def numpy_svc(train, labels, test, count, n=18):
    rng = np.random.default_rng(0)
    transitions, accepting = rng.integers(n, size=(count, n, 2)), rng.random((count, n)) < 0.5
    seen, new = numpy_features(transitions, accepting, train), numpy_features(transitions, accepting, test)
    return SVC(kernel="precomputed", C=1000).fit(seen @ seen.T / count, labels).predict(new @ seen.T / count)


def feature_ratios(alphabet, n, length, m, count):
    """How many times quicker than the plain loop the answers come: as bits, as bytes like its own, and as floats.

    Both sides start from words that are already encoded. The classifiers use bits.
    """
    words, _ = strings(m, length, alphabet)
    features = RandomDFAFeatures(count, n, random_state=0).fit(words)
    encoded = encode(words, alphabet)
    arguments = features.automata_.transitions, features.automata_.accepting, *padded(words, alphabet)
    assert (features.transform(words) == triple_loop(*arguments)).all()
    jobs = [
        lambda: triple_loop(*arguments),
        lambda: features.bits(encoded),
        lambda: features.bits(encoded).unpack(np.uint8),
        lambda: features.transform(encoded),
    ]
    # Each job is timed by itself, or else the one after the plain loop would pay for refilling the caches.
    plain, *ours = (best_times(job, repeats=5)[0] for job in jobs)
    ratios = plain / np.array(ours)
    print(f"{len(alphabet)} symbols, n = {n}, length {length}: bits, bytes, floats {ratios.round(1)}")
    return ratios


def fit_ratio(m, count):
    (train, labels), (test, _) = strings(m, 15), strings(m, 15, seed=1)
    ours, theirs = best_times(
        lambda: RandomDFAClassifier(count, 18, random_state=0).fit(train, labels).predict(test),
        lambda: numpy_svc(train, labels, test, count),
    )
    print(f"fit and predict, m = {m}, T = {count}: {ours * 1e3:.1f} ms, {theirs / ours:.1f}×")


def largest():
    start = time.process_time()
    RandomDFAClassifier(50_000, 18, random_state=0).fit(*strings(10_000, 15))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"fit, m = 10,000, T = 50,000: {time.process_time() - start:.1f} s, peak memory {peak:.2f} GB")


if __name__ == "__main__":
    for m, count, lengths in (300, 1000, [8, 15]), (2000, 4000, [8, 15]), (2000, 4000, [100]):
        print(f"m = {m}, T = {count}")
        ratios = [feature_ratios(*case, m, count) for case in itertools.product(["01", "abcd"], [10, 25], lengths)]
        print(f"geometric means: {np.exp(np.log(ratios).mean(axis=0)).round(1)}")
    fit_ratio(300, 1000)
    fit_ratio(1500, 8000)
    largest()
