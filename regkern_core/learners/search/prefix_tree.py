"""The tree of the words' prefixes, and how one of its nodes is folded into another."""

from typing import NamedTuple

import numpy as np

from regkern_core.learners.search.compiling import inner, lean, whole
from regkern_core.learners.search.description import UNKNOWN
from regkern_core.learners.search.merge_evidence import NO_WALKS, Odds, label_evidence, walk_log_chance
from regkern_core.learners.search.steps import SLICE
from regkern_core.learners.search.tally import Tally

_REFUTED = -12.0  # A trial merge is given up when its evidence falls to this.


class Tree(NamedTuple):
    """A prefix tree, or what merging has made of one."""

    children: np.ndarray  # node × symbol
    traffic: np.ndarray  # node × symbol × label: how many words go this way. One more symbol means "end here".
    pairs: np.ndarray  # The nodes that the latest fold joined: (kept, gone).


def prefix_tree(tally: Tally, start: np.ndarray) -> Tree:
    """The words follow the transitions `start`, and branch off into trees where those are UNKNOWN."""
    most, k = len(tally.words.codes) + len(start), tally.n_symbols
    tree = Tree(np.empty((most, k), np.int32), np.empty((most, k + 1, 2), np.int32), np.empty((most, 2), np.int32))
    tree.children[: len(start)] = start
    tree.traffic[: len(start)] = 0
    size = _grow(tree, len(start), tally.words.codes, tally.words.offsets, tally.votes)
    return Tree(*(array[:size] for array in tree))


@lean
def _grow(tree: Tree, size: int, codes: np.ndarray, offsets: np.ndarray, votes: np.ndarray) -> int:
    """Add the words that have votes to a tree of `size` nodes, and return its new size."""
    children, traffic, _ = tree
    k = children.shape[1]
    for word in range(len(votes)):
        if votes[word, 0] + votes[word, 1] == 0:
            continue
        node = 0
        for at in range(offsets[word], offsets[word + 1] + 1):
            way = codes[at] if at < offsets[word + 1] else k
            for label in range(2):
                traffic[node, way, label] += votes[word, label]
            if way < k:
                if children[node, way] == UNKNOWN:
                    for symbol in range(k):
                        children[size, symbol] = UNKNOWN
                    for symbol in range(k + 1):
                        traffic[size, symbol, 0] = traffic[size, symbol, 1] = 0
                    children[node, way] = size
                    size += 1
                node = children[node, way]
    return size


@lean
def fold(tree: Tree, odds: Odds, parent: int, symbol: int, red: int, floor: float) -> tuple[float, int]:
    """Merge a blue node into `red`, stopping if the evidence falls to `floor`. Returns it, and the pairs joined."""
    children, traffic, pairs = tree
    k = children.shape[1]
    pairs[0, 0], pairs[0, 1] = red, children[parent, symbol]
    children[parent, symbol] = red
    evidence = 0.0
    done, count = 0, 1
    while done < count and evidence > floor:
        kept, gone = np.uint32(pairs[done, 0]), np.uint32(pairs[done, 1])
        evidence += label_evidence(traffic, kept, gone, odds.labels)
        walked = False
        if odds.walkers != NO_WALKS:
            apart = walk_log_chance(traffic, gone, odds)
            walked = apart < 0  # If no walk comes here, walks have nothing to say.
            if walked:
                evidence -= apart + walk_log_chance(traffic, kept, odds)
        for way in range(k + 1):
            traffic[kept, way, 0] += traffic[gone, way, 0]
            traffic[kept, way, 1] += traffic[gone, way, 1]
            if way < k and children[gone, way] != UNKNOWN:
                if children[kept, way] == UNKNOWN:
                    children[kept, way] = children[gone, way]
                else:
                    pairs[count, 0], pairs[count, 1] = children[kept, way], children[gone, way]
                    count += 1
        if walked:
            evidence += walk_log_chance(traffic, kept, odds)
        done += 1
    return evidence, done


@inner
def _unfold(tree: Tree, parent: int, symbol: int, count: int) -> None:
    """Undo `fold`. A node that was folded in has not been touched since, so it still says what it added."""
    children, traffic, pairs = tree
    k = children.shape[1]
    for at in range(count - 1, -1, -1):
        kept, gone = np.uint32(pairs[at, 0]), np.uint32(pairs[at, 1])
        for way in range(k + 1):
            traffic[kept, way, 0] -= traffic[gone, way, 0]
            traffic[kept, way, 1] -= traffic[gone, way, 1]
            if way < k and children[kept, way] == children[gone, way]:
                children[kept, way] = UNKNOWN
    children[parent, symbol] = pairs[0, 1]


@lean
def weigh(
    tree: Tree, odds: Odds, parent: int, symbol: int, reds: np.ndarray, done: int, evidence: np.ndarray
) -> tuple[int, int]:
    """Fill `evidence[done:]` for one blue node against each red, pausing if it takes long. Returns `done` and steps."""
    k, steps = tree.children.shape[1], 0
    pair_steps = 35 + 6 * k if odds.walkers == NO_WALKS else 90 + 8 * k
    while done < len(reds) and steps < SLICE:
        evidence[done], count = fold(tree, odds, parent, symbol, whole(reds[done]), _REFUTED)
        _unfold(tree, parent, symbol, count)
        done += 1
        steps += 60 + count * pair_steps
    return done, steps
