"""Drawings on their way to the editor and back, and to the browser's storage and back."""

import json

import pytest

from pages.ui import ASSETS
from pages.ui.settings.attachments import attach_drawing, restore_drawing
from pages.ui.settings.own_language import DRAWING
from pages.ui.widgets.editor import _Exchange
from pages.ui.widgets.editor_messages import from_browser, label_readings, to_browser, with_parallel_arrows_merged
from regkern_core import DFA, InputError, divisible
from regkern_core.formats import Arrow, Drawing, State, placed


def loops(*labels, alphabet=()):
    return Drawing([State("p", False, 0, 0)], 0, [Arrow(0, 0, label) for label in labels], alphabet)


def message(drawing, edited=True):
    return {"drawing": to_browser(drawing), "edited": edited, "arrange": False, "asked": [], "stamp": "a stamp"}


@pytest.mark.parametrize(
    "drawing",
    [
        placed(DFA([",", " ", "ε", "a-z", "\\", "<b>", "Σ", "ɛ"], [[0, 1] * 4, [1, 0] * 4], [True, False])),
        Drawing([State("p", False, 0, 0, label="seen an a")], 0),
        loops("[z-a]"),  # It cannot be read, but must be there to be mended.
    ],
)
def test_a_drawing_comes_back_unchanged(drawing):
    assert from_browser(json.loads(json.dumps(to_browser(drawing)))) == drawing


def test_parallel_arrows_are_merged_and_their_labels_read():
    merged = with_parallel_arrows_merged(loops("a-b", ",", "λ"))
    assert merged.arrows == (Arrow(0, 0, r"a-b,\,,λ"),)
    assert label_readings(merged) == {r"a-b,\,,λ": {"symbols": ["ε", r"\,", "a", "b"]}}
    assert label_readings(loops("Σ", alphabet="xy")) == {"Σ": {"symbols": ["x", "y"]}}


def test_an_edit_is_checked_like_a_file():
    with pytest.raises(InputError, match="does not exist"):
        from_browser({"states": [], "start": 0, "arrows": [], "alphabet": []})


def test_a_fixed_alphabet_is_kept_and_other_symbols_get_a_remark():
    edits = []
    _Exchange().take(message(loops("01")), ("0", "1"), edits.append)
    assert edits == [loops("01", alphabet="01")]
    assert "not in the alphabet" in label_readings(edits[0], ("0", "1"))["01"]["remark"]
    assert "remark" not in label_readings(loops("0,ε"), ("0", "1"))["0,ε"]


def test_an_edit_that_is_sent_again_counts_again_but_a_mere_question_does_not():
    edits = []
    exchange = _Exchange()
    for edited in False, True, True:
        exchange.take(message(loops("0"), edited), None, edits.append)
    assert edits == [loops("0")] * 2


def test_a_browser_can_restore_only_the_drawing_that_the_link_names():
    large, other = (attach_drawing(placed(divisible(size)), "mine.jff") for size in (301, 303))
    wanted = DRAWING.read(large.text)
    assert restore_drawing(wanted, large.packed) == large
    assert restore_drawing(wanted, large.packed).content == large.content
    for wrong in other.packed, large.packed[:-40], "é":
        assert not restore_drawing(wanted, wrong).present


def test_the_wheel_holds_every_script_and_style(installed):
    for path in [*ASSETS.rglob("*.js"), *ASSETS.rglob("*.css")]:
        assert (installed / "regkern_app" / "assets" / path.relative_to(ASSETS)).is_file()
