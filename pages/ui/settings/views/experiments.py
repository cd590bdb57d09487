"""The Experiments page's own settings: which experiment, and a field for each of its parameters."""

import dataclasses
from typing import Any

from pages.ui.settings.kinds import Choice, Field, Flag, Number
from pages.ui.settings.language import SEED
from pages.ui.settings.values import Settings
from pages.ui.settings.view import View
from regkern_core.experiments import EXPERIMENTS, Experiment

EXPERIMENT = Choice(
    "experiments.which",
    EXPERIMENTS[0].key,
    "Experiment",
    "The first five are from Kontorovich and Nadler's paper. The rest are from Chaudhary's report on subsequences.",
    options={kind.key: kind.title for kind in EXPERIMENTS},
    listed=True,
)


def _parameter(kind: type[Experiment], entry: dataclasses.Field[Any]) -> Field[Any]:
    about = entry.metadata
    key = f"experiments.{kind.key}.{entry.name}"
    default: Any = entry.default

    def when(s: Settings) -> bool:
        return s[EXPERIMENT] == kind.key

    if isinstance(default, bool):
        return Flag(key, default, about["label"], about["help"], when=when)
    return Number(key, default, about["label"], about["help"], least=about["least"], most=about["most"], when=when)


_PARAMETERS = {
    kind.key: (kind, {entry.name: _parameter(kind, entry) for entry in dataclasses.fields(kind) if entry.metadata})
    for kind in EXPERIMENTS
}


def chosen_experiment(s: Settings) -> Experiment:
    kind, parameters = _PARAMETERS[s[EXPERIMENT]]
    return kind(seed=s[SEED], **{name: s[field] for name, field in parameters.items()})


VIEW = View("experiments", (EXPERIMENT, *(field for _, fields in _PARAMETERS.values() for field in fields.values())))
