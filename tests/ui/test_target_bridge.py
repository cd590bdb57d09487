"""Drawings on their way to the editor and back, and the changes that a file makes to the settings."""

import json
from io import BytesIO

import pytest

from pages.ui.panels.target.files import read_automaton_file, read_test_file, read_training_file
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import KNOWN, TEST_FILE
from pages.ui.settings.values import Settings
from pages.ui.widgets.editor_messages import from_browser, label_readings, to_browser, with_parallel_arrows_merged
from regkern_core import DFA, InputError
from regkern_core.formats import Arrow, Drawing, State, placed, to_json

SAMPLE = "0,1\n00,1\n000,1\n0000,1\n1,0\n11,0\n111,0\n1111,0\n"


def bring(s, read, content):
    return s.but(read(s, BytesIO(content.encode()), "a file")[0])


def test_awkward_symbols_come_back_unchanged():
    drawing = placed(DFA([",", " ", "ε", "a-z", "\\", "<b>"], [[0, 1] * 3, [1, 0] * 3], [True, False]))
    assert from_browser(json.loads(json.dumps(to_browser(drawing)))) == drawing


def test_parallel_arrows_are_merged_and_their_labels_read():
    drawing = Drawing([State("p")], 0, [Arrow(0, 0, "a-b"), Arrow(0, 0, ","), Arrow(0, 0, "λ")])
    merged = with_parallel_arrows_merged(drawing)
    assert merged.arrows == (Arrow(0, 0, r"a-b,\,,λ"),)
    assert label_readings(merged) == {r"a-b,\,,λ": {"symbols": ["ε", r"\,", "a", "b"]}}


def test_a_label_that_cannot_be_read_can_still_be_edited():
    drawing = Drawing([State("p", False, 0, 0)], 0, [Arrow(0, 0, "[z-a]")])
    assert from_browser(to_browser(drawing)) == drawing


def test_an_edit_is_checked_like_a_file():
    with pytest.raises(InputError, match="does not exist"):
        from_browser({"states": [], "start": 0, "arrows": [], "alphabet": []})


def test_a_test_file_goes_with_its_training_file():
    s = bring(bring(Settings(), read_training_file, SAMPLE), read_test_file, "01,0\n00000,1\n")
    assert bring(s, read_training_file, SAMPLE)[TEST_FILE] == s[TEST_FILE]
    assert bring(s, read_training_file, SAMPLE + "10,0\n")[TEST_FILE] is None


def test_a_training_file_needs_labels():
    with pytest.raises(InputError, match="label"):
        bring(Settings(), read_training_file, "string,label\n01,?\n10,?\n")


@pytest.mark.parametrize(("known", "family"), [(True, "sample"), (False, "drawn")])
def test_an_automaton_replaces_a_sample_unless_it_is_its_target(known, family):
    s = bring(Settings(), read_training_file, SAMPLE).but({KNOWN: known})
    assert bring(s, read_automaton_file, to_json(DFA("01", [[0, 0]], [True])))[TARGET] == family
