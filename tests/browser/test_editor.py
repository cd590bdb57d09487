"""The editor, used with a mouse, a finger and a keyboard."""

import itertools
import json
import random
from functools import partial

import pytest
from playwright.sync_api import expect

from pages.ui import ASSETS
from regkern_core import divisible
from regkern_core.dfa import families
from regkern_core.formats import (
    Arrow,
    Drawing,
    State,
    from_regex,
    placed,
    to_json,
)
from regkern_core.formats.pictures import routes
from tests.browser.drawing import Editing, open_target, same_language
from tests.browser.proxy import proxy_for

EVEN = families.count_ones(2, 0)


@pytest.fixture
def target(visit):
    return partial(open_target, visit)


def test_draw_undo_train_and_share(target, visit):
    t = target()
    expect(t.states).to_have_count(3)
    t.button("Clear").click()
    t.mouse.dblclick(*t.at(200, 250))
    t.mouse.dblclick(*t.at(400, 250))
    t.mouse.dblclick(*t.state("q0"))
    for arrow in ("q0", "q0", "0"), ("q0", "q1", "1"), ("q1", "q0", "1"), ("q1", "q1", "0"):
        t.connect(*arrow)
    t.mouse.click(*t.state("q1"))
    t.keys.press("Backspace")
    expect(t.states).to_have_count(1)
    t.keys.press("Control+z")
    assert same_language(t.saved(), EVEN)
    t.says("2 states once minimised")

    assert t.app.go("Learn").accuracy() > 0.9
    other = Editing(visit(t.page.url).go("Target"))
    assert same_language(other.saved(), EVEN)


def test_gestures_and_their_history(target):
    t = target(drawing=Drawing([State("p", False, 0, 0)], 0))
    t.drag(t.state("p", rim=True), t.at(550, 400))
    t.keys.type("a\n")
    t.connect("p", "q0", "b")
    expect(t.labels).to_have_text(["a,b"])
    t.says("Missing arrows lead to a rejecting sink")
    t.connect("p", "p", "eps,a")
    t.says("so it was determinised")
    t.mouse.click(*t.state("q0"), button="right")
    before = t.saved()
    assert (before.start, before.arrows) == (1, (Arrow(0, 1, "a,b"), Arrow(0, 0, "ε,a")))

    t.drag(t.state("q0"), t.at(100, 100))
    t.keys.type("crash\n")  # C and R are also shortcuts of Streamlit's.
    moved = t.saved()
    assert moved.states[1].name == "crash"
    assert moved.states[1].x < 0
    t.button("Arrange").click()
    assert t.saved().states[1].x == 90
    t.button("Undo").click()
    assert t.saved() == moved
    t.main.locator("h3").first.click()  # Outside the editor.
    t.keys.press("Control+z")
    t.keys.press("Control+z")
    assert t.saved() == before
    t.keys.press("Control+y")
    t.button("Redo").click()
    assert t.saved() == moved

    t.connect("crash", "crash", "0/1")
    t.says("is being read as one symbol")
    t.app.press("Either 0 or 1")
    expect(t.labels).to_have_text(["a,b", "ε,a", "0,1"])
    t.keys.press("Control+z")
    expect(t.labels.last).to_have_text("0/1")


def test_a_burst_of_edits_survives_a_page_switch_and_a_refresh(target):
    t = target(drawing=Drawing())
    for x, y in itertools.product(range(80, 600, 120), (100, 220, 340)):
        t.mouse.dblclick(*t.at(x, y))
    t.drag(t.state("q13", rim=True), t.state("q14"))
    t.keys.press("Backspace")
    t.keys.press("Enter")
    t.app.go("Learn").go("Target")
    drawing = t.saved()
    assert (len(drawing.states), drawing.arrows) == (15, (Arrow(13, 14, ""),))
    expect(t.button("Undo")).to_be_enabled()

    t.page.reload()
    t.says("The arrow from 'q13' to 'q14' has no label")
    expect(t.states).to_have_count(15)
    expect(t.main.get_by_test_id("stAlert")).to_have_count(0)
    assert t.app.download(t.main.get_by_role("button", name="Save as JSON")).decode() == to_json(drawing)


def test_touch_needs_no_keyboard(target):
    t = target(drawing=Drawing(), width=390, height=800, has_touch=True, is_mobile=True)
    screen, clock = t.page.context.new_cdp_session(t.page), itertools.count(2e9, 0.05)

    def touch(*points):
        kinds = ["touchStart", *["touchMove"] * (len(points) - 1), "touchEnd"]
        for kind, point in itertools.zip_longest(kinds, points):
            fingers = [{"x": point[0], "y": point[1]}] if point else []
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers, "timestamp": next(clock)})

    touch(t.at(100, 180))
    touch(t.at(100, 180))
    touch(t.state("q0", rim=True), t.at(180, 200), t.at(260, 180))
    touch(t.state("q0", rim=True), t.at(100, 280), t.state("q0"))
    touch(t.state("q1"))
    t.button("Accepting").tap()
    assert same_language(t.saved(), from_regex("1*0").dfa)
    t.button("Delete").tap()
    expect(t.states).to_have_count(1)


