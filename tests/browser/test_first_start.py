import os
import sys

from playwright.sync_api import expect

from tests.browser.driving import serve

# A quick machine would finish compiling before the browser is up, so the last step waits for a file.
START = """
import os, sys, time, regkern_app.launch
sys.path.insert(0, os.path.dirname(regkern_app.launch.__file__))
from pages.ui.pipeline import warm_up

def compile_and_wait(first_page=warm_up.first_page):
    first_page()
    while not os.path.exists({go_on!r}):
        time.sleep(0.05)

warm_up.first_page = compile_and_wait
regkern_app.launch.main()
"""


def test_the_installed_command_serves_a_room_from_any_folder(visit, installed, tmp_path):
    """127.0.0.2 stands in for the room's network. This is also a first start, with nothing compiled."""
    go_on = tmp_path / "go-on"
    command = sys.executable, "-c", START.format(go_on=str(go_on))
    environment = os.environ | {"PYTHONPATH": str(installed)}
    with serve("--room", "127.0.0.2", command=command, host="127.0.0.2", cwd=tmp_path, env=environment) as room:
        app = visit(room.url, wait=False)
        expect(app.main).to_contain_text("RegKern is compiling")
        go_on.touch()
        assert app.settle().accuracy() > 0.8
        expect(app.press("Link").page.get_by_alt_text("The link as a QR code")).to_be_visible()
        app.page.goto("about:blank")
