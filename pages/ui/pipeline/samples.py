"""From the settings to the training and test strings."""

import math
from typing import Any, cast

from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.cost import Cost, balancing_cost, sample_cost
from pages.ui.pipeline.families import target, target_inputs
from pages.ui.settings.kinds import Field
from pages.ui.settings.language import SEED
from pages.ui.settings.own_language import TEST_FILE, TRAIN_FILE
from pages.ui.settings.sample import (
    BALANCED,
    BIAS,
    CONTROLS,
    FIRST,
    HELD_OUT,
    LENGTH,
    LENGTHS,
    LONGER,
    N_TEST,
    NOISE,
    SAMPLE_DRAW,
    M,
    is_generated,
    is_random,
)
from pages.ui.settings.values import Settings
from regkern_core import DFA, Distribution, InputError, draw_split, limits
from regkern_core.dfa.alphabet import Alphabet
from regkern_core.experiments import seeds
from regkern_core.formats import SampleFile
from regkern_core.samples.distribution import Lengths, count_words
from regkern_core.samples.sample import Split, distribution_for_test, hold_out
from regkern_core.streams import stream

# A sample is drawn on pages that lack its controls, so a refusal says what would do, and names no control.
_SHORTER = "It takes shorter strings."


def sample_controls(s: Settings) -> list[Field[Any]]:
    return s.in_play(CONTROLS)


def sample_inputs(s: Settings) -> list[Field[Any]]:
    return [*target_inputs(s), *sample_controls(s), SEED, SAMPLE_DRAW]


def sample_seed(s: Settings) -> int:
    return seeds.sample_seed(s[SEED], s[SAMPLE_DRAW])


def distribution(s: Settings) -> Distribution:
    return Distribution(cast(Lengths, s[LENGTHS]), s[LENGTH], s[BIAS] if is_random(s) else 1.0)


def draw_arguments(s: Settings) -> dict[str, Any]:
    """What `draw_split` is given besides the target."""
    arguments = {"n_train": s[M] if is_random(s) else 1, "n_test": s[N_TEST], "distribution": distribution(s)}
    flags = {"balanced": s[BALANCED], "longer": s[LONGER]} if is_random(s) else {}
    return arguments | {"random_state": sample_seed(s), "noise": s[NOISE], **flags}


def files(s: Settings) -> list[SampleFile]:
    """The training file, and the test file if there is one."""
    return [] if is_generated(s) else [file.need() for file in (s[TRAIN_FILE], s[TEST_FILE]) if file]


def _training_count(s: Settings, dfa: DFA) -> int:
    if is_random(s):
        return s[M]
    count = count_words(len(dfa.alphabet), s[LENGTH])
    if count > limits.STRINGS.most:
        raise InputError(
            f"There are over 10^{int(math.log10(count))} strings of up to {s[LENGTH]:,} symbols, and the limit is "
            f"{limits.STRINGS.most:,} strings. {_SHORTER}"
        )
    return count


def _cost_of_drawing(s: Settings, dfa: DFA) -> Cost:
    if dfa.n_states == 1:
        which = "accepts every string" if dfa.accepting[0] else "accepts no string at all: its language is empty"
        raise InputError(f"The target {which}. With one class there is nothing to learn, so it takes another target.")
    train = distribution(s)
    test = distribution_for_test(train, is_random(s) and s[LONGER])
    count = _training_count(s, dfa)
    longest = len(test.length_shares()) - 1
    limits.STRING_LENGTH.check(longest, f"Some strings would be far longer than the mean. {_SHORTER}")
    symbols = count * train.length, s[N_TEST] * test.length
    limits.SAMPLE_SYMBOLS.check(max(symbols), "It takes fewer or shorter strings.")
    cost = sample_cost(count + s[N_TEST], sum(symbols))
    if is_random(s) and s[BALANCED]:
        cost = cost.plus(balancing_cost(dfa, longest))
        cost.check(f"Balancing the classes of so large a target is what costs most. {_SHORTER}")
    return cost


def _from_files(s: Settings) -> Split:
    known = target(s).dfa
    alphabet: Alphabet = tuple(sorted(set(known.alphabet if known else ()).union(*(f.alphabet for f in files(s)))))
    limits.ALPHABET.check(len(alphabet), "The files and the target have too many between them.")
    train, *tests = (file.labelled(alphabet) for file in files(s))
    if len(train) == 0:
        raise InputError("No string of the training file has a label, so there is nothing to learn from.")
    if tests and len(tests[0]):
        return Split(train[stream(sample_seed(s)).permutation(len(train))], tests[0])
    return hold_out(train, s[HELD_OUT], sample_seed(s))


def _cost(s: Settings) -> Cost:
    """What `split` will cost. A sample past the limits is refused here, before anybody waits for room."""
    if is_generated(s):
        return _cost_of_drawing(s, target(s).need())
    words = [word for file in files(s) for word in file.words]
    return sample_cost(len(words), sum(map(len, words)))


@cached(sample_inputs, cost=_cost)
def split(s: Settings) -> Split:
    """The training and test strings."""
    sample = draw_split(target(s).need(), **draw_arguments(s)) if is_generated(s) else _from_files(s)
    if not is_random(s) and s[FIRST]:
        sample = Split(sample.train[: s[FIRST]], sample.test)
    _ = sample.pooled  # Worked out now, it is part of what the cache weighs.
    return sample
