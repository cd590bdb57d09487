"""A click redraws no more than it changes, and never leaves another part of the screen out of date."""

from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

PLACES = {0: "page", 1: "sidebar"}


def listen(app):
    """A set that collects which parts of the screen the server sends."""
    sent = set()

    def note(data):
        message = ForwardMsg.FromString(data)
        if message.HasField("navigation"):
            sent.add("navigation")
        elif message.metadata.delta_path:
            sent.add(PLACES.get(message.metadata.delta_path[0], "dialog"))

    app.page.on("websocket", lambda socket: socket.on("framereceived", note))
    app.page.reload()
    app.main.locator(".player").wait_for()
    app.settle()
    return sent


class SlowConnection:
    """While it `is_held`, no message reaches its `receiver`, which is the browser or the server."""

    def __init__(self, app, receiver):
        self._receiver = receiver
        self.is_held = False
        self._held = []
        app.page.route_web_socket("**/_stcore/stream", self._connect)
        app.page.reload()
        app.main.get_by_test_id("stElementContainer").first.wait_for(state="attached")
        app.settle()

    def _connect(self, browser):
        server = browser.connect_to_server()
        sender, self._end = (server, browser) if self._receiver == "browser" else (browser, server)
        sender.on_message(self._pass_on)

    def _pass_on(self, message):
        if self.is_held:
            self._held.append(message)
        else:
            self._end.send(message)

    def release(self):
        while self._held:
            self._end.send(self._held.pop(0))
        self.is_held = False


def test_each_click_sends_only_what_it_changes(visit):
    app = visit("?seed=3")
    sent = listen(app)
    sidebar = app.page.get_by_test_id("stSidebar")

    def sent_by(click):
        sent.clear()
        click()
        return set(sent)

    assert sent_by(lambda: app.type("seed", 4)) == {"page"}
    assert app.query["seed"] == "4"
    assert app.accuracy() == visit("?seed=4").accuracy()
    assert sent_by(lambda: app.press("More about the sample")) == {"sidebar"}
    assert sent_by(lambda: app.slide("m", -1)) == {"page"}
    expect(app.main).to_contain_text(f"only {app.query['m']} labelled strings")
    assert sent_by(lambda: app.press("The strings")) == {"page"}
    assert app.page.title() == "RegKern"

    # These change the other panel too.
    assert sent_by(lambda: app.press("Too few automata")) == {"navigation", "sidebar", "page"}
    expect(app.widget("T").get_by_role("slider")).to_have_attribute("aria-valuetext", app.query["T"])
    app.choose("target", "Tomita")
    expect(sidebar).not_to_contain_text("Divisor")
    expect(app.main.locator(".player .title")).to_contain_text("Tomita")
    expect(app.press("New draw").page.get_by_text("New draw (1)").first).to_be_visible()

    # Back moves a control that the server never drew in its new place.
    app.type("seed", 5).page.go_back()
    expect(app.settle().widget("seed").locator("input")).to_have_value(app.query["seed"])
    assert app.query["seed"] != "5"


def test_a_warning_above_the_page_goes_with_the_next_change(visit):
    app = visit("kernel?kernel.n=many")
    expect(app.main).to_contain_text("was not used")
    expect(app.type("kernel.x", "01").main).not_to_contain_text("was not used")


def test_a_click_that_interrupts_the_page_does_not_leave_it_unfinished(visit):
    app = visit("experiments?experiments.classifiers.trials=2")
    box = app.widget("experiments.classifiers.trials").locator("input")
    box.fill("300")
    box.press("Enter")
    expect(app.main).to_contain_text("Running")
    app.widget("share").locator("button:visible").click()
    expect(app.page.get_by_role("dialog")).to_contain_text("trials=300")
    expect(app.main).to_contain_text("Done: 300 of 300")


def test_a_dialog_can_work_for_long_enough_to_say_so(visit):
    app = visit("?divisor=7&m=1000&seed=91")
    save = app.press("Save as page").page.get_by_role("button", name="Save the page")
    assert b"Multiples of 7" in app.download(save)
    expect(app.page.locator(".working")).to_have_count(0)


def test_going_back_to_an_earlier_figure_over_a_slow_connection(visit):
    app = visit("kernel?kernel.view=sample&m=50&seed=1")
    connection = SlowConnection(app, "browser")
    sentence = app.main.get_by_text("It averages")
    first = sentence.inner_text()
    app.type("seed", 2)
    connection.is_held = True
    box = app.widget("seed").locator("input")
    for seed in "3", "1":
        box.fill(seed)
        box.press("Enter")
        app.page.wait_for_timeout(1000)
    connection.release()
    app.settle()
    expect(sentence).to_have_text(first)
    assert app.type("seed", 5).query["seed"] == "5"


def test_two_clicks_that_arrive_together_both_count(visit):
    app = visit("?seed=6")
    connection = SlowConnection(app, "server")
    for count, tab in enumerate(["The strings", "Every score"] * 3, start=1):
        connection.is_held = True
        app.press("New sample").press(tab)
        connection.release()
        expect(app.widget("sample_draw")).to_contain_text(f"({count})")
        assert app.settle().query["learn.detail"] == {"The strings": "strings", "Every score": "scores"}[tab]
