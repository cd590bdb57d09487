"""Sweeps: one estimator on one target, at every point of a grid of settings, over many seeds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from numbers import Real
from typing import Any

import pandas as pd
from sklearn.base import clone

from regkern_core.dfa.automaton import DFA
from regkern_core.errors import InputError, number_between, quoted, whole_number
from regkern_core.experiments.running import Score, Workbench, has_both_classes, in_parallel
from regkern_core.experiments.seeds import feature_seed, sample_seed
from regkern_core.kernels.features import RandomDFAFeatures
from regkern_core.learners.base import WordClassifier
from regkern_core.learners.peers import PeerStopped
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.sample import Split, draw_split, with_noise

SAMPLE_KEYS = ("m", "length", "noise")
_SHORT_STRINGS = Distribution("poisson", 8)

Setting = dict[str, Any]  # One value for each key of the grid.


def sweep(
    estimator: Any,
    target: DFA | Callable[[int], DFA],
    grid: Mapping[str, Iterable[Any]],
    seeds: int | Iterable[int] = 20,
    n_jobs: int | None = None,
    *,
    m: int = 300,
    n_test: int = 1000,
    distribution: Distribution = _SHORT_STRINGS,
    noise: float = 0.0,
    balanced: bool = False,
    longer: bool = False,
) -> pd.DataFrame:
    """Train and test `estimator` on `target` for every combination of the values in `grid`, once for each seed.

    Parameters
    ----------
    estimator : any scikit-learn classifier or pipeline that takes a list of words. It is left unchanged.
        Each trial uses a copy, whose `random_state` comes from the trial's seed unless `grid` sets it.
    target : the language to learn, or a function that gives one for each seed.
    grid : the values to try for each key. A key is a parameter of the estimator, or else `m` (the number of
        training strings), `length` (their mean length) or `noise` (the share of wrong training labels).
    seeds : how many seeds to use, counting from 0; or the seeds themselves.
    n_jobs : how many seeds run side by side, as in scikit-learn. The table does not depend on it.
    m, n_test, distribution, noise, balanced, longer : how samples are drawn where `grid` does not say.
        See `draw_split`.

    Returns
    -------
    A table with a row for each setting and seed. Its columns are the keys of `grid`, `seed`, `accuracy` on the
    test strings, and `margin`. The margin is NaN if the sample is not separable or the estimator has no `margin_`.
    Both are NaN if the training strings are all of one class, or if RPNI or EDSM did not finish.

    >>> from regkern_core import RandomDFAClassifier, divisible
    >>> table = sweep(RandomDFAClassifier(max_states=3), divisible(3, 2), {"n_features": [10, 3000]}, seeds=5)
    >>> list(table.columns), len(table)
    (['n_features', 'seed', 'accuracy', 'margin'], 10)
    >>> (table.groupby("n_features")["accuracy"].mean() > 0.95).tolist()
    [False, True]
    """
    if not isinstance(target, DFA) and not callable(target):
        raise InputError(f"The target must be a DFA, such as `divisible(3, 2)`, not {quoted(target)}.")
    if not isinstance(distribution, Distribution):
        raise InputError(f'`distribution` must be like `Distribution("poisson", 8)`, not {quoted(distribution)}.')
    number_between(noise, "The noise", 0, 1)
    values = _checked_grid(grid, estimator, distribution)
    seed_list = _checked_seeds(seeds)
    settings = [dict(zip(values, point, strict=True)) for point in product(*values.values())]
    largest_m = max(values.get("m", [whole_number(m, "m")]))
    drawing = {"n_test": n_test, "balanced": balanced, "longer": longer}

    plan = _Plan(estimator, target, settings, largest_m, distribution, noise, drawing)
    scores = in_parallel(plan.scores, seed_list, n_jobs)
    rows = [
        {**setting, "seed": seed, **of_seed[place]._asdict()}
        for place, setting in enumerate(settings)
        for seed, of_seed in zip(seed_list, scores, strict=True)
    ]
    return pd.DataFrame(rows)


def thrifty_order(settings: Sequence[Setting]) -> list[int]:
    """The places of `settings`, in the order that lets a `Workbench` reuse the most.

    Other automata, or other strings, mean starting again, so those change least often. Within such a group the
    largest fit comes first, and generations rise.
    """

    def rank(place: int) -> tuple[Any, ...]:
        # In a pipeline, a parameter's name starts with its step's.
        setting = {key.rpartition("__")[2]: value for key, value in settings[place].items()}
        group = [repr(setting.pop(key, None)) for key in ("max_states", "sizes", "length")]
        sizes = [-_as_number(setting.pop(key, 0)) for key in ("n_features", "m")]
        generations = _as_number(setting.pop("generations", 0))
        return group, sizes, repr(setting), generations

    return sorted(range(len(settings)), key=rank)


def _as_number(value: Any) -> float:
    return float(value) if isinstance(value, Real) else 0.0


@dataclass(frozen=True)
class _Plan:
    """All that a worker needs to run one seed."""

    estimator: Any
    target: DFA | Callable[[int], DFA]
    settings: list[Setting]
    largest_m: int
    distribution: Distribution
    noise: float
    drawing: dict[str, Any]  # The other arguments of `draw_split`, which no grid changes.

    def scores(self, seed: int) -> list[Score]:
        """The score at each setting."""
        target = self.target if isinstance(self.target, DFA) else self.target(seed)

        @cache
        def split_for(m: int, length: float, noise: float) -> Split:
            if m < self.largest_m:  # Samples are nested, so this one is the start of the largest.
                largest = split_for(self.largest_m, length, noise)
                return Split(largest.train[:m], largest.test)
            if noise > 0:  # Noise changes only the labels.
                return with_noise(split_for(m, length, 0), noise, sample_seed(seed))
            lengths = replace(self.distribution, length=length)
            return draw_split(target, m, distribution=lengths, random_state=sample_seed(seed), **self.drawing)

        seeded = _seeded(self.estimator, seed)
        bench = Workbench()
        scores = [Score()] * len(self.settings)
        for place in thrifty_order(self.settings):
            parameters = deepcopy(self.settings[place])
            m = parameters.pop("m", self.largest_m)
            length = parameters.pop("length", self.distribution.length)
            noise = parameters.pop("noise", self.noise)
            split = split_for(m, length, noise)
            if has_both_classes(split.train):
                with suppress(PeerStopped):
                    scores[place] = bench.score(deepcopy(seeded).set_params(**parameters), split)
        split_for.cache_clear()  # It refers to itself, so its samples would otherwise wait for the garbage collector.
        return scores


def _seeded(estimator: Any, seed: int) -> Any:
    """A copy of `estimator` in which every `random_state`, in a pipeline's steps too, comes from `seed`."""
    copy = clone(estimator)
    parameters = copy.get_params()
    for key in parameters:
        step, _, name = key.rpartition("__")
        if name == "random_state":
            is_ours = isinstance(parameters[step] if step else copy, WordClassifier | RandomDFAFeatures)
            # scikit-learn's own estimators take seeds of 32 bits at most.
            copy.set_params(**{key: feature_seed(seed) if is_ours else feature_seed(seed) % 2**32})
    return copy


