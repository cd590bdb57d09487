"""Write a lesson, or one link of the app, as a web page that needs no server and no network."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from pages.ui.figures.lesson.export import web_page
from pages.ui.figures.lesson.reading import main_lesson, open_lesson, read_scene
from pages.ui.pipeline import links
from pages.ui.pipeline.lessons import Lesson, page_title
from regkern_core.errors import InputError, quoted


def add_options(parser: ArgumentParser) -> None:
    about = "a lesson's file, or a link of the app in quotes; without either, RegKern's own lesson"
    parser.add_argument("lesson", nargs="?", metavar="LESSON", help=about)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.html", help="the page to write")


def _lesson(given: str | None) -> Lesson:
    if given is None:
        return main_lesson()
    if "?" in given and not Path(given[:200]).exists():
        page, _ = links.open_link(given)
        return Lesson("RegKern", (read_scene({"title": page_title(page), "link": given}),))
    return open_lesson(given)


def run(options: Namespace) -> None:
    out: Path = options.out
    name = quoted(str(out), 200)
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The name {name} must end in .html.")
    if not out.parent.is_dir():
        raise InputError(f"There is no folder to write {name} in.")
    lesson = _lesson(options.lesson)
    count = len(lesson.scenes)
    page = web_page(lesson, lambda index: print(f"Scene {index + 1} of {count}", file=sys.stderr)).encode()
    try:
        out.write_bytes(page)
    except OSError as error:
        raise InputError(f"{name} cannot be written: {error.strerror}.") from None
    print(f"Wrote {out}: {len(page) / 1e6:.1f} MB.")
