"""A lesson as one web page, which needs no server and no network."""

import base64
import json
import posixpath
import re
from collections.abc import Callable
from html import escape

from plotly.offline import get_plotlyjs

from pages.ui import ASSETS
from pages.ui.figures.lesson import slides
from pages.ui.pipeline.lessons import Lesson
from pages.ui.settings.values import Settings
from regkern_core.limits import Limit

EXPORT_BYTES = Limit(10_000_000, "bytes in an exported page")

_FIRST_SCRIPT = "handout/main.js"
_STYLES = ("style/*.css", "handout/*.css")
_IMPORT = re.compile(r'^(import [^;]*? from )"(\.[^"]+)"', re.MULTILINE)
# The browser is told to fetch nothing at all, whatever the page holds.
_POLICY = "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data: blob:"


def _modules() -> dict[str, str]:
    """The first script and all that it imports, each as a data address under a name that others import it by."""
    addresses: dict[str, str] = {}

    def include(path: str) -> str:
        name = f"regkern/{path}"
        if name not in addresses:
            addresses[name] = ""

            def by_name(found: re.Match[str]) -> str:
                neighbour = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
                return f'{found[1]}"{include(neighbour)}"'

            source = _IMPORT.sub(by_name, (ASSETS / path).read_text(encoding="utf-8"))
            addresses[name] = "data:text/javascript;charset=utf-8;base64," + base64.b64encode(source.encode()).decode()
        return name

    include(_FIRST_SCRIPT)
    return addresses


def _whole_slide(lesson: Lesson, index: int, settings: Settings | None) -> slides.Json:
    """A slide with both of its pictures, and what to say to each answer."""
    scene = lesson.scenes[index]
    s = settings or scene.settings
    guesses = map(str, range(len(scene.choices) + 1))
    return slides.words(lesson, index) | {
        "before": slides.picture_before(scene, s),
        "after": slides.picture_after(scene, s),
        "verdicts": {guess: slides.verdict(scene, guess) for guess in guesses},
        "link": scene.link,
        "needsApp": bool(scene.controls) or scene.page == "practice",
    }


def _json_in_html(value: object) -> str:
    """No text can end the script element that holds it, since it has no `<`."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def web_page(
    lesson: Lesson, progress: Callable[[int], object] = lambda index: None, settings: Settings | None = None
) -> str:
    """The page's HTML. `progress` is told the index of each scene before that is computed.

    A lesson of one scene may be given its `settings`, which unlike its link can hold the visitor's files.
    """
    style = "\n".join(path.read_text(encoding="utf-8") for pattern in _STYLES for path in sorted(ASSETS.glob(pattern)))
    head = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(lesson.title)}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<body>
<h1>{escape(lesson.title)}</h1>
<script>{get_plotlyjs()}</script>
<script type="importmap">{_json_in_html({"imports": _modules()})}</script>
<script type="module">import "regkern/{_FIRST_SCRIPT}";</script>
"""
    parts = [head]
    size = len(head.encode())
    for index in range(len(lesson.scenes)):
        progress(index)
        slide = _json_in_html(_whole_slide(lesson, index, settings))
        parts.append(f'<script type="application/json">{slide}</script>\n')
        size += len(parts[-1].encode())
        EXPORT_BYTES.check(size, f"Split the lesson before scene {index + 1}.")
    return "".join(parts)
