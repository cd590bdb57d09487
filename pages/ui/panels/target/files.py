"""Open a file, and Bring a sample."""

import streamlit as st

from pages.ui.figures import target as figures
from pages.ui.figures.wording import plain
from pages.ui.panels.target import uploads
from pages.ui.panels.target.intake import Intake
from pages.ui.pipeline.own_files import read_automaton_file, read_test_file, read_training_file
from pages.ui.pipeline.own_languages import own_drawing
from pages.ui.settings.attachments import Attachment
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import DRAWING, TEST_FILE, TRAIN_FILE
from pages.ui.settings.values import Settings
from pages.ui.settings.views.target import SOURCE
from pages.ui.widgets import controls, text
from pages.ui.widgets.editor import MOST_ARROWS
from pages.ui.widgets.predictions import predictions_button
from regkern_core import limits
from regkern_core.formats import SampleFile

_AUTOMATON_EXAMPLE = 'digraph { start [shape=point]; q0 [shape=doublecircle]; start -> q0; q0 -> q0 [label="0"] }'


def open_one(s: Settings) -> None:
    """The tab that takes an automaton's file."""
    intake = Intake.of(DRAWING, read_automaton_file)
    label = "An automaton: JFLAP (.jff), Graphviz DOT, AT&T text or RegKern's JSON"
    explanation = "A DFA or an NFA. The format is told from the content, whatever the file is called."
    uploads.uploader(intake, label, explanation, limits.AUTOMATON_BYTES)
    uploads.paste_box(intake, _AUTOMATON_EXAMPLE)
    intake.show(s)
    drawing = own_drawing(s)
    if s[TARGET] == "drawn" and drawing and len(drawing.arrows) <= MOST_ARROWS:
        controls.button("Edit it on the canvas", {SOURCE: "draw"}, "Go to the Draw tab.", icon=":material/edit:")


def _take_strings(s: Settings, intake: Intake, label: str, explanation: str, example: str) -> None:
    uploads.uploader(intake, label, explanation, limits.FILE_BYTES)
    uploads.paste_box(intake, example)
    uploads.two_lists(intake)
    intake.show(s)
    attached = s[intake.slot]
    if attached and attached.present:
        _how_it_was_read(attached)


def _how_it_was_read(attached: Attachment[SampleFile]) -> None:
    sample = attached.need()
    text.heading(attached.name, sample.format)
    text.say(figures.sample_size(sample))
    st.html(figures.first_rows(sample))
    st.caption(plain(" ".join(sample.notes)))


def _what_a_sample_can_be() -> None:
    text.heading("What a sample can be")
    text.say("CSV or TSV, with a string and its label to a row; or Abbadingo, StaMinA or MLRegTest.")
    text.say("Labels are 0/1, ±1, +/−, true/false, yes/no or accept/reject. Rows with none get predictions.")
    text.say("An empty cell or ε is the empty string. Symbols may be words, with spaces between them.")
    st.caption("A test file can follow. Your files are seen by nobody else, and a link does not hold them.")


def _test_strings(s: Settings) -> None:
    intake = Intake.of(TEST_FILE, read_test_file)
    explanation = "In any of the same formats. Rows with no label get predictions."
    _take_strings(s, intake, "Test strings, if you have them", explanation, "0011,yes\n111,?")
    if s[TEST_FILE]:
        controls.button("Remove the test file", {TEST_FILE: None}, "Test on part of the training file.")
    else:
        st.caption("With no test file, part of the sample is held out for testing.")


def bring_a_sample(s: Settings) -> None:
    """The tab that takes labelled strings to learn from, and others to test on."""
    train = s[TRAIN_FILE]
    test = s[TEST_FILE]
    left, right = st.columns(2, gap="medium")
    with left:
        intake = Intake.of(TRAIN_FILE, read_training_file)
        explanation = "CSV or TSV with a string and a label to a row, Abbadingo, StaMinA or MLRegTest."
        _take_strings(s, intake, "Training strings", explanation, "string,label\n0110,yes\n010,no")
    if not train or not train.present:
        with right:
            _what_a_sample_can_be()
        return
    with right:
        _test_strings(s)
    if s[TARGET] != "sample":
        controls.button("Use this sample again", {TARGET: "sample"}, "Learn from it on every page.", type="primary")
    elif not test or test.present:
        predictions_button(s)
