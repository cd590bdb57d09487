"""Compare's sidebar: every setting that changes the view on screen, and no other."""

from pages.ui.pipeline import race, sweeps
from pages.ui.pipeline.entrants import controls_of
from pages.ui.pipeline.samples import sample_controls
from pages.ui.settings.learner import FEATURE_DRAW
from pages.ui.settings.values import Settings
from pages.ui.settings.views.compare import COMPARE_VIEW, FIRST_SEED
from pages.ui.widgets import sidebar


def sidebar_of(s: Settings) -> sidebar.Sidebar:
    if s[COMPARE_VIEW] == "sweep":
        return _sweep_sidebar(s)
    field = race.racers(s) if s[COMPARE_VIEW] == "race" else race.builders()
    learners = sidebar.Group("learners", controls_of(s, field), (FEATURE_DRAW,))
    return sidebar.Sidebar([sidebar.language(s), sidebar.sample(s), learners])


def _sweep_sidebar(s: Settings) -> sidebar.Sidebar:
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
    return sidebar.Sidebar([group for group in groups if group.fields], has_seed=False)
