"""The Kernel and Subsequences pages, in a browser."""

import re

from playwright.sync_api import expect


def fits_the_screen(app):
    return app.main.evaluate("main => main.scrollHeight <= main.clientHeight")


def test_the_kernel_page(visit):
    app = visit("kernel?generations=1")
    expect(app.main.locator(".dots i")).to_have_count(400)
    expect(app.main.locator("svg.automaton")).to_have_count(4)
    assert fits_the_screen(app)
    expect(app.type("kernel.x", "0, 1, 1").main).to_contain_text("Read as 011 (3 symbols)")
    assert app.query["kernel.x"] == "0, 1, 1"
    app.press("Try a like pair")
    expect(app.press("Exact and estimated").main).to_contain_text("The exact share is 0.301427")
    expect(app.type("kernel.x", "0110" * 12).main).to_contain_text("shorten the strings, or use fewer states")

    expect(app.press("The sample's shape").main).to_contain_text("separates the classes")
    app.main.locator(".js-plotly-plot").last.locator(".points path").first.hover(force=True)
    expect(app.main.locator(".hovertext").first).to_have_text(re.compile("^([01]+|ε)$"))
    expect(app.press("Why it separates").main).to_contain_text("learned by rote")
    expect(app.press("Sums of languages").main).to_contain_text("exactly on the multiples of 10")
    expect(app.type("kernel.b", 4).main).to_contain_text("4 is a multiple of 2 and of 4, but not of 8")

    expect(app.press("Guarantees").main).to_contain_text("These were bred to fit it")
    expect(app.press("Go back to the random automata").main).to_contain_text("falls below 100% only past")
    assert fits_the_screen(app)


def test_the_subsequences_page(visit):
    app = visit("subsequences?subsequences.view=kernels&m=100&tests=100&T=100")
    expect(app.press("even number of 1s").main).to_contain_text("reading 11 goes round the cycle q0 → q1 → q0")
    expect(app.press("contains a…b…c").main).to_contain_text("Piecewise testable:")
    assert "abc" in app.main.locator(".bars code").all_inner_texts()
    assert fits_the_screen(app)

    app.press("What makes a language hard")
    app.main.locator(".js-plotly-plot .points path").nth(3).click(force=True)
    expect(app.main).to_contain_text(re.compile(r"Chosen\s+language \d+"))
    assert fits_the_screen(app.settle())
    app.widget("adopt-Chosen").locator("button:visible").click()
    expect(app.main).to_contain_text("It is the target")
    expect(app.settle().press("Two kernels").main).to_contain_text("My automaton")
