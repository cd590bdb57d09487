"""Every control on every page, in Chromium, beside a bare Streamlit page that sends the same figures.

python -m tests.benchmarks.latency [page ...] [--tenfold] [--save FILE]

One page takes under three minutes. With --save, results are added to FILE, and the summary covers all that it holds.
A time runs from the click to the last change on the page; on Learn, to the player's new picture, after which the rest
of its timeline arrives unseen. Where the work takes over 300 ms and says so, it runs to that sign, with no ratio.
"""

import argparse
import json
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd
from playwright.sync_api import TimeoutError as Unresponsive
from playwright.sync_api import sync_playwright

from tests.benchmarks.clicking import CONTROLS, WATCH, Recorder, name_of, timed, use
from tests.browser.driving import ROOT, App, launch, serve

# The views of each page. A control that an earlier view of the page has had is not used again.
VIEWS = {
    "learn": ["", "learn.detail=m", "learn.detail=scores", "learn.detail=strings"],
    "target": ["", "target.way=type", "target.way=sample"],
    "recover": ["", "recover.method=search"],
    "lesson": [""],
    "practice": [""],
    "kernel": ["", *(f"kernel.view={view}" for view in ("estimate", "sample", "separable", "sums", "bound"))],
    "subsequences": ["", "subsequences.view=kernels", "subsequences.view=hard"],
    "compare": ["", "compare.view=automata", "compare.view=sweep&compare.seeds=5"],
    "experiments": ["experiments.classifiers.trials=10"],
}
TENFOLD = "&m=3000&T=10000"
QUICK = 300  # Milliseconds.


class BarePage:
    def __init__(self, browser, url, figures):
        self.app = App(browser, url)
        self.app.page.evaluate(WATCH)
        self.figures = figures

    def time(self, before, after):
        """How long it takes from one set of figures to another."""
        for figures in before, after:
            self.figures.write_text(figures)
            times = timed(self.app, self.app.widget("show").locator("button").click)
        return times


def unfold_sidebar(app):
    for folded in app.page.locator("[data-testid=stSidebar] details:not([open]) summary").element_handles():
        folded.click()
        app.page.wait_for_timeout(600)


def go_back_to(app, link):
    if app.page.get_by_role("dialog").count():
        app.page.keyboard.press("Escape")
    if app.page.url != link:
        back = "link => { history.pushState({}, '', link); dispatchEvent(new PopStateEvent('popstate')) }"
        app.page.evaluate(back, link)
    app.settle()


def measure(browser, url, bare, used):
    """A row for each control at `url` whose name is not yet among those `used`."""
    app = App(browser, url)
    recorder = Recorder(app.page)
    app.page.reload()
    app.main.wait_for()
    app.settle().page.evaluate(WATCH)
    app.page.set_default_timeout(10_000)
    link = app.page.url
    while True:
        unfold_sidebar(app)
        named = ((name_of(control), control) for control in app.page.locator(CONTROLS).all())
        name, control = next(((name, control) for name, control in named if name not in used), (None, None))
        if control is None:
            break
        used.add(name)
        runs_before = len(recorder.runs)
        control.scroll_into_view_if_needed()
        try:
            times = timed(app, partial(use, app, control))
        except Unresponsive:
            print(f"{name} could not be used, and is left out", flush=True)
            go_back_to(app, link)
            continue
        before, *after = recorder.runs[runs_before - 1 :]
        is_long = times.progress is not None and (times.answer is None or times.answer > QUICK)
        row = {"control": name, "ms": times.progress if is_long else times.answer, "ratio": None}
        if times.answer and not is_long and after and after[0] != before:
            app.settle()  # Or it would slow the bare page down.
            least = bare.time(before, after[0])
            if least_ms := (least.player if times.more_comes else least.page):
                row["ratio"] = times.answer / least_ms
        yield row | {"only_progress": is_long}
        go_back_to(app, link)
    app.page.context.close()


def summary(rows):
    table = pd.DataFrame(rows).astype({"ms": float, "ratio": float}).dropna(subset="ms")
    table = table.drop_duplicates(["size", "page", "control"], keep="last")
    table = pd.concat([table, table.assign(page="all pages")])
    return table.groupby(["size", "page"], sort=False).agg(
        controls=("ms", "size"),
        median_ms=("ms", "median"),
        within_300=("ms", lambda times: (times <= QUICK).sum()),
        only_progress=("only_progress", "sum"),
        worst_ms=("ms", "max"),
        median_ratio=("ratio", "median"),
        worst_ratio=("ratio", "max"),
    )


def main(options, folder):
    figures = folder / "figures.json"
    figures.write_text("[]")
    results = options.save or folder / "results.jsonl"
    command = sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("bare_page.py"))
    with (
        sync_playwright() as playwright,
        # Started in the project's folder, it has the same configuration as the app.
        serve(command=command, cwd=ROOT, env=os.environ | {"FIGURES": str(figures)}) as theirs,
        serve() as ours,
        results.open("a") as file,
    ):
        browser = launch(playwright)
        App(browser, f"{ours.url}/compare?m=20").page.context.close()  # This page waits until every loop is loaded.
        bare = BarePage(browser, theirs.url, figures)
        for page in options.pages:
            used = set()
            for view in VIEWS[page]:
                url = f"{ours.url}/{'' if page == 'learn' else page}?{view}{TENFOLD if options.tenfold else ''}"
                for row in measure(browser, url, bare, used):
                    row |= {"size": "tenfold" if options.tenfold else "default", "page": page}
                    print(json.dumps(row), file=file, flush=True)
                    ratio = f"{row['ratio']:.1f}×" if row["ratio"] else ""
                    answer = f"{row['ms']:6.0f} ms {ratio}" if row["ms"] else "changes nothing on the page"
                    print(f"{page:13} {row['control'][:40]:40} {answer}", flush=True)
    print(summary(map(json.loads, results.read_text().splitlines())).round(1).to_string())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument(
        "pages", nargs="*", default=[page for page in VIEWS if (ROOT / "pages" / f"{page}.py").exists()]
    )
    parser.add_argument("--tenfold", action="store_true", help="ten times the default numbers of strings and automata")
    parser.add_argument("--save", type=Path)
    with tempfile.TemporaryDirectory() as temporary:
        main(parser.parse_args(), Path(temporary))
