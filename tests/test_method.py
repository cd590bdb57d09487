"""The worked table of docs/method.md is what the library computes."""

from pathlib import Path

import numpy as np
import pytest

import regkern_core as rk
from regkern_core.learners.descent import Points
from regkern_core.learners.margin import hard_margin

PAGE = (Path(__file__).parents[1] / "docs" / "method.md").read_text(encoding="utf-8")
EXPRESSIONS = ["(0|1)*0", "0*(10*10*)*", "(0|1)*", "1(0|1)*"]  # A, B, C and D.
AUTOMATA = [rk.from_regex(expression).dfa for expression in EXPRESSIONS]


def answers(word):
    return np.array([dfa.accepts(word) for dfa in AUTOMATA], float)


def test_the_worked_table():
    lines = PAGE[PAGE.index("| String | Label |") :].partition("\n\n")[0].replace("−", "-").splitlines()
    *rows, last = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines[2:])
    weights = np.array(last[2:6], float)
    table = np.array([answers(row[0]) for row in rows])
    assert len(rows) == 7
    for (word, label, *cells, score), computed in zip(rows, table, strict=True):
        assert list(map(float, cells)) == computed.tolist()
        assert float(score) == computed @ weights
        assert (label == "in") == (word.endswith("0") and word.count("1") % 2 == 0) == (float(score) > 0)

    signs = np.sign(table @ weights)
    widest = (hard_margin(Points(table @ table.T), signs) * signs) @ table
    assert widest == pytest.approx(weights, abs=0.01)

    text = " ".join(PAGE.split())
    assert answers("1010").all()
    assert f"2 + 2 − 3 + 0 = {answers('1010') @ weights:+.0f}" in text
    assert f"110 and 00 is {answers('110') @ answers('00'):.0f}/4" in text
    assert f"110 and 1 is {answers('110') @ answers('1'):.0f}/4" in text
