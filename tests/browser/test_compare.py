"""Compare and Experiments, used as a person would."""

import io
import re

import pandas as pd
from playwright.sync_api import expect


def saved_trials(app):
    return pd.read_csv(io.BytesIO(app.download(app.main.get_by_role("button", name="Every trial"))))


def test_a_cell_of_a_sweep_opens_in_learn_with_the_same_score(visit):
    app = visit("compare?m=100&tests=400&effort=0.05&compare.generations=2&compare.seeds=3")
    expect(app.main.locator(".standings tbody tr")).to_have_count(7)
    app.press("Many seeds and settings")
    expect(app.widget("progress")).to_contain_text("Done: 147 of 147 trials")
    table = saved_trials(app)
    assert "m=100" in table["source"][0]

    cell = app.main.locator(".js-plotly-plot .textpoint").nth(4 * 7 + 3)  # T = 1,000 and n = 6.
    score = cell.text_content()
    box = cell.bounding_box()
    app.page.mouse.click(box["x"] - 20, box["y"] + box["height"] / 2, delay=50)
    expect(app.page).not_to_have_url(re.compile("/compare"))
    expect(app.settle().main).to_contain_text(score)
    assert (app.query["T"], app.query["n"], app.query["m"]) == ("1000", "6", "100")
    three = table.query("T == 1000 and n == 6").set_index("seed")["accuracy"]
    assert score == f"{three[int(app.query['seed'])]:.1%}" == f"{three.median():.1%}"

    app.page.go_back()
    expect(app.widget("progress")).to_contain_text("Done: 147 of 147 trials")


def test_no_button_saves_another_runs_numbers(visit):
    app = visit("experiments?experiments.classifiers.trials=2&experiments.long.trials=200")
    assert len(saved_trials(app)) == 2 * 5
    app.page.get_by_text("Forgetting on long strings").click()
    expect(app.widget("progress")).to_contain_text("Running")
    expect(app.main.locator("[data-testid=stDownloadButton]:visible")).to_have_count(0)
    expect(app.main).not_to_contain_text("AdaBoost is about as good")
    expect(app.main.locator(".findings")).to_contain_text("Accuracy falls with length")
    app.press("Stop")
    table = saved_trials(app)
    expect(app.widget("progress")).to_contain_text(f"Stopped: {len(table)} of 2,000 trials")
    assert "experiments.which=long" in table["source"][0]
