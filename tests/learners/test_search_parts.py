"""The search's compiled loops, each against the obvious slow version."""

from collections import Counter
from itertools import combinations, product
from math import comb, exp, factorial, inf, log

import numpy as np
import pytest
from scipy.special import betaln

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.families import tomita
from regkern_core.dfa.sampling import random_dfa
from regkern_core.learners.search import prefix_tree as trees
from regkern_core.learners.search.by_breeding import product as product_table
from regkern_core.learners.search.chain import Chain
from regkern_core.learners.search.description import (
    UNKNOWN,
    from_table,
    label_nats,
    log_tables,
    reach,
    table_nats,
    to_table,
)
from regkern_core.learners.search.merge_evidence import (
    EVENNESS,
    FINAL_SHARE,
    NO_WALKS,
    ONE_MORE_EXIT,
    STOP_WEIGHT,
    odds_for,
)
from regkern_core.learners.search.moves import REDIRECT, RESHAPE, SPLIT, SWAP, redirect, split, swap
from regkern_core.learners.search.pool import Pool
from regkern_core.learners.search.red_blue import Plan, merge, with_sink
from regkern_core.learners.search.reshaping import reshape
from regkern_core.learners.search.tally import Tally
from regkern_core.learners.search.tightness import length_shares, state_shares, tightness_nats
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.sample import draw_sample
from regkern_core.samples.words import encode

LOGS = log_tables(1000, 8)


def tally_of(target, count, distribution, noise=0.0):
    sample = draw_sample(target, count, distribution, 0, noise=noise)
    return Tally.of(sample.words, sample.labels, 10**6)


@pytest.fixture(scope="module")
def tally():
    """Noisy, with repeats, conflicts and the empty word, and more than two blocks of 64 distinct words."""
    return tally_of(random_dfa(6, "abc", 1), 400, Distribution("geometric", 5), noise=0.1)


def finish(generator):
    try:
        while True:
            next(generator)
    except StopIteration as stop:
        return stop.value


def merged(tally, noise=0.0, start=None):
    return with_sink(finish(merge(tally, odds_for(tally, noise), Plan(), np.random.default_rng(0), start)).transitions)


def slow_path(table, n, word):
    """The cells that a word uses, and the state that it ends in."""
    cells, state = [len(table) - 1], int(table[-1])
    for symbol in word:
        cells.append("abc".index(symbol) * n + state)
        state = int(table[cells[-1]])
    return cells, state


def slow_sequence_nats(counts, prior):
    """Predict the outcomes one by one, from how often each has come so far."""
    outcomes = [seen for count in counts for seen in range(count)]
    return -sum(log((seen + prior) / (so_far + prior * len(counts))) for so_far, seen in enumerate(outcomes))


def slow_table_nats(transitions):
    n, k = transitions.shape
    named = exceptions = 0
    for state, row in enumerate(transitions.tolist()):
        free = max(row.count(state), int((transitions[0] == row).sum()) if state else 0)
        commonest = max(Counter(row).values())
        named, exceptions = named + (commonest > free), exceptions + k - max(free, commonest)
    sparse = 3**n * (n * k + 1) * comb(n * k, exceptions) * n ** (named + exceptions)
    return log(n**2 * min(n ** (n * k), sparse)) - log(factorial(n - 1))


def fast_table_nats(table, n):
    order, scratch = np.empty(n, np.uint8), np.empty(n, np.int64)
    return table_nats(table, order, reach(table, order, scratch), LOGS, scratch)


def test_a_tally_counts_each_word_and_keeps_the_shortest_of_each_class():
    words, labels = ["000", "1", "", "1", "1", "00", "1111"], np.array([0, 1, 0, 0, 1, 0, 1], bool)
    tally = Tally.of(encode(words), labels, 100)
    assert list(tally.words) == ["", "1", "00", "000", "1111"]
    assert tally.votes.tolist() == [[1, 0], [1, 2], [1, 0], [1, 0], [0, 1]]
    assert list(tally.shortest(area=6).words) == ["", "1", "00"]
    assert list(tally.shortest(count=1).words) == ["", "1"]


def test_label_cost():
    counts = np.array([[0, 0], [7, 0], [3, 40], [1, 1]])
    assert label_nats(counts, LOGS) == pytest.approx(sum(slow_sequence_nats(row, 0.5) for row in counts), abs=1e-3)


@pytest.mark.parametrize("seed", range(6))
def test_table_cost_counts_the_reachable_states_only(seed):
    rng = np.random.default_rng(seed)
    transitions = np.where(rng.random((7, 8)) < seed / 6, np.arange(7)[:, None], rng.integers(7, size=(7, 8)))
    table = to_table(transitions, 10)
    table[-1] = seed
    reachable = {seed}
    for _ in range(7):
        reachable |= set(transitions[list(reachable)].ravel().tolist())
    assert len(from_table(table, 10)) == len(reachable)
    assert fast_table_nats(table, 10) == pytest.approx(slow_table_nats(from_table(table, 10)), abs=1e-2)


