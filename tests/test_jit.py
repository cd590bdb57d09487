"""A compiled loop that was saved on disk is used again exactly as long as it is still right."""

import importlib
import sys

import pytest

CALLER = """
from regkern_core.jit import jit
from toy import constants
from toy.middle import middle

@jit
def total(pair):
    return middle(pair.first) + constants.OFFSET
"""
MIDDLE = """
from regkern_core.jit import jit
from toy.callee import callee

@jit
def middle(x):
    return callee(x)
"""
CALLEE = """
from regkern_core.jit import jit
from toy.constants import TABLE

@jit
def callee(x):
    return x * 10 + TABLE[0]

def unrelated():
    return "before"
"""
CONSTANTS = """
from collections import namedtuple
import numpy as np

OFFSET = 1000
TABLE = np.array([100])
Pair = namedtuple("Pair", "first second")
"""


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """A small package. `toy(file, old, new)` edits it, imports it afresh, and returns a result and if it was saved."""
    folder = tmp_path / "toy"
    folder.mkdir()
    for name, text in {"caller": CALLER, "middle": MIDDLE, "callee": CALLEE, "constants": CONSTANTS}.items():
        (folder / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def forget():
        for name in [name for name in sys.modules if name.partition(".")[0] == "toy"]:
            del sys.modules[name]

    def run(file, old, new):
        path = folder / f"{file}.py"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
        forget()
        total, constants = importlib.import_module("toy.caller").total, importlib.import_module("toy.constants")
        pair = next(value for name, value in vars(constants).items() if name.endswith("Pair"))
        return total(pair(first=1, second=2)), bool(total.stats.cache_hits)

    yield run
    forget()


def test_a_change_in_another_file_recompiles_just_what_it_reaches(toy):
    assert toy("callee", "", "") == (1110, False)
    assert toy("callee", "before", "after") == (1110, True)
    assert toy("callee", "x * 10", "x * 20") == (1120, False)
    assert toy("constants", "[100]", "[200]") == (1220, False)
    assert toy("constants", "1000", "2000") == (2220, False)
    assert toy("constants", "first second", "second first") == (2220, False)
    assert toy("constants", "Pair", "RenamedPair") == (2220, False)
    assert toy("callee", "after", "later") == (2220, True)
