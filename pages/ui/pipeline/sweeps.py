"""A sweep of the app's settings: some entrants, one or two settings that vary, and some seeds.

Each trial is a whole `Settings`, so it is the very run that Learn shows for those settings.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import pandas as pd

from pages.ui.pipeline import runs
from pages.ui.pipeline.admission import room_for
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.entrants import Entrant, controls_of, entrants, learnable, peer_run
from pages.ui.pipeline.learners import chosen_learner
from pages.ui.pipeline.samples import files, sample_inputs, split
from pages.ui.settings.kinds import Field, Number
from pages.ui.settings.language import SEED
from pages.ui.settings.learner import FEATURE_DRAW, GENERATIONS, N, T
from pages.ui.settings.sample import FIRST, LENGTH, NOISE, SAMPLE_DRAW, M, is_generated, is_random
from pages.ui.settings.values import Settings
from pages.ui.settings.views.compare import ACROSS, BRED_FOR, FIRST_SEED, SEED_COUNT, SWEPT_LEARNERS, UP
from regkern_core import InputError
from regkern_core.errors import quoted
from regkern_core.experiments.protocol import Rows
from regkern_core.experiments.running import Score, Workbench
from regkern_core.experiments.sweeps import thrifty_order

Point = tuple[float, ...]  # One value for each axis.

# Bytes. Between trials the server sets no room aside, so the work of a larger trial is not kept for the next.
_MOST_KEPT = 12_000_000


class Axis(NamedTuple):
    """A setting that varies."""

    key: str  # Its name in links and tables.
    field: Number[Any]
    values: tuple[float, ...]
    in_library: str  # Its key in the grid of the library's `sweep`.

    @property
    def label(self) -> str:
        return ACROSS.options[self.key]


_AXES = (
    Axis("T", T, (10, 30, 100, 300, 1000, 3000, 10_000), "n_features"),
    Axis("n", N, (2, 3, 4, 6, 10, 18, 32), "max_states"),
    Axis("m", M, (20, 50, 100, 200, 300, 500, 1000), "m"),
    Axis("length", LENGTH, (4, 6, 8, 10, 15, 30, 50), "length"),
    Axis("noise", NOISE, (0.0, 0.02, 0.05, 0.1, 0.2, 0.3), "noise"),
    Axis("generations", GENERATIONS, (0, 1, 2, 5, 10, 20, 40), "generations"),
)


def axes(s: Settings) -> dict[str, Axis]:
    """The settings that can vary with this kind of sample, by key."""
    found = {axis.key: axis for axis in _AXES}
    if not is_random(s):  # The sample is what it is, and only a part of it can be taken.
        found["m"] = found["m"]._replace(field=FIRST)
        del found["length"]
    if not is_generated(s):
        del found["noise"]
    return found


def _within_sample(s: Settings, axis: Axis) -> Axis:
    """`axis`; or, if it takes parts of a fixed sample, those parts that there are and then the whole."""
    if axis.field is not FIRST:
        return axis
    whole = len(split(s.without([FIRST])).train)
    return axis._replace(values=(*(size for size in axis.values if size < whole), whole))


def _coarseness(place: int, count: int) -> int:
    """In which pass a value is first measured: the ends and the middle, then every other one, then the rest."""
    if place in (0, count // 2, count - 1):
        return 0
    return 1 if place % 2 == 0 else 2


@dataclass(frozen=True)
class Sweep:
    """What is to be run. Trial i is the same whatever the number of seeds, so more seeds only add trials."""

    base: Settings  # Only the fields that the trials read and do not set.
    entrants: tuple[Entrant, ...]
    axes: tuple[Axis, ...]
    seeds: range

    @classmethod
    def of(cls, s: Settings, field: Sequence[Entrant], varied: Sequence[Axis], seeds: range) -> "Sweep":
        """The sweep that varies `s` along these axes. A setting that no trial reads makes no difference to it."""
        files(s)  # A file that is still to be brought is refused once, here, and not by every trial.
        read = [*sample_inputs(s), FEATURE_DRAW, *controls_of(s, field)]
        base = Settings().but({each: s[each] for each in read if each not in [SEED, *overruled(varied)]})
        return cls(base, tuple(field), tuple(_within_sample(base, axis) for axis in varied), seeds)

    @property
    def is_map(self) -> bool:
        """Whether two settings vary, so that the picture is a heat map."""
        return len(self.axes) == 2

    def affects(self, axis: Axis, entrant: Entrant) -> bool:
        """Whether the entrant's result can depend on this axis."""
        if axis.field is GENERATIONS:
            return entrant.is_bred
        return axis.field in [*sample_inputs(self.base), *entrant.controls(self.base)]

    def settings(self, entrant: Entrant, point: Point, seed: int, around: Settings | None = None) -> Settings:
        """The settings of one trial. All that a trial does not depend on is taken from `around`."""
        changes = {
            axis.field: value for axis, value in zip(self.axes, point, strict=True) if self.affects(axis, entrant)
        }
        draws = {field: self.base[field] for field in (SAMPLE_DRAW, FEATURE_DRAW)}
        return entrant.settings(around or self.base).but({**changes, **draws, SEED: seed})

    @cached_property
    def points(self) -> list[Point]:
        """Every point of the grid, in the order that reuses the most work."""
        grid = list(product(*(axis.values for axis in self.axes)))
        names = [axis.in_library for axis in self.axes]
        return [grid[place] for place in thrifty_order([dict(zip(names, point, strict=True)) for point in grid])]

    @cached_property
    def _later_order(self) -> list[tuple[Entrant, Point]]:
        return list(product(self.entrants, self.points))

    @cached_property
    def _first_order(self) -> list[tuple[Entrant, Point]]:
        """The first seed goes from coarse to fine, so that the whole picture shows early."""

        def coarseness(trial: tuple[Entrant, Point]) -> int:
            pairs = zip(self.axes, trial[1], strict=True)
            return max(_coarseness(axis.values.index(value), len(axis.values)) for axis, value in pairs)

        return sorted(self._later_order, key=coarseness)

    def __len__(self) -> int:
        return len(self.seeds) * len(self._later_order)

    def trial(self, index: int, bench: Workbench) -> Rows:
        """The one row of a trial. If the learner refused or was stopped, "refusal" says why."""
        repeat, turn = divmod(index, len(self._later_order))
        entrant, point = (self._later_order if repeat else self._first_order)[turn]
        seed = self.seeds[repeat]
        score, refusal = _attempt(self.settings(entrant, point, seed), entrant, bench)
        place = {axis.key: value for axis, value in zip(self.axes, point, strict=True)}
        return [{"learner": entrant.key, **place, "seed": seed, **score._asdict(), "refusal": refusal}]

    def run(self) -> pd.DataFrame:
        """The table of every trial."""
        bench = Workbench()
        return pd.DataFrame([row for index in range(len(self)) for row in self.trial(index, bench)])