def test_moves_report_every_reachable_cell_that_they_change():
    rng, n = np.random.default_rng(0), 6
    order, cells = np.empty(n, np.uint8), np.empty(4 * n + 1, np.int64)
    for turn in range(600):
        before = to_table(rng.integers(4, size=(4, 3)), n)
        table, size = before.copy(), reach(before, order, np.empty(n, np.int64))
        move, arguments = [(reshape, (order, size)), (split, (order, size)), (redirect, (n,)), (swap, (n,))][turn % 4]
        count = move(table, *arguments, rng, cells)
        count = count[0] if move in (reshape, split) else count
        differ = set(np.flatnonzero(table != before).tolist())
        assert all(cell < 3 * n and cell % n not in order[:size] for cell in differ - set(cells[:count].tolist()))
        assert table.max() < n


@pytest.mark.parametrize("seed", range(10))
def test_a_split_sends_some_words_to_a_copy_of_the_state_that_they_ended_in(tally, seed):
    rng, n = np.random.default_rng(seed), 6
    before = to_table(rng.integers(4, size=(4, 3)), n)
    order, cells = np.empty(n, np.uint8), np.empty(len(before), np.int64)
    table, size = before.copy(), reach(before, order, np.empty(n, np.int64))
    _, original = split(table, order, size, rng, cells)
    ends = {(slow_path(before, n, word)[1], slow_path(table, n, word)[1]) for word in tally.words}
    assert {(old, new) for old, new in ends if old != new} == {(original, order[size])}


def test_a_table_with_no_spare_state_is_not_split():
    table = to_table(tomita(5).transitions, 4)
    count, _ = split(table, np.arange(4, dtype=np.uint8), 4, np.random.default_rng(0), np.empty(len(table), np.int64))
    assert count == 0
    assert (table == to_table(tomita(5).transitions, 4)).all()


