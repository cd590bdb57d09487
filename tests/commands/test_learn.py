"""`regkern learn`."""

from pathlib import Path

import pytest

import regkern_core as rk
from regkern_core.formats import sample_abbadingo, sample_csv

TARGET = rk.divisible(3)
SPLIT = rk.draw_split(TARGET, 200, 100, rk.Distribution("poisson", 7), 0)


@pytest.fixture(autouse=True)
def files(regkern):
    Path("train.txt").write_text(sample_abbadingo(SPLIT.train.words, SPLIT.train.labels))
    Path("test.csv").write_text(sample_csv(SPLIT.test.words, SPLIT.test.labels), encoding="utf-8")


def test_it_learns_reports_and_writes(regkern):
    result = regkern("learn train.txt --test test.csv --out a.jff --out a.dot --out a.json --out a.svg --out p.csv")
    assert (result.status, result.started) == (0, [])
    assert "Automaton: 3 states" in result.out
    assert "Test accuracy: 100.0% (100 of 100)" in result.out
    assert "of the effort: 3 states" in result.err
    assert {rk.read_automaton(name).minimize() for name in ("a.jff", "a.dot", "a.json")} == {TARGET}
    predicted = rk.read_sample("p.csv")
    assert (predicted.words, predicted.labels) == (list(SPLIT.test.words), SPLIT.test.labels.tolist())


def test_without_a_test_file_it_holds_some_out_and_predicts_the_unlabelled(regkern):
    rows = sample_csv([*SPLIT.train.words, "1001", "1000"], [*SPLIT.train.labels, None, None])
    Path("mixed.csv").write_text(rows, encoding="utf-8")
    assert "Held-out accuracy: 100.0% (40 of 40)" in regkern("learn mixed.csv --learner rpni --out p.csv").out
    assert rk.read_sample("p.csv").labels == [True, False]


def test_the_accuracy_of_the_written_automaton_is_told_apart_from_the_classifiers(regkern):
    Path("few.txt").write_text(sample_abbadingo(SPLIT.train.words[:30], SPLIT.train.labels[:30]))
    last = regkern("learn few.txt --test test.csv --learner svm --effort 0.1 --out a.json").out.splitlines()[-1]
    dfa = rk.read_automaton("a.json")
    right = sum(dfa.accepts(word) == TARGET.accepts(word) for word in SPLIT.test.words)
    assert last.endswith((f"alone {right:.1f}% ({right})", f"{right:.1f}% ({right} of 100)"))


def test_an_unclear_file_is_asked_about_and_the_answer_settles_it(regkern):
    Path("ask.txt").write_text("11\n\n10\n")
    asked = regkern("learn train.txt --test ask.txt --learner rpni --out p.csv")
    assert (asked.status, asked.err.count("\n")) == (1, 1)
    for answer, words in ("blank-is-empty=yes", ["11", "", "10"]), ("blank-is-empty=no", ["11", "10"]):
        assert f"--answer {answer}" in asked.err
        regkern(f"learn train.txt --test ask.txt --learner rpni --out p.csv --answer {answer}")
        assert rk.read_sample("p.csv").words == words


def test_predictions_keep_their_ids_and_name_their_options(regkern):
    Path("ids.csv").write_text("id,string\nfirst,11\nsecond,10\n")
    regkern("learn train.txt --test ids.csv --learner rpni --seed 4 --out p.csv")
    assert (rk.read_sample("p.csv").ids, rk.read_sample("p.csv").labels) == (["first", "second"], [True, False])
    assert "--seed 4" in Path("p.csv").read_text()


def test_a_test_file_may_bring_new_symbols(regkern):
    Path("new.csv").write_text("string,label\n11,1\n12,0\n")
    assert "new to the alphabet" in regkern("learn train.txt --test new.csv --learner rpni").out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("learn", "TRAIN"),
        ("learn absent.csv", "absent.csv"),
        ("learn train.txt --test empty.csv", "empty.csv: "),
        ("learn one.csv", "needs both"),
        ("learn train.txt --out a.png", ".jff"),
        ("learn train.txt --out p.csv", "nothing to predict"),
        ("learn train.txt --out nowhere/a.jff", "no folder"),
        ("learn train.txt --test test.csv --out ./test.csv", "destroy"),
        ("learn train.txt --effort nan", "effort"),
        ("learn train.txt --seed -1", "seed"),
        ("learn train.txt --learner magic", "search"),
    ],
)
def test_bad_input_gets_one_line_before_any_work(regkern, line, message):
    Path("empty.csv").touch()
    Path("one.csv").write_text("string,label\n11,1\n110,1\n")
    result = regkern(line)
    assert result.status != 0
    assert message in result.err
    assert (result.out, result.err.count("\n")) == ("", 1)


@pytest.mark.parametrize(("answer", "status"), [("Blank_is_empty=yes", 0), ("blank=yes", 1)])
def test_an_answer_may_be_spelt_as_in_python_but_must_exist(regkern, answer, status):
    Path("ask.txt").write_text("11\n\n10\n")
    result = regkern(f"learn train.txt --test ask.txt --learner svm --effort 0.01 --answer {answer}")
    assert (result.status, "answers no question" in result.err) == (status, status == 1)
