"""The Target page, used with expressions and files."""

import itertools
import json
from functools import partial
from io import BytesIO

import pytest
from playwright.sync_api import expect

from regkern_core.dfa import families
from regkern_core.formats import (
    Drawing,
    State,
    read_automaton,
    sample_csv,
    to_jflap,
    to_json,
)
from tests.browser.drawing import Editing, open_target

EVEN = families.count_ones(2, 0)
WORDS = ["".join(word) for length in range(8) for word in itertools.product("01", repeat=length)]
MARKUP = "<img src=x onerror=alert(1)>**b**[a](b)"


@pytest.fixture
def target(visit):
    return partial(open_target, visit)


def test_typing_an_expression(target):
    t = target("type")
    t.app.type("typed-expression", ".*1.{30}")
    t.says("The target is unchanged")
    t.tab("Draw")
    t.tab("Type")
    expect(t.app.widget("typed-expression").locator("input")).to_have_value(".*1.{30}")
    t.app.type("typed-expression", "(a+b)*.a.b")
    assert t.app.query["target"] == "divisible"
    t.app.press("joins what is on each side")
    t.says("+ was read as “or”")
    expect(t.app.widget("typed-expression").locator("input")).to_have_value("(a+b)*·a·b")
    assert t.app.query["expression"] == "(a+b)*·a·b"


def test_a_jflap_file_is_refused_undone_saved_and_learned(target):
    t = target("open", drawing=Drawing([State("mine", True, 0, 0)], 0))
    link = t.app.query
    t.upload("even.jff", to_jflap(EVEN))
    t.says("even.jff was read as JFLAP")
    t.upload("stack.jff", "<structure><type>pda</type><automaton/></structure>")
    t.says("pushdown")
    assert t.app.press("Undo this file").query == link

    t.upload("even.jff", to_jflap(EVEN))
    t.says("even.jff was read as JFLAP")
    t.app.widget("save-target").get_by_role("button").first.click()
    for kind in "JFLAP", "DOT", "JSON":
        saved = t.app.download(t.page.get_by_test_id("stPopoverBody").get_by_role("button", name=kind))
        assert read_automaton(BytesIO(saved)) == EVEN
    t.keys.press("Escape")
    assert t.app.go("Learn").accuracy() > 0.95


def test_a_sample_is_learned_and_belongs_to_its_visitor(target, visit):
    train = "".join(f"{word}\t{str(EVEN.accepts(word)).upper()}\n" for word in WORDS[1:])
    t = target("sample")
    t.upload("even_Train.txt", train)
    t.says("254 strings over 2 symbols")
    t.upload("asked.csv", sample_csv(["00000000011", "00000000001"], [None, None]), "test_file")
    t.says("2 unlabelled")
    predictions = t.app.download(t.main.get_by_role("button", name="Predictions for 2")).decode()
    assert [row.split(",")[1] for row in predictions.split()[1:]] == ["1", "0"]
    link = t.app.press("Remove the test file").page.url
    score = t.app.go("Learn").accuracy()
    assert score > 0.9

    other = Editing(visit(link))
    other.says("This link was made with “even_Train.txt”")
    expect(other.main).not_to_contain_text("254")
    other.upload("even_Train.txt", train + "00000000\tTRUE\n")
    other.says("This is not the file that the link was made with")
    other.app.press("Undo")
    other.upload("renamed.txt", train)
    other.says("254 strings over 2 symbols")
    expect(other.main).not_to_contain_text("not the file")
    assert other.app.go("Learn").accuracy() == score


def test_real_files_go_from_upload_to_a_score(target, shared_data):
    t = target("open")
    t.upload("even-even.jff", (shared_data / "jflap" / "even-even.jff").read_bytes())
    t.says("4 states once minimised")
    assert t.app.go("Learn").accuracy() > 0.9
    t.app.go("Target")
    t.tab("Bring a sample")
    for slot, name in ("train_file", "04.04.SL.4.1.3_Train.txt"), ("test_file", "04.04.SL.4.1.3_TestSR.txt"):
        t.upload(name, (shared_data / "samples" / "mlregtest" / name).read_bytes(), slot)
        t.says(f"{name} MLRegTest")
    assert 0.4 < t.app.go("Learn").accuracy() <= 1


def test_markup_stays_text(target):
    def shows_as_text(words):
        t.says(words)
        expect(t.main.locator("img, strong, a[href=b]")).to_have_count(0)

    document = json.loads(to_json(EVEN))
    document["states"][0]["name"] = document["arrows"][0]["label"] = MARKUP
    t = target("open")
    t.upload(f"{MARKUP}.json", json.dumps(document))
    shows_as_text(f"{MARKUP}.json was read as JSON")
    t.tab("Draw")
    shows_as_text(MARKUP)
    t.tab("Table")
    expect(t.editor.get_by_label("Name of state 1")).to_have_value(MARKUP)
    t.tab("Bring a sample")
    t.app.press("Or paste it")
    t.main.locator("textarea").first.fill("symbols,label\n" + "<img> **b**,1\n**b** <img>,0\n" * 4)
    t.app.press("Read it")
    shows_as_text("<img> **b**")