@pytest.mark.parametrize(
    ("moves", "tight"), [(REDIRECT, False), (SPLIT, False), (SWAP, False), (RESHAPE, False), (RESHAPE, True)]
)
def test_a_chain_keeps_its_books(tally, moves, tight):
    if tight:
        tally = tally[np.flatnonzero(["cc" not in word for word in tally.words])]
    n, rng = 8, np.random.default_rng(0)
    start = rng.integers(5, size=(5, 3))
    chain = Chain(tally, start, n, moves, LOGS, tight)
    chain.run(3_000_000, 3.0, rng)
    assert (chain._table != to_table(start, n)).any()

    counts, best_counts = np.zeros((2, n, 2), np.int64)
    for i, word in enumerate(tally.words):
        cells, end = slow_path(chain._table, n, word)
        used = np.flatnonzero(chain.trace.users[i // 64] >> np.uint64(i % 64) & np.uint64(1))
        assert {cell for cell in used.tolist() if not 3 * n <= cell < 4 * n} == set(cells)  # Padding aside.
        assert chain.trace.ends[i] == end
        counts[end] += tally.votes[i]
        best_counts[slow_path(chain._best, n, word)[1]] += tally.votes[i]
    assert (chain.trace.counts == counts).all()
    energy = label_nats(best_counts, LOGS)
    if moves == RESHAPE:
        energy += fast_table_nats(chain._best, n)
    if tight:
        saved = tightness_nats(tally.end_counts(chain.best()), state_shares(chain.best(), length_shares(tally)), LOGS)
        assert saved > 0
        energy -= saved
    assert chain.lowest == pytest.approx(energy, abs=1e-3)


def test_a_chain_visits_tables_as_often_as_their_energy_says():
    tally, n, rng = (
        Tally.of(encode(["", "a", "aa", "aaa"]), np.array([1, 0, 1, 0], bool), 100),
        2,
        np.random.default_rng(0),
    )
    weights = {}
    for first, second, start in product(range(n), repeat=3):
        table, counts = np.array([first, second, 0, 1, start]), np.zeros((n, 2), int)
        for word, votes in zip(tally.words, tally.votes, strict=True):
            counts[slow_path(table, n, word)[1]] += votes
        weights[tuple(table)] = exp(-sum(slow_sequence_nats(row, 0.5) for row in counts))
    chain, visits = Chain(tally, np.zeros((1, 1), int), n, REDIRECT, LOGS), Counter()
    for _ in range(4000):
        for _ in range(5):
            chain.run(1, 1.0, rng)  # One move.
        visits[tuple(chain._table)] += 1 / 4000
    assert visits == pytest.approx({table: w / sum(weights.values()) for table, w in weights.items()}, abs=0.04)


def slow_log_likelihood(tally, state_of, noise, walkers):
    """Of the labels, and of the walks' steps, when `state_of` says which prefixes are one state."""
    ends, steps = {}, {}
    for word, votes in zip(tally.words, tally.votes, strict=True):
        ends[state_of(word)] = ends.get(state_of(word), 0) + votes
        for at in range(len(word) + 1 if walkers != NO_WALKS else 0):
            steps.setdefault(state_of(word[:at]), [0] * 4)["abc$".index((word + "$")[at])] += votes[walkers]
    share = (tally.votes[:, 1].sum() + 1) / (tally.votes.sum() + 2)
    wrong, right = log(noise), log(1 - noise)
    labels = sum(
        np.logaddexp(log(share) + no * wrong + yes * right, log(1 - share) + no * right + yes * wrong)
        for no, yes in ends.values()
    )
    if walkers == NO_WALKS:
        return labels
    rate = tally.votes[:, walkers].sum() / (tally.votes[:, walkers] @ (tally.words.lengths + 1))
    return labels + sum(slow_walk_log_chance(counts, min(rate / FINAL_SHARE, 0.5)) for counts in steps.values())


def slow_walk_log_chance(counts, rate):
    """Sum over every set of exits that the state may have, and over whether it is final."""
    *taken, stopped = counts
    sizes = {size: ONE_MORE_EXIT**size for size in (1, 2, 3)}
    exits = sum(
        weight / sum(sizes.values()) / comb(3, size) * exp(-slow_sequence_nats([taken[s] for s in chosen], EVENNESS))
        for size, weight in sizes.items()
        for chosen in combinations(range(3), size)
        if sum(taken[s] for s in chosen) == sum(taken)
    )
    stop, go = STOP_WEIGHT, STOP_WEIGHT * (1 - rate) / rate
    final = exp(betaln(stop + stopped, go + sum(taken)) - betaln(stop, go))
    return log(exits) + log(FINAL_SHARE * final + (0 if stopped else 1 - FINAL_SHARE))


@pytest.mark.parametrize("walkers", [NO_WALKS, 0, 1])
def test_a_folds_evidence_is_the_bayes_factor_and_unfolding_undoes_it(tally, walkers):
    tree, untouched = (trees.prefix_tree(tally, np.full((1, 3), UNKNOWN)) for _ in range(2))
    evidence, count = trees.fold(tree, odds_for(tally, 0.1, walkers), 0, 1, 0, -inf)  # Merge "b" into ε.
    merged, apart = (slow_log_likelihood(tally, state_of, 0.1, walkers) for state_of in (lambda w: w.lstrip("b"), str))
    assert evidence == pytest.approx(merged - apart, abs=0.02)
    trees._unfold(tree, 0, 1, count)
    assert (tree.children == untouched.children).all() and (tree.traffic == untouched.traffic).all()


@pytest.mark.parametrize("noise", [0.0, 0.05])
def test_merging_a_complete_sample_gives_the_target(noise):
    tally = tally_of(tomita(5), 1, Distribution("all", 9), noise)
    pool = Pool(tally)
    pool.offer(merged(tally, noise))
    assert pool.best.dfa == tomita(5)


def test_merging_restores_the_transitions_that_were_cut():
    tally = tally_of(tomita(5), 1, Distribution("all", 8))
    start = np.where(tomita(5).transitions == 3, UNKNOWN, tomita(5).transitions)
    pool = Pool(tally)
    pool.offer(merged(tally, start=start))
    assert pool.best.dfa == tomita(5)


def test_a_product_has_one_state_for_each_pair_that_words_reach(tally):
    one, other = (random_dfa(3, "abc", seed).transitions for seed in (1, 2))
    both = product_table(one, other)
    triples = set(zip(tally.ends(both), tally.ends(one), tally.ends(other), strict=True))
    assert len(triples) == len({triple[0] for triple in triples}) == len({triple[1:] for triple in triples})
    assert len(triples) == len(both)


def test_merging_without_noise_fits_even_random_labels():
    tally = tally_of(tomita(5), 1, Distribution("all", 6), noise=0.5)
    pool = Pool(tally)
    pool.offer(merged(tally))
    assert [candidate.errors > 0 for candidate in pool.candidates] == [True, False]
    assert not pool.explained()


def test_of_two_automata_that_agree_on_the_sample_the_pool_keeps_the_simpler():
    even = DFA("01", [[0, 1], [1, 0]], [True, False])
    pool = Pool(tally_of(even, 50, Distribution("fixed", 8)))
    pool.offer(np.array([[1, 2], [1, 2], [2, 1]]))  # No word ends in its start state.
    assert pool.best.dfa.n_states == 3
    pool.offer(even.transitions)
    assert [candidate.dfa.n_states for candidate in pool.candidates] == [2, 1]
    assert pool.explained()
