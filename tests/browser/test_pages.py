import io
import os
import re
import sys

import pandas as pd
from playwright.sync_api import expect

from pages.ui.settings.views.lesson import SCENES
from tests.browser.driving import serve


def test_the_kernel_page(visit):
    app = visit("kernel")
    expect(app.main).to_contain_text("of these 8 random automata accept both")
    expect(app.press("Exact and estimated").main).to_contain_text("0.30142639")
    expect(app.type("kernel.x", "0110" * 12).main).to_contain_text("Shorten the strings, or lower n")
    expect(app.press("The sample's shape").main).to_contain_text("separates the classes")
    app.main.locator(".js-plotly-plot").last.locator(".points path").first.hover(force=True)
    expect(app.main.locator(".hovertext").first).to_have_text(re.compile("^([01]+|ε)$"))
    expect(app.press("Why it separates").main).to_contain_text("learned by rote")
    expect(app.press("Sums of languages").main).to_contain_text("exactly the multiples of 10")
    expect(app.type("kernel.b", 4).main).to_contain_text("No. 100 is 4")


def test_contains_abc_is_learned_by_the_subsequence_kernel(visit):
    app = visit().choose("target", "Contains subsequences").type("formula", "abc").choose("learner", "Subsequence")
    expect(app.main).to_contain_text("Contains a…b…c")
    assert app.accuracy() > 0.95
    assert "abc" in app.main.locator(".bars code").all_inner_texts()

    app.go("Subsequences").press("Two kernels")
    expect(app.main).to_contain_text("Piecewise testable:")
    expect(app.press("even number of 1s").main).to_contain_text("Not piecewise testable: reading 11")


def test_a_hard_language_can_become_the_target(visit):
    app = visit("subsequences?subsequences.view=hard")
    app.main.locator(".js-plotly-plot .points path").nth(3).click(force=True)
    expect(app.main).to_contain_text("Chosen")
    app.settle().widget("adopt-Chosen").locator("button:visible").click()
    expect(app.settle().go("Learn").main).to_contain_text("My automaton 7 states")


def test_search_recovers_parity_and_wins_the_race(visit):
    app = visit().choose("target", "Parity").type("positions", "1, 3").choose("learner", "Searched")
    assert app.accuracy() > 0.99
    expect(app.go("Recover").main).to_contain_text("a DFA of 7 states, equivalent to the target")
    expect(app.go("Compare").main.locator(".standings tbody tr")).to_have_count(10)
    expect(app.widget("under-race")).to_contain_text(re.compile("Searched automata.* lead"))


def test_a_slow_peer_is_stopped_and_shown_so(visit):
    app = visit("compare?target=random&states=40&symbols=8&length=30&m=500&effort=0.05&compare.seconds=1")
    expect(app.main.locator(".standings tr", has_text="EDSM")).to_contain_text("stopped after 1 s")


def test_stopping_an_experiment_loses_nothing(visit):
    def done():
        return int(re.search(r"(\d+) of 2,000", app.widget("progress").inner_text())[1])

    app = visit("experiments?experiments.classifiers.trials=2000", wait=False)
    expect(app.widget("progress")).to_contain_text("Running", timeout=240_000)
    before = done()
    expect(app.page.get_by_role("button", name="Stop")).to_have_count(1)
    expect(app.press("Stop").widget("progress")).to_contain_text("Stopped")
    assert before <= done() < 2000
    table = pd.read_csv(io.BytesIO(app.download(app.main.get_by_role("button", name="Every trial"))))
    assert table["trial"].nunique() == done()
    expect(app.main).to_contain_text("Accuracy falls as the target grows")
    before = done()
    app.main.get_by_role("button", name="Continue").click()
    expect(app.widget("progress")).to_contain_text("Running")
    assert done() > before


def test_the_whole_lesson(visit):
    app = visit("lesson")
    for number, scene in enumerate(SCENES.values(), 1):
        expect(app.main).to_contain_text(f"{scene.title} {number} of {len(SCENES)}")
        assert app.query["lesson.scene"] == scene.key
        expect(app.main).not_to_contain_text(scene.answer[-30:])
        app.main.get_by_role("button", name=scene.guess.show(scene.right), exact=True).click()
        expect(app.settle().main).to_contain_text(f"Right. {scene.answer[:10]}")
        expect(app.widget(f"figure-{scene.key}-True").locator("svg:visible, table").first).to_be_visible()
        expect(app.main.get_by_test_id("stAlertContentError")).to_have_count(0)
        if number < len(SCENES):
            app.press("Next scene")
    expect(app.press("Open in the app").main).to_contain_text("Parity L[{1,3}]")
    assert (app.query["learner"], app.query["noise"]) == ("search", "0.1")


def test_presentation_mode_has_larger_type_and_fewer_controls(visit):
    def measure():
        size = app.main.locator("p.says").first.evaluate("text => parseFloat(getComputedStyle(text).fontSize)")
        return size, -app.page.locator("input").count()

    app = visit()
    before = measure()
    app.press("Present")
    assert all(now > then for now, then in zip(measure(), before, strict=True))


def test_the_installed_command_serves_a_room_from_any_folder(visit, installed, tmp_path):
    """127.0.0.2 stands in for the room's network. This is also a first start, with nothing compiled."""
    command = sys.executable, "-c", "from regkern_app.launch import main; main()"
    environment = os.environ | {"PYTHONPATH": str(installed)}
    with serve("--room", "127.0.0.2", command=command, host="127.0.0.2", cwd=tmp_path, env=environment) as room:
        app = visit(room.url, wait=False)
        expect(app.main).to_contain_text("Compiling")
        assert app.settle().accuracy() > 0.95
        expect(app.press("Link").page.get_by_alt_text("The link as a QR code")).to_be_visible()
        app.page.goto("about:blank")
