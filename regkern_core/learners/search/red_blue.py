"""Evidence-driven state merging (EDSM), in the red-blue form of Lang, Pearlmutter and Price (1998).

Start from the tree of the words' prefixes. *Red* nodes are states of the answer, and their other children
are *blue*. Each round merges a blue node into a red one, folding its subtree in, or else turns it red.
The merge with the most evidence is made, and `merge_evidence.py` says what counts as evidence.
"""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from regkern_core.learners.search.description import MAX_STATES, UNKNOWN
from regkern_core.learners.search.merge_evidence import NO_WALKS, Odds, walk_log_chance
from regkern_core.learners.search.prefix_tree import Tree, fold, prefix_tree, weigh
from regkern_core.learners.search.tally import Tally


class Plan(NamedTuple):
    """How to merge. The default is EDSM."""

    breadth: int = 32  # How many of the busiest blue nodes each round weighs.
    blur: float = 0.0  # Each blue node's evidence is scaled at random by up to this share, so that runs differ.
    sampled: bool = False  # Whether to draw each blue node's partner by its odds, or take the likeliest.
    max_reds: int = MAX_STATES - 1  # One state is left for a sink.


class Merged(NamedTuple):
    """What a run of merging ends with."""

    transitions: np.ndarray  # UNKNOWN where no word decided, or among walks no walk.
    evidence: float  # Of all the merges together.
    walk_nats: float  # The cost of the walks given these transitions.


class _Option(NamedTuple):
    evidence: float
    parent: int  # The blue node is this red node's child on `symbol`.
    symbol: int
    partner: int


def merge(
    tally: Tally, odds: Odds, plan: Plan, rng: np.random.Generator, start: np.ndarray | None = None
) -> Generator[int, None, Merged]:
    """Merge the prefix tree of `tally`, yielding the steps taken as it goes.

    `start` holds transitions that are already decided. The states of it that the words reach are red.
    """
    if start is None:
        start = np.full((1, tally.n_symbols), UNKNOWN)
    tree = prefix_tree(tally, start)
    yield 300_000 + 2 * tree.traffic.size + 15 * len(tally.words.codes)
    reds = np.flatnonzero(tree.traffic[: len(start)].any(axis=(1, 2))).astype(np.int32)
    unused = ~tree.traffic[reds, :-1].any(axis=2)
    tree.children[reds] = np.where(unused, UNKNOWN, tree.children[reds])
    rank = np.full(len(tree.children) + 1, UNKNOWN)  # Each node's place in `reds`. The last entry is UNKNOWN's.
    rank[reds] = np.arange(len(reds))

    total = 0.0
    while blues := _busiest_blues(tree, reds, rank, odds.walkers)[: plan.breadth]:
        yield 40_000 + 20 * len(reds) * tally.n_symbols
        options = []
        for parent, symbol in blues:
            evidence = np.empty(len(reds))
            done = 0
            while done < len(reds):
                done, steps = weigh(tree, odds, parent, symbol, reds, done, evidence)
                yield steps + 10_000
            if plan.sampled:
                # With Gumbel noise added, each choice comes first as often as its odds say. To stay apart has odds 1.
                noise = rng.gumbel(size=len(reds) + 1)
                evidence += noise[1:] - noise[0]
            best = evidence.argmax()
            if evidence[best] < 0 and len(reds) < plan.max_reds:
                rank[tree.children[parent, symbol]] = len(reds)
                reds = np.append(reds, tree.children[parent, symbol])
                break
            luck = 1 + plan.blur * rng.random()
            options.append(_Option(evidence.item(best) * luck, parent, symbol, reds.item(best)))
        else:  # No blue node turned red.
            chosen = max(options, key=lambda option: option.evidence)
            total += fold(tree, odds, chosen.parent, chosen.symbol, chosen.partner, -np.inf)[0]

    transitions = rank[tree.children[reds]]
    if odds.walkers == NO_WALKS:
        return Merged(transitions, total, walk_nats=0.0)
    transitions[tree.traffic[reds, :-1, odds.walkers] == 0] = UNKNOWN
    yield 4000 * len(reds)
    return Merged(transitions, total, -sum(walk_log_chance(tree.traffic, red, odds) for red in reds.astype(np.uint32)))


def with_sink(transitions: np.ndarray) -> np.ndarray:
    """The transitions with one more state, which the UNKNOWN ones lead to and which is never left."""
    extended = np.vstack([transitions, np.full(transitions.shape[1], UNKNOWN)])
    return np.where(extended == UNKNOWN, len(transitions), extended)


def _busiest_blues(tree: Tree, reds: np.ndarray, rank: np.ndarray, walkers: int) -> list[tuple[int, int]]:
    """Blue nodes as (parent, symbol). Among walks, a node that no walk reaches is left to the sink."""
    traffic = tree.traffic[reds, :-1]
    busy = traffic[:, :, 0] + traffic[:, :, 1] if walkers == NO_WALKS else traffic[:, :, walkers]
    parents, symbols = np.nonzero((busy > 0) & (rank[tree.children[reds]] == UNKNOWN))
    order = np.argsort(-busy[parents, symbols], kind="stable")
    return list(zip(reds[parents[order]].tolist(), symbols[order].tolist(), strict=True))
