"""How the sample's words run through a table, kept up to date as the table changes.

Two things make a change cheap to judge. Only the words that use a changed transition are run again, and the
change is given up as soon as the first of those words show it to be hopeless.
"""

from typing import NamedTuple

import numpy as np

from regkern_core.jit import popcount
from regkern_core.learners.search.compiling import inner, lean
from regkern_core.learners.search.tally import Tally

HOPELESS = -1
_ONE = np.uint64(1)


class Trace(NamedTuple):
    """The words, and how they run through the present table."""

    rows: np.ndarray  # A padded row for each word, of symbol × n: add a state to get a cell of the table.
    lengths: np.ndarray
    votes: np.ndarray
    users: np.ndarray  # For each block of 64 words and each cell, one bit for each word: whether it uses that cell.
    ends: np.ndarray  # The state in which each word ends.
    counts: np.ndarray  # For each state, the votes of the words that end there.


def trace_of(tally: Tally, table: np.ndarray, n: int) -> tuple[Trace, int]:
    """Run all the words through a table of `n` states. Returns the trace and the steps taken."""
    m, lengths = len(tally), tally.words.lengths
    rows = np.full((m, lengths[-1]), tally.n_symbols * n, np.uint16 if len(table) < 2**16 else np.uint32)
    rows[np.arange(lengths[-1]) < lengths[:, None]] = tally.words.codes * n
    users = np.zeros(((m + 63) // 64, len(table)), np.uint64)
    trace = Trace(rows, lengths, tally.votes, users, np.zeros(m, np.uint8), np.zeros((n, 2), np.int64))
    steps = retrace(trace, table, np.arange(m, dtype=np.uint32), m)
    np.add.at(trace.counts, trace.ends, tally.votes)
    return trace, 200_000 + 6 * steps


@inner
def _four(words: np.ndarray, at: int, count: int) -> tuple[int, int, int, int]:
    """The next four of `words[:count]`, repeating the last if they run out. The fourth is the longest.

    Words are run four abreast, so that the processor need not wait for one look-up before it starts another.
    """
    last = count - 1
    return words[at], words[min(at + 1, last)], words[min(at + 2, last)], words[min(at + 3, last)]


@inner
def _bit(word: int) -> np.uint64:
    return _ONE << np.uint64(word & 63)


@lean
def retrace(trace: Trace, table: np.ndarray, words: np.ndarray, count: int) -> int:
    """Bring `users` and `ends` up to date for `words[:count]`, and return the steps taken."""
    rows, users = trace.rows, trace.users
    done = steps = 0
    while done < count:  # One block of 64 words at a time.
        block = words[done] >> 6
        stop = done
        mask = np.uint64(0)
        while stop < count and words[stop] >> 6 == block:
            mask |= _bit(words[stop])
            stop += 1
        flags = users[block]
        for cell in range(len(flags)):
            flags[cell] &= ~mask
        flags[-1] |= mask
        for at in range(done, stop, 4):
            a, b, c, d = _four(words, at, stop)
            p = q = r = s = table[-1]
            for t in range(trace.lengths[d]):
                i, j, u, v = rows[a, t] + p, rows[b, t] + q, rows[c, t] + r, rows[d, t] + s
                flags[i] |= _bit(a)
                flags[j] |= _bit(b)
                flags[u] |= _bit(c)
                flags[v] |= _bit(d)
                p, q, r, s = table[i], table[j], table[u], table[v]
            trace.ends[a], trace.ends[b], trace.ends[c], trace.ends[d] = p, q, r, s
            steps += 7 * trace.lengths[d] + 32
        done = stop
        steps += 20 + len(flags) // 6
    return steps


@inner
def rerun(
    trace: Trace,
    table: np.ndarray,
    cells: np.ndarray,
    changed: int,
    surprise: np.ndarray,
    drift: float,
    limit: float,
    words: np.ndarray,
    landed: np.ndarray,
) -> tuple[int, int]:
    """List in `words` those that use `cells[:changed]`, and note in `landed` where `table` now takes them.

    Returns how many there are, or HOPELESS once the harm done passes `limit`; and the steps taken. The harm is
    the rise in the words' `surprise[state, label]`, plus a part of `drift`, a cost that all the words share.
    """
    rows, votes, ends = trace.rows, trace.votes, trace.ends
    blocks = len(trace.users)
    count = done = steps = 0
    harm = 0.0
    for block in range(blocks):
        bits = np.uint64(0)
        for at in range(changed):
            bits |= trace.users[block, cells[at]]
        steps += 2 * changed + 4
        while bits:
            words[count] = 64 * block + np.int64(popcount(~bits & (bits - _ONE)))  # The lowest set bit.
            bits &= bits - _ONE
            count += 1
        while done + 4 <= count or (block == blocks - 1 and done < count):
            a, b, c, d = _four(words, done, count)
            p = q = r = s = table[-1]
            for t in range(trace.lengths[d]):
                p, q = table[rows[a, t] + p], table[rows[b, t] + q]
                r, s = table[rows[c, t] + r], table[rows[d, t] + s]
            landed[a], landed[b], landed[c], landed[d] = p, q, r, s
            for at in range(done, min(done + 4, count)):
                word = words[at]
                for label in range(2):
                    harm += votes[word, label] * (surprise[landed[word], label] - surprise[ends[word], label])
            done += 4
            steps += 4 * trace.lengths[d] + 32
        # The words so far may not be typical, so count less than their part of a loss and more of a gain.
        part = (block + 1) / blocks
        if harm + drift * (part / 2 if drift >= 0 else np.sqrt(part)) > limit:
            return HOPELESS, steps
    return count, steps


@inner
def move_votes(trace: Trace, words: np.ndarray, count: int, source: np.ndarray, target: np.ndarray) -> None:
    """In `counts`, move the votes of each of `words[:count]` from its state in `source` to that in `target`."""
    counts, votes = trace.counts, trace.votes
    for at in range(count):
        word = words[at]
        for label in range(2):
            counts[source[word], label] -= votes[word, label]
            counts[target[word], label] += votes[word, label]
