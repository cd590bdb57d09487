"""The command and the notebook's example, from the wheel and in a folder far from the checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import regkern_core as rk
from regkern_core.formats import sample_abbadingo

ROOT = Path(__file__).parents[2]


@pytest.fixture
def python(installed, tmp_path):
    """`python(code, *arguments)` runs code that can import the wheel, and returns what it printed."""
    # Loops that are compiled already are taken along, which saves most of a minute. numba checks that they fit.
    for saved in (ROOT / "regkern_core").rglob("*.nb[ic]"):
        copy = installed / saved.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(saved, copy)

    def run(code, *arguments):
        check = f"import regkern_core; assert regkern_core.__file__.startswith({str(installed)!r})\n"
        environment = os.environ | {"PYTHONPATH": str(installed), "PYTHONUTF8": "1"}
        command = [sys.executable, "-c", check + code, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, encoding="utf-8")

    return run


def test_the_command_learns(python, tmp_path):
    sample = rk.draw_sample(rk.tomita(4), 200, rk.Distribution("poisson", 8), 0)
    (tmp_path / "t.txt").write_text(sample_abbadingo(sample.words, sample.labels))
    printed = python("from regkern_app.launch import main; main()", "learn", "t.txt", "--out", "t.jff")
    assert "Automaton: 4 states" in printed
    assert rk.read_automaton(tmp_path / "t.jff").minimize() == rk.tomita(4)


def test_the_notebooks_example_goes_from_a_network_to_its_automaton_and_a_sweep(python):
    cells = re.findall(r"```python\n(.*?)```", (ROOT / "docs/notebook.md").read_text(encoding="utf-8"), re.DOTALL)
    checks = """
assert found.dfa.minimize() == target and found.dfa._repr_svg_().startswith("<svg")
accuracy = table.groupby("n_features")["accuracy"].mean()
assert len(table) == 15 and accuracy[10] < accuracy[1000]
"""
    assert "<Recovery: 4 states" in python("\n".join([*cells, checks]))


def test_the_example_of_recovery_prints_what_it_says(capsys):
    page = (ROOT / "docs/recovery.md").read_text(encoding="utf-8")
    code = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0]
    exec(code, {})
    assert code.endswith(f"# {capsys.readouterr().out}")
