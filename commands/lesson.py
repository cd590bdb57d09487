"""`regkern --lesson FILE`: give every visitor this lesson in place of RegKern's own."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--lesson", type=Path, metavar="FILE", help="show this lesson on the Lesson page")


def prepare(options: Namespace) -> list[str]:
    """Refuse a lesson with a mistake before the server starts. Streamlit needs no option for it."""
    if options.lesson is not None:
        from pages.ui.figures.lesson import reading  # Not at the top: it loads the whole app.

        reading.open_lesson(options.lesson)
        os.environ[reading.SERVED_LESSON] = str(options.lesson.resolve())
    return []
