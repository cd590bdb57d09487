"""The benchmark's problems. Each is a name, and a function that gives a training and a test sample."""

from functools import partial

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.families import count_ones, divisible, parity, tomita
from regkern_core.dfa.sampling import random_dfa
from regkern_core.formats import read_sample
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.sample import Split, draw_split
from regkern_core.streams import derive
from tests.benchmarks.search_contests import abbadingo

HALVES = "choosing", "reporting"
FIRST_SEED = {"choosing": 0, "reporting": 2000}


def in_half(files, half):
    """Deal out sorted files as C R R C R C C R ..., so that both halves get every alphabet and every kind."""
    return [file for place, file in enumerate(files) if HALVES[place.bit_count() % 2] == half]


def read_split(train, test):
    files = read_sample(train), read_sample(test)
    alphabet = sorted({symbol for file in files for symbol in file.alphabet})
    return Split(*(file.labelled(alphabet) for file in files))


def mlregtest(folder, half):
    files = in_half(sorted((folder / "mlregtest").glob("*_Train.txt")), half)
    names = [file.name.removesuffix("_Train.txt") for file in files]
    return {
        name: partial(read_split, file, file.with_name(f"{name}_TestLA.txt"))
        for name, file in zip(names, files, strict=True)
    }


def stamina(folder, half):
    folder = folder / "stamina"
    numbers = sorted(int(file.name.removesuffix("-train.txt")) for file in folder.glob("*-train.txt"))
    return {
        f"problem {number}": partial(read_split, folder / f"{number}-train.txt", folder / f"{number}-test.txt")
        for number in in_half(numbers, half)
    }


def drawn(families, trials, half):
    """So many problems of each family. A family is a function from a seed to a problem."""
    seeds = range(FIRST_SEED[half], FIRST_SEED[half] + trials)
    return {f"{name}, seed {seed}": partial(draw, seed) for name, draw in families.items() for seed in seeds}


def small(target, length=15, noise=0.0):
    """300 training words in balanced classes. `target` is a DFA, or a function from a seed to one."""

    def draw(seed):
        dfa = target if isinstance(target, DFA) else target(seed)
        return draw_split(dfa, 300, 2000, Distribution(length=length), seed, balanced=True, noise=noise)

    return draw


def random_target(n_states, alphabet="01"):
    """Uniform draws of `n_states` states, skipping those that minimise to under half as many."""

    def draw(seed):
        attempts = (random_dfa(n_states, alphabet, derive(seed, attempt)).minimize() for attempt in range(1000))
        return next(dfa for dfa in attempts if 2 * dfa.n_states >= n_states)

    return draw


def subsequence(pattern, alphabet):
    def step(found, code):
        return found + (pattern[found : found + 1] == alphabet[code])

    return DFA.explore(alphabet, 0, step, lambda found: found == len(pattern))


def window(width, alphabet, accepts, stop=None):
    """The language that `accepts` decides from the last `width` symbols. Reading ends on seeing `stop`."""

    def step(last, code):
        return last if last == stop else (last + alphabet[code])[-width:]

    return DFA.explore(alphabet, "", step, accepts).minimize()


def suffix(pattern, alphabet):
    return window(len(pattern), alphabet, pattern.__eq__)


def substring(pattern, alphabet):
    return window(len(pattern), alphabet, pattern.__eq__, stop=pattern)


RANDOM = {
    "random, 20 states": small(random_target(20)),
    "random, 35 states": small(random_target(35)),
    "random, 10 states, 3 symbols": small(random_target(10, "abc")),
    "random, 8 states, 4 symbols": small(random_target(8, "abcd")),
}

TEXTBOOK = {
    "random, 10 states": small(random_target(10)),
    "random, 10 states, 10% wrong labels": small(random_target(10), noise=0.1),
    "L[{1,2}], mean length 100": small(parity([1, 2]), length=100),
    "multiples of 7": small(divisible(7)),
    "L[{1,3}]": small(parity([1, 3])),
    "L[{2,4,5}]": small(parity([2, 4, 5])),
    "ends in 01101": small(suffix("01101", "01")),
    "subsequence abcab, 3 symbols": small(subsequence("abcab", "abc")),
    "multiples of 5 in base 3": small(divisible(5, 3)),
    "multiples of 6 in base 4": small(divisible(6, 4)),
    "L[{1,4,6}]": small(parity([1, 4, 6])),
    "number of 1s a multiple of 5": small(count_ones(5)),
    "fourth symbol from the end is 1": small(window(4, "01", lambda last: last[-4:-3] == "1")),
    "contains abca, 4 symbols": small(substring("abca", "abcd")),
    "subsequence dacb, 4 symbols": small(subsequence("dacb", "abcd")),
    "Tomita 3, 5% wrong labels": small(tomita(3), noise=0.05),
}

LARGE = {
    "64 states, 2,499 words": partial(abbadingo, 64, 2499),
    "50 states, 5,000 words, 10% wrong labels": partial(abbadingo, 50, 5000, longest=14, noise=0.1),
}
