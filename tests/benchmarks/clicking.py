"""Using any control of a page in Chromium, timing the answer, and recording the figures that were sent."""

import json
import re
from typing import NamedTuple

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.ui.reading import data_of

_WIDGETS = ".stSlider, .stNumberInput, .stTextInput, .stSelectbox, .stCheckbox, .stButtonGroup, .stRadio, .stButton"
_IN_THE_PLAYER = (
    ".player .timeline :is(button:not(.play), input), .player .starts button:last-child, .player .vote input"
)
CONTROLS = f":is({_WIDGETS}, {_IN_THE_PLAYER}):visible:not(:disabled, :has(button:disabled:only-child))"

WATCH = """() => {
    const app = document.querySelector('[data-testid=stApp]');
    window.marks = {};
    // A bar that was there before the click, and has not moved, is no sign of progress.
    const signs = () => [...document.querySelectorAll('.working, [data-testid=stProgress]')]
        .map((sign) => sign.textContent).join();
    for (const name of ['pointerup', 'pointerdown', 'keydown']) {
        addEventListener(name, (event) => {
            // A slider of the player answers when it is pressed, so its release is no new start.
            if (name !== 'pointerup' || !event.target.matches('.player input')) {
                const inPlayer = Boolean(event.target.closest('.player'));
                window.marks = {start: performance.now(), inPlayer, signs: signs()};
            }
        }, true);
    }
    new MutationObserver((records) => {
        const marks = window.marks;
        const changed = records.map(({target}) => target.closest ? target : target.parentElement);
        const touched = (part) => changed.some((element) => element?.closest(part));
        if (touched('[data-testid=stMain]')) marks.end = performance.now();
        if (touched('.player') && !marks.drawn) {
            marks.drawn = true;
            marks.moreComes = marks.inPlayer || Boolean(document.querySelector('.player[data-busy=true]'));
            requestAnimationFrame(() => marks.player = performance.now());
        }
        if (signs() && signs() !== marks.signs) marks.progress ??= performance.now();
    }).observe(app, {subtree: true, childList: true, characterData: true});
}"""

_HAS_ANSWERED = """patience => {
    const now = performance.now();
    const idle = document.querySelector('[data-testid=stApp]').dataset.testScriptState === 'notRunning';
    marks.done = idle && now - (marks.end ?? marks.start) > 250;
    return marks.done || (marks.moreComes && marks.player) || (marks.progress && now - marks.start > patience);
}"""


class Times(NamedTuple):
    """Milliseconds from a click, or None for what did not come."""

    page: float | None  # To the last change on the page.
    player: float | None  # To the player's new picture.
    progress: float | None  # To a sign that work is going on.
    more_comes: bool  # The player goes on to fetch the rest of its timeline.

    @property
    def answer(self):
        return self.player if self.more_comes else self.page


def timed(app, act, patience=1000):
    act()
    app.page.wait_for_function(_HAS_ANSWERED, arg=patience, polling=50, timeout=120_000)
    marks = app.page.evaluate("marks")

    def since_start(name):
        return marks[name] - marks["start"] if name in marks else None

    page = since_start("end") if marks["done"] else None
    return Times(page, since_start("player"), since_start("progress"), marks.get("moreComes", False))


def name_of(control):
    """A widget's key, or else what it says."""
    key = re.search(r"st-key-(\S+)", control.evaluate("element => element.closest('.stElementContainer').className"))
    if key and key[1] != "player":
        return re.sub(r"^of-\d+-", "", key[1])  # A slider's key may start with its length.
    return control.get_attribute("aria-label") or control.inner_text().strip().replace("\n", " ")


def use(app, control):
    """Change a control, as little as a person could."""
    kind = control.evaluate("element => `${element.className} ${element.tagName} ${element.type}`")
    if "stSlider" in kind:
        box = control.bounding_box()
        thumb = control.get_by_role("slider").first.evaluate("thumb => thumb.getBoundingClientRect().x")
        beside = max(thumb - 22, box["x"] + 2) if thumb > box["x"] + 30 else thumb + 40
        app.page.mouse.click(beside, box["y"] + box["height"] - 19)
    elif "stNumberInput" in kind or "stTextInput" in kind or "INPUT text" in kind:
        box = control if "INPUT" in kind else control.locator("input")
        value = box.input_value()
        box.fill(str(int(float(value)) + 1) if "stNumberInput" in kind else value + (value[-1:] or "1"))
        box.press("Enter")
    elif "stSelectbox" in kind:
        control.locator("input").click()
        app.page.get_by_role("option", selected=False).first.click()
    elif "stButtonGroup" in kind:
        control.locator("button:visible:not([aria-checked=true], [aria-label^=Help])").first.click()
    elif "stButton" in kind:
        control.locator("button:visible").first.click()
    elif "stCheckbox" in kind or "stRadio" in kind:
        unchosen = control.locator("label:has(input:not(:checked))")
        (unchosen if unchosen.count() else control.locator("label:has(input)")).first.click()
    else:
        control.click(position={"x": 8, "y": 8})


def _plainly(block):
    """The diagrams and tables in one of our blocks, as plain Streamlit would draw them. Sentences are left out."""
    if block["kind"] == "row":
        return [figure for column in block["columns"] for inner in column for figure in _plainly(inner)]
    if "<svg" in block["html"]:
        return [["markdown", block["html"]]]
    return [["html", block["html"]]] if "<table" in block["html"] else []


def _figures(element):
    """What bare_page.py needs to draw the figures in an element."""
    kind = element.WhichOneof("type")
    if kind == "metric":
        return [[kind, element.metric.label, element.metric.body]]
    if kind == "html" and "<table" in element.html.body:
        return [[kind, element.html.body]]
    if kind == "markdown" and any(tag in element.markdown.body for tag in ("<svg", "<style", "<table")):
        return [[kind, element.markdown.body]]
    component = element.bidi_component
    name = component.component_name.removeprefix("regkern_")
    if name == "chart":
        return [["plotly_chart", data_of(component)["figure"]]]
    if name == "figure":
        return [figure for block in data_of(component) for figure in _plainly(block)]
    if name in ("frame", "player", "editor"):
        return [["component", name, data_of(component), component.isolate_styles]]
    return []


class Recorder:
    """The figures on the page at the end of each run, as they crossed the wire."""

    def __init__(self, page):
        self.runs = []
        self._shown = {}  # For each place on the page, its panel and its figures.
        self._fresh = {}
        page.on("websocket", lambda socket: socket.on("framereceived", self._receive))

    def _receive(self, data):
        message = ForwardMsg.FromString(data)
        place = tuple(message.metadata.delta_path)
        if message.HasField("script_finished"):
            self._finish(message.script_finished)
        if message.HasField("delta"):
            self._fresh[place] = message.delta.fragment_id, _figures(message.delta.new_element)

    def _finish(self, how):
        if how == ForwardMsg.FINISHED_SUCCESSFULLY:
            self._shown = self._fresh
        elif how == ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY:
            redrawn = {panel for panel, _ in self._fresh.values()}
            self._shown = {place: held for place, held in self._shown.items() if held[0] not in redrawn} | self._fresh
        self._fresh = {}
        if how != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            self.runs.append(json.dumps([each for _, (_, figures) in sorted(self._shown.items()) for each in figures]))
