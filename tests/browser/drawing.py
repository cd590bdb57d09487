"""Using the editor and the Target page as a person would."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from pages.ui.settings.attachments import attach_drawing
from pages.ui.settings.own_language import DRAWING
from regkern_core.dfa.language import shortest_difference


class Editing:
    """A visitor on a page with an editor. Points are in pixels from the canvas's corner."""

    def __init__(self, app):
        self.app = app
        self.page = app.page
        self.main = app.main
        self.mouse = app.page.mouse
        self.keys = app.page.keyboard
        self.editor = app.page.locator(".editor")
        self.states = self.editor.locator(".state")
        self.labels = self.editor.locator(".label")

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

    def upload(self, name, content, slot=""):
        data = content.encode() if isinstance(content, str) else content
        file = {"name": name, "mimeType": "text/plain", "buffer": data}
        self.main.locator(f"[class*=st-key-upload-{slot}] input[type=file]").first.set_input_files(file)

    def says(self, words):
        expect(self.main).to_contain_text(words)
        self.app.settle()


def open_target(visit, way="draw", settings=None, drawing=None, base="", **options):
    """A new visitor on a tab of the Target page. `base` is the address of another server than the usual one."""
    drawn = {"target": "drawn", "drawing": attach_drawing(drawing).text} if drawing else {}
    query = urlencode({"target.way": way, **drawn, **(settings or {})})
    visitor = Editing(visit(f"{base}target?{query}", **options))
    if way in ("draw", "table"):
        expect(visitor.editor).to_be_visible()
    return visitor


def same_language(drawing, dfa):
    return shortest_difference(drawing.to_dfa().dfa, dfa) is None
