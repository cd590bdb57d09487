"""The Experiments page: stopping, continuing, refusing, and its axes."""

import pandas as pd
import pytest
import streamlit as st

from pages.ui.figures.experiments import panel_chart
from pages.ui.pipeline import experiments
from pages.ui.widgets import trials
from regkern_core import InputError
from regkern_core.experiments import WorstMargin

QUERY = (
    "experiments.classifiers.trials=4&experiments.classifiers.m=20&experiments.error.trials=2&experiments.error.m=20"
)


def status(app):
    return app.get("progress")[0].proto.text


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


@pytest.mark.parametrize("finished", [0, 2])
def test_a_stopped_run_stays_stopped_until_it_is_continued(finished, render, monkeypatch):
    real = experiments.trial

    def interrupted(experiment, index):
        return st.stop() if index == finished else real(experiment, index)

    with monkeypatch.context() as patch:
        patch.setattr(trials.experiments, "trial", interrupted)
        app = render("experiments", QUERY)
    assert status(app).startswith("Running") and not app.get("download_button")
    assert status(press(app, "Stop")) == f"Stopped: {finished} of 4 trials"
    assert status(app.radio(key="experiments-which").set_value("error").run()) == "Done: 2 of 2 trials"
    assert status(app.radio(key="experiments-which").set_value("classifiers").run()).startswith(f"Stopped: {finished}")
    assert status(press(app, "Continue")) == "Done: 4 of 4 trials"
    assert not app.exception


@pytest.mark.parametrize("finished", [0, 2])
def test_a_refused_trial_ends_the_run_and_keeps_the_rest(finished, render, monkeypatch):
    real = experiments.trial

    def refusing(experiment, index):
        if index == finished:
            raise InputError("Too long")
        return real(experiment, index)

    monkeypatch.setattr(trials.experiments, "trial", refusing)
    app = render("experiments", QUERY)
    assert status(app) == f"Refused: {finished} of 4 trials"
    assert [error.value for error in app.error] == ["Too long"]
    assert "Stop" not in [button.label for button in app.button]
    assert bool(app.get("download_button")) == bool(finished)


def test_a_trial_that_an_interrupted_run_also_finishes_counts_once(render, monkeypatch):
    real = experiments.trial
    indices = []

    def overtaken(experiment, index):
        indices.append(index)
        (done,) = st.session_state["_trials"].values()
        done[index] = real(experiment, index)
        return real(experiment, index)

    monkeypatch.setattr(trials.experiments, "trial", overtaken)
    assert status(render("experiments", QUERY)) == "Done: 4 of 4 trials"
    assert indices == [0, 1, 2, 3]


def test_a_logarithmic_axis_spells_its_numbers_out():
    table = pd.DataFrame({"trial": 0, "series": "Mean", "x": [2, 4], "margin": [0.3, 0.015]})
    up = panel_chart(WorstMargin(), table, WorstMargin.panels[0]).layout["yaxis"]
    assert {"0.02", "0.2"} < set(up["ticktext"])
    assert [float(label) for label in up["ticktext"]] == pytest.approx(up["tickvals"])
