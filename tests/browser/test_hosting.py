"""The recipe of docs/hosting.md, as it stands there: nginx in front of two processes, under a sub-path."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import psutil
import pytest
import segno
from playwright.sync_api import expect

from tests.benchmarks.wire import visitor
from tests.browser.driving import ROOT, App

MANUAL = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
HOST = "127.0.0.2"  # It stands in for the server's address, and unlike 127.0.0.1 it is given a QR code.
SAMPLE = "string,label\n" + "".join(f"{number:b},{int(number % 3 == 0)}\n" for number in range(2, 120))
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port(host):
    with socket.socket() as probe:
        probe.bind((host, 0))
        return probe.getsockname()[1]


def wait_for(url):
    for _ in range(2400):
        with suppress(OSError), direct.open(url, timeout=5):
            return
        time.sleep(0.05)
    pytest.fail(f"{url} never answered")


@pytest.fixture
def department(tmp_path):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not nginx:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no nginx")
    site = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
    options = re.search(r"ExecStart=\S+ (.*)", MANUAL)[1]
    with ExitStack() as stack:

        def start(*command):
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        processes = {}
        for documented in re.findall(r"server 127\.0\.0\.1:(\d+);", site):
            port = free_port("127.0.0.1")
            site = site.replace(f":{documented};", f":{port};")
            # As few file descriptors as macOS gives, and no way to get more.
            limited = "sh", "-c", 'ulimit -n 256 && exec "$@"', "sh"
            processes[port] = start(
                *limited, sys.executable, ROOT / "launch.py", *options.replace("%i", str(port)).split()
            )
        for port in processes:
            wait_for(f"http://127.0.0.1:{port}/regkern/_stcore/health")

        address = f"{HOST}:{free_port(HOST)}"
        folders = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}\n"
            f"http {{ access_log off; {folders}\n{site.replace('listen 80;', f'listen {address};')} }}"
        )
        start(nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr")
        wait_for(f"http://{address}/regkern/_stcore/health")
        yield SimpleNamespace(url=f"http://{address}/regkern", processes=processes)


def sessions(port):
    with direct.open(f"http://127.0.0.1:{port}/regkern/_stcore/metrics?families=active_sessions") as metrics:
        return int(re.search(r"^active_sessions (\d+)", metrics.read().decode(), re.MULTILINE)[1])


async def refresh(url, times):
    for _ in range(times):
        async with visitor(url):
            pass


def test_a_departments_server(browser, department):
    # A class refreshes, and leaves its old sessions behind.
    port, process = next(iter(department.processes.items()))
    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop.
        thread.submit(asyncio.run, refresh(f"http://127.0.0.1:{port}/regkern", 100)).result()
    assert psutil.Process(process.pid).num_fds() < 50

    # A deep link, an upload that spills into nginx's temporary files, and the player with its modules and its chart.
    app = App(browser, f"{department.url}/target?target.way=sample&T=200")
    failed = []
    app.page.on("response", lambda response: response.status >= 400 and failed.append(response.url))
    file = {"name": "thirds.csv", "mimeType": "text/csv", "buffer": (SAMPLE + "\n" * 40_000).encode()}
    app.main.locator("input[type=file]").first.set_input_files(file)
    expect(app.main).to_contain_text("Training on")
    with app.page.expect_response("**/plotly.min.js") as plotly:
        app.settle().go("Learn")
    assert plotly.value.headers["content-encoding"] == "gzip" and "immutable" in plotly.value.headers["cache-control"]
    expect(app.main.locator(".player .js-plotly-plot").first).to_be_visible()
    accuracy = app.accuracy()

    # A new session in this browser, as after a long sleep, still has the file. Another browser has not.
    app.page.reload()
    expect(app.main.locator(".player")).to_contain_text("thirds.csv")
    assert app.settle().accuracy() == accuracy
    stranger = App(browser, app.page.url)
    expect(stranger.main).to_contain_text("which a link cannot hold")
    stranger.page.context.close()

    # The QR code and a download.
    app.choose("target", "Multiples").press("Link")
    link = app.page.get_by_role("dialog").locator("code").inner_text()
    assert link.startswith(department.url) and "T=200" in link
    code = segno.make(link, error="l", micro=False).png_data_uri(scale=8)
    expect(app.page.locator("img.qr")).to_have_attribute("src", code)
    app.page.goto(link.replace("/regkern/?", "/regkern?"))
    app.settle().press("Take away")
    assert b"regkern_core" in app.download(app.main.get_by_role("button", name="Script"))
    assert failed == []

    # Its process ends, so the page reconnects to one that has never seen it. The very next change must count.
    app.go("Recover")
    (own,) = (port for port in department.processes if sessions(port))
    (other,) = department.processes.keys() - {own}
    department.processes[own].kill()
    for _ in range(600):
        if not sessions(other):
            app.page.wait_for_timeout(100)
    expect(app.widget("divisor").locator("input")).to_be_enabled()
    app.settle().type("divisor", 5)
    assert (app.query["divisor"], app.query["T"]) == ("5", "200")
    assert app.page.get_by_test_id("stException").count() == 0 and app.faults == []
    app.page.context.close()
