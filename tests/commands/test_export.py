import os
from pathlib import Path

import pytest

from pages.ui.figures.lesson.reading import SERVED_LESSON, main_lesson

LESSON = 'version = 1\ntitle = "Week 5"\n[[scene]]\ntitle = "Five"\nlink = "/target?v=1&divisor=5"\n'


@pytest.mark.parametrize("source", ["week.toml", "/target?v=1&divisor=5"])
def test_a_lesson_or_a_link_becomes_a_page(regkern, source):
    Path("week.toml").write_text(LESSON)
    assert regkern(f"export {source} --out week.html").status == 0
    assert "Multiples of 5" in Path("week.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("export bad.toml --out a.html", "Scene 1 ('Five')"),
        ("--lesson bad.toml", "Scene 1 ('Five')"),
        ("export absent.toml --out a.html", "absent.toml"),
        ("export bad.toml --out bad.toml", "must end in .html"),
        ("export bad.toml --out no/a.html", "no folder"),
    ],
)
def test_bad_input_gets_one_line(regkern, line, said):
    Path("bad.toml").write_text(LESSON.replace("divisor=5", "divisor=five"))
    result = regkern(line)
    assert (result.status, result.started, result.err.count("\n")) == (1, [], 1)
    assert said in result.err
    assert os.listdir() == ["bad.toml"]


def test_the_app_starts_with_a_lesson(regkern, monkeypatch):
    monkeypatch.setenv(SERVED_LESSON, "")
    Path("week.toml").write_text(LESSON)
    assert regkern("--lesson week.toml").started == [[]]
    assert main_lesson().title == "Week 5"
