"""Compare's sidebar: every setting that changes the view on screen, and no other."""

from pages.ui.pipeline import race, sweeps
from pages.ui.pipeline.entrants import controls_of
from pages.ui.pipeline.samples import sample_controls
from pages.ui.settings.learner import FEATURE_DRAW
from pages.ui.settings.values import Settings
from pages.ui.settings.views.compare import COMPARE_VIEW, FIRST_SEED
from pages.ui.widgets import sidebar


def sidebar_of_view(s: Settings) -> None:
    if s[COMPARE_VIEW] == "sweep":
        _sweep_sidebar(s)
        return
    field = race.racers(s) if s[COMPARE_VIEW] == "race" else race.builders()
    sidebar.show(
        sidebar.language(s), sidebar.sample(s), sidebar.Group("learners", controls_of(s, field), (FEATURE_DRAW,))
    )


def _sweep_sidebar(s: Settings) -> None:
    """What the sweep varies has no control, since the sweep overrules it."""
    varied = sweeps.overruled(sweeps.chosen_axes(s))
    of_sample = [control for control in sample_controls(s) if control not in varied]
    of_learners = [control for control in controls_of(s, sweeps.chosen_entrants(s)) if control not in varied]
    groups = [
        sidebar.language(s),
        sidebar.Group("sample", of_sample),
        sidebar.Group("learners", of_learners),
        sidebar.Group("seeds", [FIRST_SEED]),
    ]
    sidebar.show(*(group for group in groups if group.fields), seed=False)
