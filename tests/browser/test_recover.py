"""The Recover page, as a lecturer drives it."""

from playwright.sync_api import expect


def test_stepping_playing_choosing_and_starting_again(visit):
    app = visit("recover?target=divisible&divisor=23&teacher=target&recover.step=20")
    page = app.page
    heading = app.main.locator(".step-reason")

    def button(name):
        return app.main.get_by_role("button", name=name).first

    # A link keeps its step, and the keys work after a click on a button. Steps leave no trail for Back.
    expect(heading).to_contain_text("Step 20 of")
    entries = page.evaluate("history.length")
    button("Next").click()
    expect(heading).to_contain_text("Step 21 of")
    for number in range(22, 27):
        page.keyboard.press("ArrowRight")
        expect(heading).to_contain_text(f"Step {number} of")
        if "A hypothesis" not in heading.inner_text():
            expect(app.main.locator(".observations tr.fresh").first).to_be_in_viewport(ratio=0.8)
    for _ in range(3):
        page.keyboard.press("ArrowLeft")
    expect(heading).to_contain_text("Step 23 of")
    assert app.settle().query["recover.step"] == "23"
    assert page.evaluate("history.length") == entries
    source, latex = app.download(button("Table as LaTeX")).decode().split("\n", 1)
    assert "recover.step=23" in source
    assert latex.startswith(r"\begin{tabular}")

    # A change on another page starts it again.
    app.go("Target").type("divisor", 3).go("Recover")
    expect(heading).to_contain_text("Step 1 of")
    assert app.query["recover.step"] == "1"

    # It plays to the result, and stops there.
    expect(app.main).not_to_contain_text("to the target")
    button("Result").click()
    expect(heading).to_contain_text("Done")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect(heading).to_contain_text("Step 5 of 7")
    button("Play").click()
    expect(app.main).to_contain_text("3 states, equivalent to the target")
    expect(app.main.locator("button.play, button.pause")).to_have_text(["Play"])

    # A click on a choice leaves the keys to the steps.
    app.press("Classifier, on the sample")
    page.keyboard.press("ArrowRight")
    expect(heading).to_contain_text("Step 2 of")
    assert app.settle().query["teacher"] == "sample"

    # Any point of the chart can be chosen, and the choice is in the link.
    button("Result").click()
    point = app.main.locator(".scatterlayer .trace").first.locator(".point").first
    expect(point).to_be_visible()
    app.settle()
    point.click(force=True)
    expect(app.main.locator(".recovered")).to_contain_text("Hypothesis 1 is a DFA of 2 states, not the target")
    assert app.settle().query["recover.hypothesis"] == "1"
