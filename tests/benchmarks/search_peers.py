"""The learners that the search is compared with. Each takes a problem, and returns its verdicts on the test words."""

import numpy as np
import psutil
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.pipeline import make_pipeline

from regkern_core.learners.peers import run_peer
from regkern_core.learners.random_dfa import RandomDFAClassifier
from regkern_core.progress import watching
from regkern_core.samples.words import accepted

PEER_SECONDS = 20  # Of processor time, which is over three times what the search takes.
LONGEST_SUBSTRING = 6  # The longest pattern in MLRegTest.
MOST_SUBSTRINGS = 2000


def substrings(word):
    """With marks for the two ends, so that prefixes and suffixes are features too."""
    marked = ("<start>", *word, "<end>")
    sizes = range(1, LONGEST_SUBSTRING + 1)
    return [" ".join(marked[at : at + size]) for size in sizes for at in range(len(marked) - size + 1)]


def boosted_trees(split):
    """200 trees of depth 4, on counts of the substrings that differ most between the classes."""
    counter = CountVectorizer(analyzer=substrings, min_df=2, dtype=np.float32)
    counts = counter.fit_transform(split.train.words)
    trees = make_pipeline(
        SelectKBest(chi2, k=min(MOST_SUBSTRINGS, counts.shape[1])),
        GradientBoostingClassifier(n_estimators=200, max_depth=4, max_features=0.3, random_state=0),
    )
    return trees.fit(counts, split.train.labels).predict(counter.transform(split.test.words))


def paper(split):
    model = RandomDFAClassifier(n_features=1000, max_states=18, alphabet=split.train.words.alphabet, random_state=0)
    return model.fit(split.train.words, split.train.labels).predict(split.test.words)


def merging_peer(name, split):
    """RPNI or EDSM. Returns None if it gave no answer in time."""
    try:
        with watching(stop_late_peer):
            result = run_peer(name, split.train, 100 * PEER_SECONDS)
    except TimeoutError:
        return None
    return None if result.dfa is None else accepted(result.dfa, split.test.words)


def stop_late_peer():
    """`run_peer` goes by the clock, which on a busy machine would be unfair to a process of low priority."""
    if any(sum(child.cpu_times()[:2]) > PEER_SECONDS for child in psutil.Process().children()):
        raise TimeoutError
