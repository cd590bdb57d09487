import io
import re
from urllib.parse import urlencode

import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect

from pages.ui.settings.attachments import attach_drawing
from regkern_core import DFA, divisible, read_automaton
from regkern_core.formats import Drawing
from tests.browser.driving import serve

SCREEN_WITH_TOOLBARS = {"width": 1366, "height": 657}


def traces(chart):
    """The lines of a chart, as Plotly holds them."""
    expect(chart.locator(".scatterlayer .trace").first).to_be_attached()
    return chart.evaluate("plot => Object.fromEntries(plot.data.map(trace => [trace.name, trace.y]))")


def columns_of_the_vote(app):
    """Each column's numbers from top to bottom, as they are printed."""
    lines = app.main.locator(".vote :is(.voter, .others, .total)").all()
    printed = [line.locator(".amount").all_inner_texts() for line in lines]
    return [[float(number.replace("−", "-")) for number in column] for column in zip(*printed, strict=True)]


def test_the_papers_method_falls_short_and_play_wins(visit):
    app = visit(**SCREEN_WITH_TOOLBARS).type("divisor", 7)
    player = app.main.locator(".player")
    expect(player).to_contain_text("Multiples of 7")
    assert app.accuracy() < 0.95
    expect(player.locator(".reading")).not_to_contain_text("exactly the target")
    for part in player.locator(".portrait, .voter .diagram, .curve, .reading, .cures button").all():
        expect(part).to_be_in_viewport(ratio=1)
    assert len(traces(player.locator(".js-plotly-plot").first)["test"]) >= 12
    for *parts, score in columns_of_the_vote(app):
        assert sum(parts) == pytest.approx(score, abs=1e-9)

    player.get_by_role("button", name="Play").click()
    expect(player.locator("output")).to_contain_text("generation")
    expect(player.locator(".reading")).to_contain_text("L* finds 7 states: exactly the target", timeout=90_000)
    assert app.settle().accuracy() >= 0.99
    assert int(app.query["generations"]) > 0

    # Scrubbing draws each frame before any message could have reached the server.
    names = player.get_by_role("slider").evaluate(
        """slider => [0, 5, 14].map(position => {
            slider.value = position;
            slider.dispatchEvent(new Event("input"));
            return slider.closest(".player").querySelector("output").textContent;
        })"""
    )
    assert names == ["1 automaton", "20 automata", "generation 2"]
    expect(app.page).to_have_url(re.compile("generations=2&"))
    score = app.settle().accuracy()
    app.page.reload()
    expect(player.locator("output")).to_have_text("generation 2")
    assert app.settle().accuracy() == score

    expect(app.go("Recover").main).to_contain_text(re.compile("2 generations|generation 2"))
    app.page.go_back()
    expect(player.locator("output")).to_have_text("generation 2")
    expect(app.settle().type("divisor", 5).main.locator(".player output")).to_have_text("1,000 automata")
    app.page.go_back()
    expect(player).to_contain_text("Multiples of 7")
    expect(app.widget("divisor").locator("input")).to_have_value("7")


def test_pointing_trying_walking_and_curing(visit):
    app = visit()
    player = app.main.locator(".player")
    belief = player.locator(".belief canvas")
    size = belief.bounding_box()
    second_row_right = {"x": 0.75 * size["width"], "y": 0.15 * size["height"]}
    belief.hover(position=second_row_right)
    expect(player.locator(".tip")).to_contain_text(re.compile(r"^1 is ✕ out\s*Score [+−]\d"))
    belief.click(position=second_row_right)
    expect(app.page).to_have_url(re.compile("learn.string=1($|&)"))

    box = app.settle().main.get_by_label("A string to try")
    for typed, said in ("012", "'2' is not in the alphabet"), ("1" * 2001, "at most 2,000 characters"):
        box.fill(typed)
        box.press("Enter")
        expect(player.locator(".refusal")).to_contain_text(said)
    box.fill("10" * 50)
    box.press("Enter")
    expect(player.locator(".strings .own")).to_contain_text("1010")
    expect(player.locator(".answers .cells > span").last).to_be_in_viewport(ratio=1)

    tick = player.locator(".voter button").first
    answer = "accepts" if "✓" in tick.inner_text() else "rejects"
    tick.click()
    expect(player.locator(".walk")).to_contain_text(f"so it {answer}")
    player.get_by_role("button", name="Close").click()
    player.locator(".voter .diagram").first.click()
    expect(app.page.locator("dialog.zoom svg")).to_be_visible()
    app.page.keyboard.press("Escape")

    expect(app.press("Too few automata").main.locator(".why")).to_contain_text("No weights can fit")
    assert app.query["T"] == "20"
    cure = player.locator(".cures button").first
    promised = cure.locator("b").inner_text()
    cure.click()
    expect(player.locator(".accuracy")).to_have_text(promised)