def test_the_table_from_the_keyboard(target):
    t = target("table", {"target": "ones"})
    t.editor.get_by_label("From q0 on 0").focus()
    t.keys.press("Tab")
    t.keys.type("q0, end\n")  # A new name adds a row.
    t.editor.get_by_label("q0 accepts").press("Space")
    t.keys.press("ArrowDown")
    t.keys.press("ArrowDown")
    t.keys.press("Space")
    t.button("Remove state q1").press("Enter")
    drawing = t.saved()
    assert same_language(drawing, from_regex("(0|1)*1").dfa)
    assert drawing.states[0] == State("q0", False, 90, 90)

    for heading in "1", "0|1", "", "[z-a]":
        t.editor.get_by_label("Symbol 1", exact=True).fill(heading)
        t.keys.press("Tab")
        expect(t.editor.get_by_label("Symbol 1", exact=True)).to_have_value("0")
        expect(t.editor).to_contain_text("The heading is still 0")
    assert t.saved() == drawing
    t.editor.get_by_label("Symbol 1", exact=True).fill(",")
    t.keys.press("Tab")
    expect(t.editor.get_by_label(r"From q0 on \,")).to_have_value("q0")
    t.keys.press("Control+z")

    for typed, read in ("q0;end", "q0, end"), ("{end}", "end"), ("Ø", ""):
        t.editor.get_by_label("From end on 0").fill(typed)
        t.keys.press("Tab")
        expect(t.editor.get_by_label("From end on 0")).to_have_value(read)

    t.button("+ Symbol").press("Enter")
    t.keys.type("coin")
    t.keys.press("Tab")
    t.button("Remove symbol coin").wait_for()
    t.button("Remove symbol 0").press("Enter")
    t.editor.get_by_label("Start at end").press("Space")
    t.says("The alphabet is {1, coin}")
    assert (t.saved().start, set(t.saved().arrows)) == (1, {Arrow(0, 0, "1"), Arrow(0, 1, "1")})
    t.tab("Draw")
    expect(t.labels).to_have_text(["1", "1"])


def test_an_earlier_drawing_and_its_history_outlast_another_language(target):
    mine = Drawing([State("mine", True, 0, 0)], 0, [Arrow(0, 0, "a")])
    t = target(drawing=mine)
    t.button("+ State").click()
    grown = t.saved()
    t.app.choose("target", "Tomita")
    t.mouse.dblclick(*t.at(60, 60))
    expect(t.states).to_have_count(4)
    t.app.press("Back to my drawing")
    assert (t.saved(), t.app.query["target"]) == (grown, "drawn")
    t.button("Undo").click()
    assert t.saved() == mine
    expect(t.button("Undo")).to_be_disabled()

    t.app.choose("target", "Number of 1s").press("Replace it with this language")
    assert same_language(t.saved(), EVEN)
    t.button("Undo").click()
    assert t.saved() == mine


def test_thousands_of_states_can_be_edited_and_outlast_a_refresh(target, visit):
    t = target(settings={"target": "divisible", "divisor": 4999})
    t.says("of 4,999 states in sight")
    assert t.states.count() < 100
    t.tab("Table")
    t.button("Later states").click()
    t.editor.get_by_label("q50 accepts").check()
    t.says("too large for a link, so this browser keeps it")

    t.page.context.clear_cookies()  # The server then knows this browser no better than after a restart.
    t.page.reload()
    t.button("Later states").click()
    expect(t.editor.get_by_label("q50 accepts")).to_be_checked()
    expect(visit(t.page.url).main).to_contain_text("A file is missing")


def test_behind_a_proxy_an_edit_outlasts_a_dropped_connection(target, server):
    with proxy_for(server) as proxy:
        t = target(settings={"target": "ones"}, base=f"{proxy.url}/")
        with proxy.cut():
            t.button("+ State").click()
            expect(t.editor).to_contain_text("Not sent yet")
        assert (len(t.saved().states), t.app.query["target"]) == (3, "drawn")
        expect(t.editor).not_to_contain_text("Not sent yet")
        assert proxy.strays == []
        t.page.goto("about:blank")


def scattered(seed):
    """A drawing on a coarse grid, where states often lie in a row and choices often tie."""
    chance = random.Random(seed)
    places = chance.sample(list(itertools.product(range(0, 500, 100), range(0, 400, 80))), chance.randint(1, 9))
    pairs = list(itertools.product(range(len(places)), repeat=2))
    arrows = [Arrow(*ends, "a") for ends in chance.sample(pairs, min(len(pairs), 2 * len(places)))]
    return Drawing(
        [State("", False, x, y) for x, y in places],
        chance.choice([0, None]),
        arrows,
    )


def test_the_editor_routes_arrows_as_the_saved_pictures_do(browser, server):
    chain = [Arrow(state, state + step, "a") for state in range(0, 58, 2) for step in (0, 2)]
    rows = [Drawing([State("", False, 100 * state, 0) for state in range(size)], 0, chain) for size in (60, 61)]
    drawings = [*map(scattered, range(150)), placed(divisible(7)), *rows]
    with browser.new_page() as page:
        page.route("**/assets/**", lambda call: call.fulfill(path=ASSETS / call.request.url.split("/assets/")[1]))
        page.goto(f"{server}/assets/icon.svg")
        routed = page.evaluate(
            """async drawings => {
                const { route, obstaclesAmong } = await import("/assets/editor/routes.js");
                return JSON.stringify(JSON.parse(drawings).map(
                    each => route(each, each.arrows, obstaclesAmong(each.states, each.arrows))));
            }""",
            f"[{','.join(map(to_json, drawings))}]",
        )
    for drawing, in_browser in zip(drawings, json.loads(routed), strict=True):
        curves, entry = routes.route(drawing)
        centres = routes.centres(drawing)
        assert in_browser["entry"] == pytest.approx(entry)
        for (source, target, _, bend), theirs in zip(curves, in_browser["routes"], strict=True):
            ours = routes.control_points(centres[source], centres[target], bend, source == target)
            assert [complex(point["x"], point["y"]) for point in theirs["curve"]] == pytest.approx(ours, abs=1e-6)
