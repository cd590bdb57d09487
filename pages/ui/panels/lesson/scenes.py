"""The live figure of each scene of the lesson."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from pages.ui.figures import charts, geometry, wording
from pages.ui.figures.charts import MAIN, Chart, axis
from pages.ui.panels.compare import race, standings
from pages.ui.panels.learn import score, weights
from pages.ui.panels.recover import steps
from pages.ui.panels.subsequences.views import EVEN_ONES
from pages.ui.pipeline.families import target
from pages.ui.pipeline.recovery import outcome
from pages.ui.settings.kinds import Number
from pages.ui.settings.language import SEED
from pages.ui.settings.sample import M
from pages.ui.settings.values import Settings
from pages.ui.settings.views.kernel import KERNEL_N
from pages.ui.settings.views.learn import STRING
from pages.ui.settings.views.lesson import SCENES
from pages.ui.settings.views.recover import STEP
from pages.ui.widgets import plots, text, trials
from regkern_core import exact_kernel
from regkern_core.dfa.alphabet import parse_word
from regkern_core.experiments import FiveClassifiers

_HEIGHT = 340


def _path(s: Settings) -> None:
    dfa = target(s).need()
    weights.path_card(dfa, parse_word(s[STRING], dfa.alphabet), 260)


def likeness(s: Settings) -> dict[str, float]:
    """The kernel between 0110 and each string that differs from it in one place."""
    return {word: exact_kernel("0110", word, s[KERNEL_N]) for word in ("1110", "0010", "0100", "0111")}


def _count(s: Settings) -> None:
    found = likeness(s)
    bars: charts.Spec = {"type": "bar", "x": list(found), "y": list(found.values()), "marker": {"color": MAIN}}
    bars |= {"text": [f"{value:.3f}" for value in found.values()], "textposition": "outside", "cliponaxis": False}
    layout = {"xaxis": axis("y, which differs from 0110 in one place", type="category"), "yaxis": axis("K(0110, y)")}
    sentence = f"At n = {s[KERNEL_N]}, K is {found['1110']:.3f} for 1110 and {found['0111']:.3f} for 0111."
    sentence += " Unrelated answers would give 0.25, the dotted line."
    numbers = pd.DataFrame(found.items(), columns=["y", "K"])
    plots.show(Chart([bars], layout | {"shapes": [charts.rule(y=0.25)]}, numbers, sentence), "likeness", _HEIGHT)


def _lstar(s: Settings) -> None:
    field = SCENES["lstar"].controls[STEP]
    assert isinstance(field, Number)
    steps.stepper(outcome(s).recovery, field, s[STEP])
    score.recovery_note(s)


def random_targets(s: Settings) -> FiveClassifiers:
    return FiveClassifiers(seed=s[SEED], trials=60, m=min(max(s[M], 10), 1000))


def _must(s: Settings) -> None:
    progress, live, experiment = st.container(), plots.Live("targets", 300), random_targets(s)
    with progress:
        for table, final in trials.tables(experiment):
            two = table[table["series"].isin(["SVM", "Majority"])]
            (live.finish if final else live.update)(trials.panel_chart(experiment, two, experiment.panels[0]))


def _subsequences(s: Settings) -> None:
    for column, settings in zip(st.columns(2), [s, s.but(EVEN_ONES)], strict=True):
        with column:
            text.heading(target(settings).title)
            live = plots.Live("even" if settings != s else "abc", 280)
            race.along(settings, "length", ["subsequence"], live)


def _search(s: Settings) -> None:
    with st.grid(2, min_column_width=120):
        for key, label in ("svm", "The paper's SVM"), ("search", "Our search"):
            entry = race.entry(s, key)
            st.metric(
                label, wording.percent(entry.result.test.value) if entry.result else entry.size, help="Test accuracy."
            )
    if entry.dfa:
        standings.automaton_card(s, "The search's best automaton", entry.dfa, "found", 260)


FIGURES: dict[str, Callable[[Settings], object]] = {
    "dfa": _path,
    "count": _count,
    "hyperplane": lambda s: plots.show(geometry.plane_chart(s), "plane", _HEIGHT),
    "many": lambda s: score.chart(s, "T", plots.Live("many", _HEIGHT)),
    "large": lambda s: score.chart(s, "n", plots.Live("large", _HEIGHT)),
    "votes": weights.heaviest,
    "lstar": _lstar,
    "fails": lambda s: race.along(s, "length", ["svm", "majority"], plots.Live("fails", _HEIGHT)),
    "must": _must,
    "subsequences": _subsequences,
    "search": _search,
}
