"""A new learner and a new family, each registered in one place, appear wherever they should."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from pages.ui.pipeline import links, runs
from pages.ui.pipeline.families import FAMILIES
from pages.ui.pipeline.learners import LEARNERS
from pages.ui.pipeline.script import script
from tests.ui import toys
from tests.ui.test_no_hidden_setting import QUICK, views

TOYS = f"{QUICK}&target=toy&learner=toy&toy_count=2&seed=1"


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(LEARNERS, "toy", toys.LEARNER)
    monkeypatch.setitem(FAMILIES, "toy", toys.FAMILY)


@pytest.mark.parametrize(("page", "view"), [pair for pair in views() if pair[0] != "experiments"])
def test_every_view_renders(page, view, render):
    app = render(page, f"{TOYS}&{view}")
    assert [error.value for error in app.error] == []
    assert not any("link" in warning.value for warning in app.warning)


@pytest.mark.parametrize(
    ("page", "view", "names"),
    [
        ("learn", "", ["Toy: ends in 1", "Toy learner"]),
        ("target", "", ["Toy: ends in 1"]),
        ("recover", "", ["Toy learner"]),
        ("compare", "", ["Toy: ends in 1", "Toy learner"]),
        ("kernel", "kernel.view=sample", ["Toy: ends in 1"]),
        ("subsequences", "subsequences.view=kernels", ["Toy: ends in 1"]),
    ],
)
def test_the_toys_are_named(page, view, names, render, shown):
    text = shown(render(page, f"{TOYS}&{view}"))
    assert [name for name in names if name not in text] == []
    assert "every string the same answer" not in text


def test_the_toy_learners_script_runs(tmp_path):
    _, s = links.open_link(f"/?{TOYS}")
    (tmp_path / "toy.py").write_text(script(s), encoding="utf-8")
    made = runpy.run_path(str(tmp_path / "toy.py"))
    assert made["model"].count == 2
    assert made["model"].score(made["test"].words, made["test"].labels) == runs.run(s).result.test.value > 0.9


def test_a_script_turns_a_link_into_numbers_and_pictures_without_streamlit():
    program = """
import sys
from pages.ui.figures import diagrams
from pages.ui.pipeline import families, links, runs

_, s = links.open_link("/?v=1&target=tomita&m=40&T=50")
picture = diagrams.svg(families.target(s).dfa)
print(runs.run(s).result.train.total, picture.count("data-state"), "streamlit" in sys.modules)
"""
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", program], cwd=root, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["40", "4", "False"]