def test_the_link_gives_the_same_result_on_a_fresh_server(visit):
    app = visit("?target=random&n=6&T=oops&seed=5")
    expect(app.main).to_contain_text("must be a whole number, not 'oops'")
    app.press("New sample").press("Every score")
    shown = app.main.locator(".vote").inner_text()
    assert app.query | {"n": "6", "seed": "5", "sample_draw": "1", "v": "1"} == app.query
    with serve() as fresh:
        listening = {c.laddr.ip for c in psutil.Process(fresh.pid).net_connections() if c.status == "LISTEN"}
        assert listening == {"127.0.0.1"}
        deep = visit(f"{fresh.url}/recover?{app.page.url.split('?')[1]}")
        expect(deep.go("Learn").main.locator(".vote")).to_have_text(shown, use_inner_text=True)
        deep.page.goto("about:blank")


def test_moving_a_control_abandons_a_long_run(visit):
    app = visit("?learner=search&effort=8&target=random&states=12&length=30&noise=0.4&seed=77", wait=False)
    expect(app.main).to_contain_text("Best so far", timeout=240_000)
    app.choose("learner", "Majority")
    expect(app.main).to_contain_text("always answers with the commoner training label")


def test_pin_share_and_take_away(visit):
    app = visit(width=1280, height=800).press("Pin this run").slide("T", -2)
    expect(app.main).to_contain_text(re.compile("Random automata, T: 1,000 → 300. Test accuracy: .* → "))
    lines = traces(app.main.locator(".player .js-plotly-plot").first)
    assert lines["pinned run"][0] != lines["test"][-1]
    numbers = pd.read_csv(io.BytesIO(app.download(app.press("More strings").main.get_by_role("button", name="CSV"))))
    assert set(numbers["run"]) == {"current", "pinned"}
    assert "T=300" in numbers["source"][0]

    saved = app.download(app.press("Take away").main.get_by_role("button", name="JFLAP").first)
    assert read_automaton(io.BytesIO(saved)).minimize() == divisible(3)
    expect(app.press("Link").page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
    app.page.keyboard.press("Escape")
    expect(app.press("Guarantees").page).to_have_url(re.compile("/kernel.*kernel.view=bound"))


def test_markup_in_a_symbol_stays_text(visit):
    nasty = ["<b>x</b>", "&lt;$y$\\"]
    drawing = attach_drawing(Drawing.from_dfa(DFA(nasty, divisible(3).transitions, divisible(3).accepting)))
    app = visit("?" + urlencode({"target": "drawn", "drawing": drawing.text, "learn.detail": "scores", "m": 60}))
    for symbol in nasty:
        expect(app.main.locator(".diagram").first).to_contain_text(symbol)
    app.main.locator(".plot-box .points path").last.hover(force=True)
    expect(app.main.locator(".hovertext")).to_contain_text(re.compile("|".join(map(re.escape, nasty))))
    for step in (lambda: app.choose("learner", "Subsequence"), lambda: app.go("Recover").press("Result")):
        expect(step().main).to_contain_text(nasty[0])
        expect(app.main.locator("b", has_text=re.compile("^x$")).or_(app.main.locator(".katex"))).to_have_count(0)


def test_markup_in_a_link_stays_text(visit):
    nasty = {
        "T": "**a** [b](c) $d$ :red[e] `f`",
        "n": "<b>g</b> :smile: :material/home:",
        "m": "www.h.org i@j.org http://k",
    }
    app = visit("recover?" + urlencode(nasty))
    warnings = app.main.get_by_test_id("stAlertContentWarning").get_by_test_id("stMarkdownContainer")
    for typed, shown in zip(nasty.values(), warnings.all_inner_texts(), strict=True):
        assert typed in shown.replace("\u2060", "")
    expect(warnings.locator("a, b, strong, code, span, img")).to_have_count(0)
