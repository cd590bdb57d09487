"""Starting the app, and using it as a person would."""

import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from app import SECTIONS

ROOT = Path(__file__).parents[2]
expect.set_options(timeout=30_000)


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"), args=quiet
    )


@contextmanager
def serve(*options, command=(sys.executable, str(ROOT / "launch.py")), host="127.0.0.1", **popen):
    with socket.socket() as probe:
        probe.bind((host, 0))
        port = probe.getsockname()[1]
    arguments = [*command, *options, f"--server.port={port}", "--server.headless=true"]
    url, direct = f"http://{host}:{port}", urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, **popen) as process:
        try:
            for _ in range(2400):
                assert process.poll() is None, "the server ended"
                with suppress(OSError), direct.open(f"{url}/_stcore/health", timeout=5):
                    break
                time.sleep(0.05)
            yield SimpleNamespace(url=url, pid=process.pid)
        finally:
            process.kill()


class App:
    """One visitor, in a browser context of their own."""

    def __init__(self, browser, url, width=1366, height=768, wait=True, **options):
        self.page = browser.new_context(viewport={"width": width, "height": height}, **options).new_page()
        self.faults = []
        here = urlsplit(url).hostname, None
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on(
            "request", lambda request: urlsplit(request.url).hostname in here or self.faults.append(request.url)
        )
        self.page.goto(url)
        self.main = self.page.get_by_test_id("stMain")
        self.main.get_by_test_id("stElementContainer").first.wait_for(state="attached", timeout=240_000)
        if wait:
            self.settle()

    def settle(self):
        """Wait until the script has been idle for a moment."""
        self.page.wait_for_function(
            """start => {
                const idle = document.querySelector('[data-testid=stApp]').dataset.testScriptState === 'notRunning'
                    && !document.querySelector('[data-testid=stSkeleton], [data-busy=true]');
                if (!idle || window.waitStart !== start) window.idleSince = performance.now();
                window.waitStart = start;
                return idle && performance.now() - window.idleSince > 350;
            }""",
            arg=time.monotonic(),
            timeout=240_000,
        )
        return self

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.url).query, keep_blank_values=True))

    def widget(self, key):
        """The widget of a setting, by its key in the link."""
        return self.page.locator(f".st-key-{key.replace('.', '-')}")

    def go(self, page):
        for section, pages in SECTIONS.items():
            if section and page.lower() in pages:
                self.page.get_by_test_id("stTopNavSection").filter(has_text=section).click()
        self.page.locator("[data-testid^=stTopNav][data-testid$=Link]:visible").filter(has_text=page).click()
        return self.settle()

    def choose(self, key, option):
        self.widget(key).locator("input").click()
        self.page.get_by_role("option", name=option).first.click()
        return self.settle()

    def type(self, key, value):
        box = self.widget(key).locator("input")
        box.fill(str(value))
        box.press("Enter")
        return self.settle()

    def slide(self, key, stops):
        """Move a slider by some stops, to the left if negative."""
        for _ in range(abs(stops)):
            self.widget(key).get_by_role("slider").press("ArrowRight" if stops > 0 else "ArrowLeft")
        return self.settle()

    def press(self, name):
        self.page.locator("button:visible, summary:visible, [data-testid=stCheckbox] label").filter(
            has_text=name
        ).first.click()
        return self.settle()

    def metric(self, label):
        return self.page.get_by_test_id("stMetric").filter(has_text=label).get_by_test_id("stMetricValue").inner_text()

    def accuracy(self):
        return float(self.main.locator(".player .accuracy").inner_text().rstrip("%")) / 100

    def download(self, button):
        with self.page.expect_download() as started:
            button.click()
        return Path(started.value.path()).read_bytes()
