import os
import sys

from playwright.sync_api import expect

from tests.browser.driving import serve


def test_the_installed_command_serves_a_room_from_any_folder(visit, installed, tmp_path):
    """127.0.0.2 stands in for the room's network. This is also a first start, with nothing compiled."""
    command = sys.executable, "-c", "from regkern_app.launch import main; main()"
    environment = os.environ | {"PYTHONPATH": str(installed)}
    with serve("--room", "127.0.0.2", command=command, host="127.0.0.2", cwd=tmp_path, env=environment) as room:
        app = visit(room.url, wait=False)
        expect(app.main).to_contain_text("RegKern is compiling")
        assert app.settle().accuracy() > 0.8
        expect(app.press("Link").page.get_by_alt_text("The link as a QR code")).to_be_visible()
        app.page.goto("about:blank")
