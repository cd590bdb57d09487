"""Open a file, and Bring a sample. A file reaches the settings only once it has been read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO
from typing import IO, Any

import streamlit as st

from pages.ui.figures import wording
from pages.ui.panels.target.drawn import as_target, own_drawing
from pages.ui.pipeline.samples import split
from pages.ui.server import session
from pages.ui.settings.attachments import Attached, Attachment, attach_drawing, attach_sample
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import DRAWING, KNOWN, TEST_FILE, TRAIN_FILE
from pages.ui.settings.values import Settings
from pages.ui.settings.views.target import SOURCE
from pages.ui.widgets import controls, text
from pages.ui.widgets.predictions import predictions_button
from regkern_core import InputError
from regkern_core.errors import quoted
from regkern_core.formats import SampleFile, open_automaton, read_sample

# Given the settings, a file and its name: the changes to make, and sentences about them.
Reader = Callable[[Settings, IO[bytes], str], tuple[dict[Any, Any], list[str]]]

_FIRST_ROWS = 5


@dataclass
class _Receipt:
    """What became of the last file brought for a field. It is shown while the field still has the value `left`."""

    count: int = 0  # In the uploader's key, so that it is emptied and takes the same file again.
    left: Attachment[Any] | None = None
    refusal: str = ""
    warning: str = ""
    notes: list[str] = field(default_factory=list)
    undo: dict[Any, Any] = field(default_factory=dict)


def read_automaton_file(s: Settings, file: IO[bytes], name: str) -> tuple[dict[Any, Any], list[str]]:
    drawing, _, kind, notes = open_automaton(file, limited=True)
    size = f"{wording.counted(len(drawing.states), 'state')} and {wording.counted(len(drawing.arrows), 'arrow')}"
    return as_target(s, attach_drawing(drawing, name)), [f"{name} was read as {kind}: {size}.", *notes]


def read_training_file(s: Settings, file: IO[bytes], name: str) -> tuple[dict[Any, Any], list[str]]:
    attached, before = attach_sample(read_sample(file, limited=True), name), s[TRAIN_FILE]
    alone = {TARGET: "sample", TRAIN_FILE: attached, TEST_FILE: None, KNOWN: False}
    split(s.but(alone))  # Refuses a sample that nothing can be learned from.
    if before and before.fingerprint == attached.fingerprint:
        return {TARGET: "sample", TRAIN_FILE: attached}, []
    return alone, ["The test file belonged to the sample before, so it was removed."] * bool(s[TEST_FILE])


def read_test_file(s: Settings, file: IO[bytes], name: str) -> tuple[dict[Any, Any], list[str]]:
    alphabet = train.need().alphabet if (train := s[TRAIN_FILE]) else None
    return {TARGET: "sample", TEST_FILE: attach_sample(read_sample(file, alphabet=alphabet, limited=True), name)}, []


def _take(slot: Attached[Any], read: Reader, file: IO[bytes], name: str, count: int) -> _Receipt:
    s = session.current()
    before = s[slot]
    try:
        changes, notes = read(s, file, name)
    except InputError as error:
        return _Receipt(count, before, f"{quoted(name, 90)} was not used, and nothing has changed. {error}")
    session.update(changes)
    receipt = _Receipt(count, changes[slot], notes=notes, undo={changed: s[changed] for changed in changes})
    if before and not before.present and before.fingerprint != changes[slot].fingerprint:
        receipt.warning = (
            f"This is not the file that the link was made with: its content differs from {quoted(before.name, 90)}. "
            "The results will not be those of the link."
        )
    return receipt


def _bring(s: Settings, slot: Attached[Any], read: Reader, label: str, explanation: str, example: str) -> None:
    """An uploader and a box to paste in, and what became of the last file from either."""
    key = f"_receipt-{slot.key}"
    receipt: _Receipt = st.session_state.get(key, _Receipt())
    uploader, box = f"upload-{slot.key}-{receipt.count}", f"paste-{slot.key}"

    def uploaded() -> None:
        if file := st.session_state[uploader]:
            st.session_state[key] = _take(slot, read, file, file.name, receipt.count + 1)

    def pasted() -> None:
        file = BytesIO(st.session_state[box].encode())
        st.session_state[key] = _take(slot, read, file, "pasted text", receipt.count)

    if (wanted := s[slot]) and not wanted.present:
        st.info(wording.plain(f"The link was made with {quoted(wanted.name, 90)}. Open that file here."))
    st.file_uploader(label, key=uploader, help=explanation, on_change=uploaded, max_upload_size=10)
    with st.expander("Or paste it", type="compact", key=f"fold-{slot.key}"), st.form(f"form-{slot.key}", border=False):
        st.text_area("What the file would hold", key=box, help=explanation, placeholder=example, height=140)
        st.form_submit_button("Read it", help="Read this text as if it were a file.", on_click=pasted)
    if receipt.left != s[slot]:
        return
    if receipt.refusal:
        text.refuse(InputError(receipt.refusal))
    if receipt.warning:
        st.warning(wording.plain(receipt.warning))
    if receipt.notes:
        st.success(wording.plain(" ".join(receipt.notes)))
    if receipt.undo and receipt.undo[slot] != s[slot]:
        about = "Go back to what there was before this file."
        controls.button("Undo this file", receipt.undo, about, key=f"undo-{slot.key}", icon=":material/undo:")


def open_one(s: Settings) -> None:
    explanation = "A DFA or an NFA. The format is told from the content, whatever the file is called."
    example = 'digraph { start [shape=point]; q0 [shape=doublecircle]; start -> q0; q0 -> q0 [label="0"] }'
    label = "An automaton: JFLAP (.jff), Graphviz DOT, AT&T text or RegKern's JSON"
    _bring(s, DRAWING, read_automaton_file, label, explanation, example)
    if s[TARGET] == "drawn" and own_drawing(s):
        controls.button("Edit it on the canvas", {SOURCE: "draw"}, "Go to the Draw tab.", icon=":material/edit:")


def _reading(attached: Attachment[SampleFile]) -> None:
    """How a file was read, with its first rows to check that by."""
    sample = attached.need()
    inside, outside, unknown = map(sample.labels.count, (True, False, None))
    text.heading(attached.name, sample.format)
    text.say(
        f"{wording.counted(len(sample.words), 'string')} over {wording.counted(len(sample.alphabet), 'symbol')}: "
        f"{inside:,} in the language, {outside:,} not" + f", {unknown:,} unlabelled" * bool(unknown) + "."
    )
    rows = [
        (wording.code(word, 20), len(word), "unlabelled" if label is None else wording.verdict(label, ("out", "in")))
        for word, label in zip(sample.words[:_FIRST_ROWS], sample.labels, strict=False)
    ]
    text.table(["First rows", "Length", "Label"], rows)
    st.caption(wording.plain(" ".join(sample.notes)))


def bring_a_sample(s: Settings) -> None:
    train, test = s[TRAIN_FILE], s[TEST_FILE]
    left, right = st.columns(2, gap="medium")
    with left:
        explanation = "CSV or TSV with a string and a label to a row, Abbadingo, StaMinA or MLRegTest."
        _bring(s, TRAIN_FILE, read_training_file, "Training strings", explanation, "string,label\n0110,yes\n010,no")
    if not train or not train.present:
        with right:
            text.heading("What a sample can be")
            text.say("CSV or TSV, with a string and its label to a row; or Abbadingo, StaMinA or MLRegTest.")
            text.say("Labels are 0/1, ±1, +/−, true/false, yes/no or accept/reject. Rows with none get predictions.")
            text.say("An empty cell or ε is the empty string. Symbols may be words, with spaces between them.")
            st.caption("A test file can follow. Your files are seen by nobody else, and a link does not hold them.")
        return
    with left:
        _reading(train)
    with right:
        explanation = "In any of the same formats. Rows with no label get predictions."
        _bring(s, TEST_FILE, read_test_file, "Test strings, if you have them", explanation, "0011,yes\n111,?")
        if test and test.present:
            _reading(test)
        if test:
            controls.button("Remove the test file", {TEST_FILE: None}, "Test on part of the training file.")
        else:
            st.caption("With no test file, part of the sample is held out for testing.")
    if s[TARGET] != "sample":
        controls.button("Use this sample again", {TARGET: "sample"}, "Learn from it on every page.", type="primary")
    elif not test or test.present:
        predictions_button(s)
