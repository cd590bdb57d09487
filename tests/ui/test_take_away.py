import io
import runpy

import pytest

from pages.ui.pipeline import links, runs
from pages.ui.pipeline.learners import LEARNERS
from pages.ui.pipeline.samples import split
from pages.ui.pipeline.script import script
from pages.ui.settings.attachments import attach_drawing, attach_sample
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import DRAWING, TRAIN_FILE
from pages.ui.settings.values import Settings
from regkern_core import DFA, read_sample
from regkern_core.formats import Drawing, sample_csv


def assert_same_scores(s, folder, capsys):
    (folder / "experiment.py").write_text(script(s), encoding="utf-8")
    made = runpy.run_path(str(folder / "experiment.py"))
    assert made["model"].decision_function(made["test"].words) == pytest.approx(runs.run(s).result.test_scores)
    assert capsys.readouterr().out == f"Test accuracy: {runs.run(s).result.test.value:.1%}\n"


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("more", [{"balanced": "1", "noise": "0.1", "longer": "1"}, {"lengths": "all", "first": "50"}])
def test_the_script_gives_the_pages_score(learner, more, tmp_path, capsys):
    query = {
        "target": "tomita",
        "learner": learner,
        "m": "80",
        "length": "6",
        "effort": "0.05",
        "seed": "3",
        "soft": "1",
    }
    assert_same_scores(links.from_query(query | more)[0], tmp_path, capsys)


def test_symbols_stay_text_in_the_script(tmp_path, capsys):
    dfa = DFA(['"""', "'); print('x", "=Distribution(", "a b\n" * 30], [[0, 1, 1, 0], [1, 0, 1, 1]], [True, False])
    s = Settings().but({TARGET: "drawn", DRAWING: attach_drawing(Drawing.from_dfa(dfa))})
    assert_same_scores(s, tmp_path, capsys)


def test_the_script_for_an_uploaded_sample(tmp_path, capsys, monkeypatch):
    rows = "".join(f"{number:b},{'yes' if number % 3 else 'no'}\n" for number in range(200))
    s = Settings().but({TARGET: "sample", TRAIN_FILE: attach_sample(read_sample(io.BytesIO(rows.encode())), "x.csv")})
    for name, part in ("train", split(s).train), ("test", split(s).test):
        (tmp_path / f"regkern-{name}.csv").write_text(sample_csv(part.words, part.labels.tolist()), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert_same_scores(s, tmp_path, capsys)
