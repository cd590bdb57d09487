"""The Target page, used with a mouse, a finger, a keyboard and files."""

import itertools
import json
from io import BytesIO
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from pages.ui.settings.attachments import attach_drawing
from pages.ui.settings.own_language import DRAWING
from regkern_core.dfa import families
from regkern_core.dfa.language import shortest_difference
from regkern_core.formats import Arrow, Drawing, State, from_regex, read_automaton, sample_csv, to_jflap, to_json

EVEN = families.count_ones(2, 0)
WORDS = ["".join(word) for length in range(8) for word in itertools.product("01", repeat=length)]
MARKUP = "<img src=x onerror=alert(1)>**b**[a](b)"


class Target:
    """A visitor on the Target page. Points are in pixels from the canvas's corner."""

    def __init__(self, app):
        self.app, self.page, self.main = app, app.page, app.main
        self.mouse, self.keys = app.page.mouse, app.page.keyboard
        self.editor = app.page.locator(".editor")
        self.states, self.labels = self.editor.locator(".state"), self.editor.locator(".label")

    def button(self, name):
        return self.main.get_by_role("button", name=name, exact=True)

    def tab(self, name):
        self.app.widget("target.way").get_by_text(name, exact=True).click()
        self.app.settle()

    def at(self, x, y):
        corner = self.editor.locator("svg").bounding_box()
        return corner["x"] + x, corner["y"] + y

    def state(self, name, rim=False):
        """The centre of a state, or the foot of its rim."""
        box = self.editor.evaluate(  # In one step, since every redraw replaces the shapes.
            """(editor, name) => [...editor.querySelectorAll('.state')]
                .find(state => state.firstChild.textContent === name).querySelector('.ring').getBoundingClientRect()""",
            name,
        )
        return box["x"] + box["width"] / 2, box["y"] + box["height"] * (1 if rim else 0.5)

    def drag(self, *points):
        self.mouse.move(*points[0])
        self.mouse.down()
        for point in points[1:]:
            self.mouse.move(*point, steps=2)
        self.mouse.up()

    def connect(self, source, target, label):
        self.drag(self.state(source, rim=True), self.at(300, 20), self.state(target))
        self.keys.type(label + "\n")

    def saved(self):
        """The drawing in the link, once the server has every edit."""
        expect(self.editor).to_have_attribute("data-saved", "true")
        return DRAWING.read(self.app.settle().query["drawing"]).need()

    def upload(self, name, content, which=0):
        data = content.encode() if isinstance(content, str) else content
        file = {"name": name, "mimeType": "text/plain", "buffer": data}
        self.main.locator("input[type=file]").nth(which).set_input_files(file)

    def says(self, words):
        expect(self.main).to_contain_text(words)
        self.app.settle()


@pytest.fixture
def target(visit):
    def open_target(way="draw", settings=None, drawing=None, **options):
        drawn = {"target": "drawn", "drawing": attach_drawing(drawing).text} if drawing else {}
        visitor = Target(visit("target?" + urlencode({"target.way": way, **drawn, **(settings or {})}), **options))
        if way in ("draw", "table"):
            expect(visitor.editor).to_be_visible()
        return visitor

    return open_target


def same_language(drawing, dfa):
    return shortest_difference(drawing.to_dfa().dfa, dfa) is None


def test_draw_undo_train_recover_and_share(target, visit):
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

    score = t.app.go("Learn").accuracy()
    assert score > 0.95
    t.app.go("Recover")
    t.says("a DFA of 2 states, equivalent to the target")
    other = visit(t.page.url)
    expect(other.main).to_contain_text("a DFA of 2 states, equivalent to the target")
    assert other.go("Learn").accuracy() == score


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
    t.keys.press("Control+z")
    t.keys.press("Control+z")
    assert t.saved() == before
    t.keys.press("Control+y")
    t.button("Redo").click()
    assert t.saved() == moved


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

    t.button("+ Symbol").press("Enter")
    t.keys.type("coin")
    t.keys.press("Tab")
    t.button("Remove symbol 0").press("Enter")
    t.editor.get_by_label("Start at end").press("Space")
    t.says("The alphabet is {1, coin}")
    assert (t.saved().start, set(t.saved().arrows)) == (1, {Arrow(0, 0, "1"), Arrow(0, 1, "1")})
    t.tab("Draw")
    expect(t.labels).to_have_text(["1", "1"])


def test_an_earlier_drawing_is_not_overwritten(target):
    mine = Drawing([State("mine", True, 0, 0)], 0, [Arrow(0, 0, "a")])
    t = target(settings={"target": "divisible"}, drawing=mine)
    t.mouse.dblclick(*t.at(60, 60))
    expect(t.states).to_have_count(3)
    t.app.press("Back to my drawing")
    expect(t.states).to_have_count(1)
    assert (t.saved(), t.app.query["target"]) == (mine, "drawn")
    t.app.choose("target", "Number of 1s").press("Replace it with this language")
    assert same_language(t.saved(), EVEN)


