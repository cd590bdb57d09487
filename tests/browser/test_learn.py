import io
import re
from urllib.parse import urlencode

import pandas as pd
import psutil
from playwright.sync_api import expect

from pages.ui.settings.attachments import attach_drawing
from regkern_core import DFA, divisible, read_automaton
from regkern_core.formats import Drawing
from tests.browser.driving import serve


def curve(app):
    """The points of the chart on screen, as plotly holds them."""
    chart = app.main.locator(".js-plotly-plot").first
    expect(chart.locator(".scatterlayer .trace").first).to_be_attached()
    return chart.evaluate("plot => plot.data.filter(trace => trace.name).map(trace => [trace.name, trace.x, trace.y])")


def test_from_a_new_target_to_an_equivalent_dfa(visit):
    app = visit()
    assert app.accuracy() > 0.95
    for part in app.main.locator(".diagram svg").first, app.main.locator(".js-plotly-plot"):
        expect(part).to_be_in_viewport(ratio=1)
    seen = [(curve(app), app.widget("voters").inner_text())]

    app.choose("target", "Number of 1s").type("modulus", 3)
    expect(app.main).to_contain_text("Number of 1s is 0 modulo 3")
    seen.append((curve(app), app.widget("voters").inner_text()))
    app.slide("T", -1)
    assert app.query["T"] == "2000"
    seen.append((curve(app), app.widget("voters").inner_text()))
    assert len({str(points) for points, _ in seen}) == len({automata for _, automata in seen}) == 3

    app.slide("T", 2).go("Recover")
    assert (app.query["T"], app.query["modulus"]) == ("5000", "3")
    titles = []
    while not titles or "Done" not in titles[-1]:
        titles.append(app.press("Next").widget("reason").locator("h3").inner_text())
    assert any("counterexample" in title for title in titles)
    expect(app.main).to_contain_text("a DFA of 3 states, equivalent to the target")
    assert app.press("Back").widget("reason").locator("h3").inner_text() == titles[-2]


def test_the_link_gives_the_same_result_after_a_refresh_and_on_a_fresh_server(visit):
    app = visit("?target=random&n=6&T=oops&seed=5")
    expect(app.main).to_contain_text("must be a whole number, not 'oops'")
    app.press("New sample").press("Scores")
    shown, link = app.main.inner_text(), app.page.url
    assert app.query | {"n": "6", "seed": "5", "sample_draw": "1", "v": "1"} == app.query
    app.page.reload()
    expect(app.main).to_have_text(shown, use_inner_text=True)
    with serve() as fresh:
        listening = {c.laddr.ip for c in psutil.Process(fresh.pid).net_connections() if c.status == "LISTEN"}
        assert listening == {"127.0.0.1"}
        deep = visit(f"{fresh.url}/recover?{link.split('?')[1]}")
        expect(deep.main).to_contain_text("Step 1 of")
        expect(deep.go("Learn").main).to_have_text(shown, use_inner_text=True)
        deep.page.goto("about:blank")


def test_back_undoes_a_change(visit):
    app = visit().type("divisor", 5)
    app.page.go_back()
    expect(app.main).to_contain_text("Multiples of 3")
    expect(app.widget("divisor").locator("input")).to_have_value("3")


def test_moving_a_control_abandons_a_long_run(visit):
    app = visit("?learner=search&effort=8&target=random&states=12&length=30&noise=0.4&seed=77", wait=False)
    expect(app.main).to_contain_text("Best so far", timeout=240_000)
    app.choose("learner", "Majority")
    expect(app.main).to_contain_text("gives every string the same answer")


def test_pin_try_and_take_away(visit):
    app = visit().press("Pin").slide("n", 2)
    expect(app.main).to_contain_text(re.compile("States in each, n: 3 → 5. Test accuracy: .* → "))
    assert "Pinned, test" in [name for name, *_ in curve(app)]
    numbers = pd.read_csv(io.BytesIO(app.download(app.main.get_by_role("button", name="CSV"))))
    assert set(numbers["run"]) == {"current", "pinned"}
    app.main.locator(".js-plotly-plot").hover()
    assert app.download(app.main.locator(".modebar-btn").first).startswith(b"\x89PNG")

    expect(app.press("Try a string").main).to_contain_text("ε takes the path 0 and is ● accepted")
    expect(app.type("learn.string", "10").main).to_contain_text("0 → 1 → 2 and is ✕ rejected")
    expect(app.press("Guarantees").main).to_contain_text("vacuous")
    saved = app.download(app.press("Take away").main.get_by_role("button", name="JFLAP").first)
    assert read_automaton(io.BytesIO(saved)).minimize() == divisible(3)


def test_markup_in_a_symbol_stays_text_on_every_page(visit):
    nasty = ["<b>x</b>", "&lt;$y$\\"]
    drawing = attach_drawing(Drawing.from_dfa(DFA(nasty, divisible(3).transitions, divisible(3).accepting)))
    app = visit("?" + urlencode({"target": "drawn", "drawing": drawing.text, "learn.curve": "scores", "m": 60}))
    for symbol in nasty:
        expect(app.main.locator(".diagram").first).to_contain_text(symbol)
    app.main.locator(".js-plotly-plot .points path").last.hover(force=True)
    expect(app.main.locator(".hovertext")).to_contain_text(re.compile("|".join(map(re.escape, nasty))))
    for step in (lambda: app.choose("learner", "Subsequence"), lambda: app.go("Recover").press("Last")):
        expect(step().main.locator(".sheet")).to_contain_text(nasty[0])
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
