"""A scene as assets/slide/ takes it. The Lesson page and an exported page both draw their slides from this."""

from collections.abc import Sequence
from typing import Any

from pages.ui.figures.captions import caption
from pages.ui.figures.figure import Block, Figure, Row, for_the_browser
from pages.ui.figures.lesson import gallery, prose
from pages.ui.figures.wording import paragraph
from pages.ui.pipeline.lessons import Lesson, Scene
from pages.ui.pipeline.scene_notes import ONLY_REVEALED
from pages.ui.settings.values import Settings
from regkern_core import InputError

Json = dict[str, Any]


def _picture(figures: Sequence[Figure], s: Settings) -> Json:
    """Figures side by side, and the settings behind them. A figure that is refused says why."""
    columns: list[Sequence[Block]] = []
    for figure in figures:
        try:
            columns.append(figure.blocks(s))
        except InputError as error:
            columns.append([paragraph(str(error))])
    blocks = columns[0] if len(columns) == 1 else [Row(columns)]
    settings = caption(s, [field for figure in figures for field in figure.inputs(s)])
    return {"blocks": [for_the_browser(block) for block in blocks], "settings": settings}


def picture_before(scene: Scene, s: Settings) -> Json | None:
    """What is shown beside a question that has not been answered."""
    return _picture([gallery.find(scene.page, scene.before)], s) if scene.before else None


def picture_after(scene: Scene, s: Settings) -> Json:
    return _picture(gallery.chosen(scene.page, scene.figure, s), s)


def verdict(scene: Scene, guess: str) -> Json:
    """What is said once a question has been answered. A wrong answer is called wrong."""
    said = "" if guess == ONLY_REVEALED else prose.one_line(scene.choices[int(guess) - 1])
    right = prose.one_line(scene.choices[scene.right - 1]) if scene.right else ""
    if not said:
        kind, lead = "shown", f"The answer is “{right}”." if right else ""
    elif not right:
        kind, lead = "shown", f"You said “{said}”."
    elif int(guess) == scene.right:
        kind, lead = "right", f"Right: “{right}”."
    else:
        kind, lead = "wrong", f"“{said}” is wrong. The answer is “{right}”."
    return {"kind": kind, "html": f"<p><b>{lead}</b></p>{prose.paragraphs(scene.answer)}"}


def words(lesson: Lesson, index: int) -> Json:
    """All of a slide but its pictures and its answer."""
    scene = lesson.scenes[index]
    return {
        "name": lesson.name_of(index),
        "number": index + 1,
        "count": len(lesson.scenes),
        "title": scene.title,
        "text": prose.paragraphs(scene.text),
        "question": prose.one_line(scene.question),
        "choices": [prose.one_line(choice) for choice in scene.choices],
    }
