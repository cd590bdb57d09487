"""What the search reads from how the words were drawn: evenly from each class, or as walks."""

from itertools import islice, product
from math import log

import numpy as np
import pytest

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.families import divisible
from regkern_core.dfa.sampling import random_dfa
from regkern_core.learners.search import SearchedDFAClassifier
from regkern_core.learners.search.by_breeding import pairs_table
from regkern_core.learners.search.by_covering import cover
from regkern_core.learners.search.description import shape_nats
from regkern_core.learners.search.pool import Pool
from regkern_core.learners.search.soft_paths import Paths
from regkern_core.learners.search.tally import Tally
from regkern_core.learners.search.tightness import may_be_even, state_shares
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.sample import draw_sample
from regkern_core.samples.words import accepted, encode
from tests.benchmarks.search_contests import stamina
from tests.benchmarks.search_problems import subsequence

LETTERS = "abcdefghijklmnop"


def substring(pattern, alphabet):
    def step(found, code):
        text = pattern[:found] + alphabet[code]
        return found if found == len(pattern) else max(n for n in range(found + 2) if text.endswith(pattern[:n]))

    return DFA.explore(alphabet, 0, step, lambda found: found == len(pattern)).minimize()


def tally_of(sample):
    return Tally.of(sample.words, sample.labels, 10**6)


@pytest.mark.parametrize("seed", range(3))
def test_the_shares_of_the_states_are_those_of_all_words(seed):
    dfa, lengths = random_dfa(5, "abc", seed), np.array([0.1, 0, 0.2, 0.3, 0.4])
    expected = np.zeros(5)
    for length, share in enumerate(lengths):
        for word in product("abc", repeat=length):
            expected[dfa.path(word)[-1]] += share / 3**length
    assert state_shares(dfa.transitions, lengths) == pytest.approx(expected)


def test_the_tighter_of_two_automata_that_fit_wins():
    tight, loose = substring("abcdab", LETTERS), substring("abcda", LETTERS)
    pool = Pool(tally_of(draw_sample(tight, 200, Distribution("fixed", 20), 0, balanced=True)))
    pool.offer(loose.transitions)
    assert (pool.best.dfa, pool.best.errors) == (loose, 0)
    saved = pool.best.saved
    pool.offer(tight.transitions)
    assert pool.best.dfa == tight
    assert pool.best.saved - saved == pytest.approx(100 * log(16), rel=0.05)


@pytest.mark.parametrize("seed", range(5))
def test_labels_that_come_as_they_fall_save_nothing(seed):
    target = substring("abc", "abcd")
    pool = Pool(tally_of(draw_sample(target, 500, Distribution(), seed)))
    pool.offer(target.transitions)
    assert (pool.best.dfa, pool.best.saved) == (target, 0)


def test_words_with_a_favourite_symbol_are_not_taken_as_even():
    even, biased = (draw_sample(divisible(3), 300, Distribution(bias=bias), 0, balanced=True) for bias in (1, 4))
    assert may_be_even(tally_of(even))
    assert not may_be_even(tally_of(biased))


@pytest.mark.parametrize("frame", ["1{}", "{}0"])
def test_a_start_or_an_end_that_all_words_share_is_no_part_of_the_language(frame):
    words = [frame.format(word) for word in Distribution().draw(("0", "1"), 300, 0)]
    model = SearchedDFAClassifier(0.1, random_state=0).fit(words, accepted(divisible(3), words))
    assert model.dfa_ == divisible(3)


@pytest.mark.parametrize("flipped", [False, True])
def test_finds_a_union_of_patterns_from_its_parts(flipped):
    parts = [subsequence(pattern, LETTERS[:8]) for pattern in ("abab", "cdcd")]
    either = np.logical_or.outer(parts[0].accepting, parts[1].accepting).ravel()
    target = DFA(LETTERS[:8], pairs_table(parts[0].transitions, parts[1].transitions), either ^ flipped).minimize()
    pool = Pool(tally_of(draw_sample(target, 600, Distribution("fixed", 20), 0)))
    for _ in islice(cover(pool, np.random.default_rng(0)), 2000):
        if pool.explained():
            break
    fresh = draw_sample(target, 1000, Distribution("fixed", 20), 100)
    assert (accepted(pool.best.dfa, fresh.words) == fresh.labels).mean() > 0.97
    assert pool.best.table < shape_nats(pool.best.dfa.transitions, pool.logs)