def _checked_seeds(seeds: int | Iterable[int]) -> list[int]:
    if not isinstance(seeds, Iterable):
        return list(range(whole_number(seeds, "The number of seeds")))
    listed = [whole_number(seed, "A seed", least=0) for seed in seeds]
    if not listed:
        raise InputError("The list of seeds is empty. Give at least one, or say how many to use.")
    return listed


def _checked_grid(grid: Any, estimator: Any, distribution: Distribution) -> dict[str, list[Any]]:
    """The grid's values as lists. A mistake is refused here, before any work is done."""
    if isinstance(estimator, type) or not all(hasattr(estimator, name) for name in ("fit", "predict", "get_params")):
        raise InputError(f"The estimator must be like `RandomDFAClassifier()`, not {quoted(estimator)}.")
    if not isinstance(grid, Mapping):
        raise InputError(f'The grid must be a dictionary such as {{"m": [100, 300]}}, not {quoted(grid)}.')
    allowed = [*SAMPLE_KEYS, *estimator.get_params()]
    values = {}
    for key, given in grid.items():
        if key not in allowed:
            raise InputError(f"The grid has a key {quoted(key)}. For this estimator the keys are {', '.join(allowed)}.")
        if key == "seed" or key in Score._fields:
            raise InputError(f"The table has a column {quoted(key)} of its own, so the grid cannot have that key.")
        values[key] = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
        if not values[key]:
            raise InputError(f"The grid's {quoted(key)} must be a list of at least one value, not {quoted(given)}.")
    if "m" in values and distribution.lengths == "all":
        raise InputError("A sample of all strings up to a length has no m to vary. Vary the length.")
    for m in values.get("m", []):
        whole_number(m, "m")
    for length in values.get("length", []):
        number_between(length, "The length", 0)
    for noise in values.get("noise", []):
        number_between(noise, "The noise", 0, 1)
    return values