def test_thousands_of_states_can_be_edited(target):
    t = target(settings={"target": "divisible", "divisor": 4999})
    t.says("of 4,999 states in sight")
    assert t.states.count() < 100
    t.tab("Table")
    t.button("Later states").click()
    t.editor.get_by_label("q50 accepts").check()
    t.says("too large for a link")


def test_typing_an_expression(target):
    t = target("type")
    t.app.type("expression", ".*1.{30}")
    t.says("The target is unchanged")
    t.tab("Draw")
    t.tab("Type")
    expect(t.app.widget("expression").locator("input")).to_have_value(".*1.{30}")
    t.app.type("expression", "0+1")
    t.says("Which did you mean?")
    assert t.app.query["target"] == "divisible"
    t.app.press("+ means “one or more”")
    t.says("+ was read as “one or more”")
    t.app.type("expression", "(0+1)*1")
    t.says("+ was read as “or”")
    assert (t.app.query["regex"], t.app.query["plus"]) == ("(0+1)*1", "auto")


def test_a_jflap_file_is_refused_undone_saved_and_learned(target):
    t = target("open", drawing=Drawing([State("mine", True, 0, 0)], 0))
    link = t.app.query
    t.upload("stack.jff", "<structure><type>pda</type><automaton/></structure>")
    t.says("pushdown")
    assert t.app.query == link
    t.upload("even.jff", to_jflap(EVEN))
    t.says("even.jff was read as JFLAP")
    assert t.app.press("Undo").query == link

    t.upload("even.jff", to_jflap(EVEN))
    t.says("even.jff was read as JFLAP")
    t.app.press("Save")
    for kind in "JFLAP", "DOT", "JSON":
        saved = t.app.download(t.page.get_by_test_id("stPopoverBody").get_by_role("button", name=kind))
        assert read_automaton(BytesIO(saved)) == EVEN
    t.keys.press("Escape")
    assert t.app.go("Learn").accuracy() > 0.95


def test_a_sample_is_learned_and_belongs_to_its_visitor(target, visit):
    train = "".join(f"{word}\t{str(EVEN.accepts(word)).upper()}\n" for word in WORDS[1:])
    t = target("sample")
    t.upload("even_Train.txt", train)
    t.says("254 strings over 2 symbols")
    t.upload("asked.csv", sample_csv(["00000000011", "00000000001"], [None, None]), 1)
    t.says("2 unlabelled")
    predictions = t.app.download(t.main.get_by_role("button", name="Predictions for 2")).decode()
    assert [row.split(",")[1] for row in predictions.split()[1:]] == ["1", "0"]
    link = t.app.press("Remove the test file").page.url
    score = t.app.go("Learn").accuracy()
    assert score > 0.9
    t.app.go("Recover")
    t.says("There is no target to compare it with")

    other = Target(visit(link))
    other.says("This link was made with “even_Train.txt”")
    expect(other.main).not_to_contain_text("254")
    other.upload("even_Train.txt", train + "00000000\tTRUE\n")
    other.says("This is not the file that the link was made with")
    other.app.press("Undo")
    other.upload("renamed.txt", train)
    other.says("254 strings over 2 symbols")
    expect(other.main).not_to_contain_text("not the file")
    assert other.app.go("Learn").accuracy() == score


def test_real_files_go_from_upload_to_a_score(target, shared_data):
    t = target("open")
    t.upload("even-even.jff", (shared_data / "jflap" / "even-even.jff").read_bytes())
    t.says("4 states once minimised")
    assert t.app.go("Learn").accuracy() > 0.9
    t.app.go("Target")
    t.tab("Bring a sample")
    for which, name in enumerate(["04.04.SL.4.1.3_Train.txt", "04.04.SL.4.1.3_TestSR.txt"]):
        t.upload(name, (shared_data / "samples" / "mlregtest" / name).read_bytes(), which)
        t.says(f"{name} MLRegTest")
    assert 0.4 < t.app.go("Learn").accuracy() <= 1


def test_markup_stays_text(target):
    def shows_as_text(words):
        t.says(words)
        expect(t.main.locator("img, strong, a[href=b]")).to_have_count(0)

    document = json.loads(to_json(EVEN))
    document["states"][0]["name"] = document["arrows"][0]["label"] = MARKUP
    t = target("open")
    t.upload(f"{MARKUP}.json", json.dumps(document))
    shows_as_text(f"{MARKUP}.json was read as JSON")
    t.tab("Draw")
    shows_as_text(MARKUP)
    t.tab("Table")
    expect(t.editor.get_by_label("Name of state 1")).to_have_value(MARKUP)
    t.tab("Bring a sample")
    t.app.press("Or paste it")
    t.main.locator("textarea").fill("symbols,label\n" + "<img> **b**,1\n**b** <img>,0\n" * 4)
    t.app.press("Read it")
    shows_as_text("<img> **b**")