@pytest.mark.parametrize("flipped", [False, True])
def test_finds_all_of_a_pattern_that_a_part_would_explain(flipped):
    target = substring("abcab", LETTERS)
    sample = draw_sample(target, 300, Distribution("fixed", 20), 0, balanced=True)
    model = SearchedDFAClassifier(0.5, LETTERS, 0).fit(sample.words, sample.labels ^ flipped)
    near_misses = ["abcap", "pbcab", "abpcab", "abcpab", "apbcab", "abcapb"]
    assert (model.predict(["ppabcabpp", *near_misses]) ^ flipped).tolist() == [True, *[False] * 6]


def test_a_pattern_in_the_words_does_not_outvote_a_simple_rule_for_the_labels():
    """All the words are walks on a large machine, but the labels only say whether the length is even."""
    sample = stamina(10, 0.1, 0, n_states=20).train
    words = sample.words[np.flatnonzero(sample.labels)]
    even = DFA(words.alphabet, [[1] * 10, [0] * 10], [True, False])
    wrong = np.random.default_rng(0).random(len(words)) < 0.03
    model = SearchedDFAClassifier(0.15, words.alphabet, 0).fit(words, accepted(even, words) ^ wrong)
    assert (model.predict(sample.words) == accepted(even, sample.words)).mean() > 0.97


def test_gibbs_sampling_draws_a_path_as_often_as_the_other_paths_say():
    new_exit, new_target, n = 2.0, 1.5, 2
    paths, rng = Paths(encode(["ab", "a", "bab", "abb", ""]), n), np.random.default_rng(0)
    paths.sweep(new_exit, new_target, rng)
    paths._offsets = paths._offsets[:2]  # From now on, only the first walk moves.
    moves = paths.counts.moves.astype(float)
    first, second = paths.states[:2]
    for step in (0, first, 0), (1, second, first), (2, 0, second):
        moves[step] -= 1

    def chance(symbol, target, source):
        used = moves[symbol, :, source].sum()
        leave = (used + new_exit * paths._shares[symbol]) / (moves[:, :, source].sum() + new_exit)
        return leave if symbol == 2 else leave * (moves[symbol, target, source] + new_target / n) / (used + new_target)

    chances = {(p, q): chance(0, p, 0) * chance(1, q, p) * chance(2, 0, q) for p, q in product(range(n), repeat=2)}
    visits = dict.fromkeys(chances, 0)
    for _ in range(4000):
        paths.sweep(new_exit, new_target, rng)
        visits[tuple(paths.states[:2].tolist())] += 1 / 4000
    assert visits == pytest.approx({path: each / sum(chances.values()) for path, each in chances.items()}, abs=0.025)


def test_gibbs_sampling_keeps_its_books():
    sample = draw_sample(divisible(3), 60, Distribution("geometric", 6), 0)
    paths, rng = Paths(sample.words, 5), np.random.default_rng(0)
    for _ in range(20):
        paths.sweep(2.0, 0.3, rng)
    moves, states = np.zeros((3, 5, 5)), iter(paths.states.tolist())
    for word in sample.words:
        source = 0
        for symbol in word + "2":
            target = next(states)
            moves[int(symbol), target, source] += 1
            source = target
    counts = paths.counts
    assert (counts.moves == moves).all()
    assert (counts.exits == moves.sum(axis=1)).all() and (counts.visits == moves.sum(axis=(0, 1))).all()
    for symbol in range(3):
        assert (
            sorted(counts.arrows[symbol, : counts.n_arrows[symbol]].tolist()) == np.argwhere(moves[symbol].T).tolist()
        )