def _attempt(s: Settings, entrant: Entrant, bench: Workbench) -> tuple[Score, str]:
    try:
        if entrant.peer:
            return Score(accuracy=peer_run(s, entrant.peer).result.test.value), ""
        return _score(s, bench=bench), ""
    except InputError as error:
        return Score(), str(error)


@cached(runs.run_inputs)
def _score(s: Settings, *, bench: Workbench) -> Score:
    """What `runs.run` would score. The model is not cached, or one sweep would push out everybody else's."""
    data = learnable(s)
    cost = runs.cost(s)
    cost.check(chosen_learner(s).advice)
    with room_for(cost):
        return (bench if cost.memory < _MOST_KEPT else Workbench()).score(runs.unfitted(s), data)


def overruled(varied: Sequence[Axis]) -> list[Field[Any]]:
    """The fields whose values do not matter while these axes vary."""
    fields: list[Field[Any]] = [axis.field for axis in varied]
    return [*fields, BRED_FOR] if GENERATIONS in fields else fields


def chosen_entrants(s: Settings) -> list[Entrant]:
    """Those that the Compare page is set to sweep."""
    known = entrants()
    keys = dict.fromkeys(filter(None, s[SWEPT_LEARNERS].split(",")))
    return [known[key] for key in keys if key in known]


def chosen_axes(s: Settings) -> list[Axis]:
    """What the Compare page is set to vary. A setting that this sample lacks gives way to the sample's size."""
    possible = axes(s)
    across = possible.get(s[ACROSS], possible["m"])
    if s[UP] in possible and s[UP] != across.key:
        return [across, possible[s[UP]]]
    return [across]


def chosen_sweep(s: Settings) -> Sweep:
    """The sweep of the Compare page. Its seeds alone decide what is drawn, as in the library."""
    for key in filter(None, s[SWEPT_LEARNERS].split(",")):
        if key not in entrants():
            raise InputError(f"There is no learner called {quoted(key)}. Choose the learners again.")
    if not chosen_entrants(s):
        raise InputError("Choose at least one learner.")
    s = s.without([SAMPLE_DRAW, FEATURE_DRAW])
    seeds = range(s[FIRST_SEED], min(s[FIRST_SEED] + s[SEED_COUNT], SEED.most + 1))
    return Sweep.of(s, chosen_entrants(s), chosen_axes(s), seeds)


def one_seed(s: Settings, keys: Sequence[str], across: str) -> Sweep:
    """The sweep of one setting, for these entrants, that passes through the visitor's own sample."""
    if across not in axes(s):
        raise InputError("This curve needs strings drawn at random from a known target. Choose a language.")
    return Sweep.of(s, [entrants()[key] for key in keys], [axes(s)[across]], range(s[SEED], s[SEED] + 1))
