"""The classical state-merging learners, RPNI and EDSM, as AALpy implements them.

Neither can be interrupted, and either may run for hours. So each run gets a process of its own, which
has low priority and can be killed.
"""

import json
import math
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from typing import IO, ClassVar, Literal, Self, get_args

import numpy as np
from numpy.typing import ArrayLike

from regkern_core import limits
from regkern_core.dfa.alphabet import Word
from regkern_core.dfa.automaton import DFA
from regkern_core.errors import InputError, quoted
from regkern_core.learners import peer_process
from regkern_core.learners.base import WordClassifier
from regkern_core.progress import checkpoint
from regkern_core.samples.sample import Sample
from regkern_core.samples.words import Words, accepted

Peer = Literal["RPNI", "EDSM"]
Outcome = Literal["finished", "out of time", "out of memory", "failed"]

MEMORY = limits.MEMORY.most  # Bytes for one run. AALpy keeps several objects for each prefix of each word.
_POLL = 0.05  # Seconds between checkpoints while a run is waited for.
_WORDS_AT_ONCE = 200  # So many of the longest words are written out between two checkpoints.


@dataclass(frozen=True)
class PeerResult:
    """`dfa` is minimal and complete if the run finished, and `None` otherwise; `outcome` says why.

    `seconds` is the processor time that learning took, or else how long the run was waited for.
    """

    dfa: DFA | None
    seconds: float
    outcome: Outcome = "finished"


class PeerStopped(InputError):
    """A peer did not finish, and `outcome` says why."""

    def __init__(self, message: str, outcome: Outcome = "failed") -> None:
        super().__init__(message)
        self.outcome = outcome


class _PeerClassifier(WordClassifier):
    """A peer with scikit-learn's conventions. A word's score is 1 if `dfa_` accepts it, and otherwise −1."""

    _name: ClassVar[Peer]

    def __init__(self, seconds: float = 60, alphabet: Iterable[str] | None = None) -> None:
        self.seconds = seconds
        self.alphabet = alphabet

    def fit(self, X: Iterable[Word], y: ArrayLike) -> Self:
        """Learn `dfa_` from the words `X` and their labels `y`."""
        result = run_peer(self._name, Sample(*self._read(X, y)), self.seconds)
        if result.dfa is None:
            reasons = {
                "out of time": f"did not finish in {self.seconds:g} s",
                "out of memory": f"needed more than {MEMORY / 1e6:,.0f} MB of memory",
                "failed": "stopped without a result",
            }
            raise PeerStopped(f"{self._name} {reasons[result.outcome]}. Try fewer or shorter strings.", result.outcome)
        self.dfa_ = result.dfa
        return self

    def _scores(self, words: Words) -> np.ndarray:
        return np.where(accepted(self.dfa_, words), 1.0, -1.0)


class RPNI(_PeerClassifier):
    """Regular positive and negative inference, as AALpy implements it.

    It builds the tree of all prefixes of the words. Then it merges each state, in order, with the first earlier
    one that the labels allow. A repeated word counts with its majority label.

    Parameters
    ----------
    seconds
        After so long by the clock, or past 640 MB of memory, `fit` gives up with an `InputError`.
    alphabet
        The symbols. By default they are those of the training words.

    Attributes
    ----------
    dfa_
        The automaton, minimal and complete. It accepts the words of `classes_[1]`.

    Examples
    --------
    >>> RPNI().fit(["", "a", "aa", "aaa"], [True, False, True, False]).dfa_
    DFA(('a',), [[1], [0]], [True, False])
    """

    _name = "RPNI"


class EDSM(_PeerClassifier):
    """Evidence-driven state merging, as AALpy implements it.

    It is like `RPNI`, but always makes the merge that the most labels speak for. That is slower, and needs fewer words.

    Parameters
    ----------
    seconds
        After so long by the clock, or past 640 MB of memory, `fit` gives up with an `InputError`.
    alphabet
        The symbols. By default they are those of the training words.

    Attributes
    ----------
    dfa_
        The automaton, minimal and complete. It accepts the words of `classes_[1]`.

    Examples
    --------
    >>> EDSM().fit(["", "a", "aa", "aaa"], ["even", "odd", "even", "odd"]).predict(["aaaaa"]).tolist()
    ['odd']
    """

    _name = "EDSM"


def run_peer(name: Peer, sample: Sample, seconds: float) -> PeerResult:
    """Learn from `sample` with a peer, giving up after `seconds` by the clock.

    The peers need consistent labels, so a repeated word gets its majority label, and a tie is left out.
    """
    if name not in get_args(Peer):
        raise InputError(f"The peers are RPNI and EDSM, so there is no {quoted(name)}.")
    if not isinstance(seconds, Real) or not 0 < seconds < math.inf:
        raise InputError(f"A peer's time limit must be a number of seconds above 0, not {quoted(seconds)}.")
    alphabet = sample.words.alphabet
    # Files in place of pipes: neither side can then block on the other.
    with tempfile.TemporaryFile() as request, tempfile.TemporaryFile() as reply:
        if _write_request(request, name, sample) == 0:
            return PeerResult(DFA(alphabet, [[0] * len(alphabet)], [False]), 0.0)
        request.seek(0)
        started = time.monotonic()
        status = _run(request, reply, seconds)
        waited = time.monotonic() - started
        if status == 0:
            reply.seek(0)
            answer = json.load(reply)
            return PeerResult(DFA(alphabet, answer["transitions"], answer["accepting"]).minimize(), answer["seconds"])
    if status == peer_process.OUT_OF_MEMORY:
        return PeerResult(None, waited, "out of memory")
    return PeerResult(None, seconds, "out of time") if waited >= seconds else PeerResult(None, waited, "failed")


def _write_request(file: IO[bytes], name: Peer, sample: Sample) -> int:
    """Write the distinct words with their majority labels, and return how many there are."""
    votes: Counter[bytes] = Counter()
    for key, label in zip(sample.words.keys(), sample.labels.tolist(), strict=True):
        votes[key] += 1 if label else -1
    keys = [key for key, vote in votes.items() if vote]
    words = []
    for start in range(0, len(keys), _WORDS_AT_ONCE):
        checkpoint()
        words += [str(np.frombuffer(key, np.int32).tolist()) for key in keys[start : start + _WORDS_AT_ONCE]]
    rest = {"name": name, "labels": [votes[key] > 0 for key in keys], "n_symbols": len(sample.words.alphabet)}
    file.write(f'{{"words": [{",".join(words)}], {json.dumps(rest)[1:]}'.encode())
    return len(keys)


def _run(request: IO[bytes], reply: IO[bytes], seconds: float) -> int | None:
    """The exit status of the peer's process, or `None` if it had to be killed. It never outlives this call."""
    # -P keeps this folder's modules from hiding any of AALpy's.
    command = [sys.executable, "-P", peer_process.__file__, str(seconds), str(MEMORY)]
    deadline = time.monotonic() + seconds
    with subprocess.Popen(command, stdin=request, stdout=reply, stderr=subprocess.DEVNULL) as process:
        try:
            while (left := deadline - time.monotonic()) > 0:
                checkpoint()
                with suppress(subprocess.TimeoutExpired):
                    return process.wait(min(_POLL, left))
            return process.poll()
        finally:
            process.kill()
