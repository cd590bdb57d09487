"""What becomes of a file once it is brought: it is used, refused, or asked about. Only a used one changes anything."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from pages.ui.figures import target as figures
from pages.ui.figures.wording import Html, paragraph, plain
from pages.ui.panels.target.questions import ask
from pages.ui.pipeline.admission import room_for
from pages.ui.pipeline.own_files import Outcome, Reader, Upload
from pages.ui.server import session
from pages.ui.settings.attachments import Attached, Attachment
from pages.ui.settings.values import Changes, Settings
from pages.ui.widgets import blocks, controls, text
from regkern_core import InputError
from regkern_core.errors import quoted
from regkern_core.formats import Question, Reading, SampleFile, UnclearAlphabet, read_alphabet


@dataclass
class _Receipt:
    """For the last file that was used. It is shown for as long as that file is."""

    file: Attachment[Any]
    notes: tuple[str, ...]
    undo: Changes
    fits_link: bool


@dataclass
class _Doubt:
    """A file that waits for an answer, and for a sample, how it begins under each reading."""

    upload: Upload
    question: Question
    previews: dict[str, list[Html]] = field(default_factory=dict)


class Intake:
    """One visitor's dealings with the files for one field, its `slot`."""

    def __init__(self, slot: Attached[Any], read: Reader) -> None:
        self.slot = slot
        self.read = read
        self.n_offered = 0
        self.waiting: Upload | None = None
        self.doubt: _Doubt | None = None
        self.refusal = ""
        self.receipt: _Receipt | None = None

    @classmethod
    def of(cls, slot: Attached[Any], read: Reader) -> "Intake":
        return st.session_state.setdefault(f"_intake-{slot.key}", cls(slot, read))

    def offer(self, upload: Upload) -> None:
        """Take a file, in a widget's callback. It is read by `show`, where it can wait its turn for the server."""
        self.dismiss()
        self.n_offered += 1
        self.waiting = upload

    def refuse(self, reason: str) -> None:
        self.dismiss()
        self.refusal = reason

    def dismiss(self) -> None:
        """Forget the last question or refusal."""
        self.doubt = None
        self.refusal = ""

    def _take(self, s: Settings, upload: Upload) -> None:
        try:
            outcome = self.read(s, upload)
        except Question as question:
            self.doubt = _Doubt(upload, question.with_traceback(None), self._previews(s, upload, question))
        except InputError as error:
            self.refusal = f"{quoted(upload.name, 90)} was not used, and nothing has changed. {error}"
        else:
            self._use(s, outcome)

    def _use(self, s: Settings, outcome: Outcome) -> None:
        file = outcome.changes[self.slot]
        undo = {changed: s[changed] for changed in outcome.changes}
        fits_link = outcome.fits_link
        if self.receipt and self.receipt.file == file == s[self.slot]:
            undo |= self.receipt.undo  # The same file again must not take the place of what it replaced.
            fits_link = self.receipt.fits_link
        session.update(outcome.changes)
        if not session.problems():  # The server may have had no room for it.
            self.receipt = _Receipt(file, outcome.notes, undo, fits_link)

    def _previews(self, s: Settings, upload: Upload, question: Question) -> dict[str, list[Html]]:
        previews: dict[str, list[Html]] = {}
        if isinstance(question, UnclearAlphabet):
            return previews
        for reading in question.readings:
            with suppress(InputError):  # Choosing this reading gives its refusal, or the next question.
                content = self.read(s, upload.read_as(reading)).changes[self.slot].need()
                if isinstance(content, SampleFile):
                    previews[reading.meaning] = [paragraph(figures.sample_size(content)), figures.first_rows(content)]
        return previews

    def _ask(self, doubt: _Doubt) -> None:
        key = self.slot.key

        def choose(reading: Reading) -> None:
            self.offer(doubt.upload.read_as(reading))

        def illustrate(reading: Reading) -> None:
            blocks.show(doubt.previews.get(reading.meaning, []), f"{key}-{reading.meaning}")

        def use_typed_alphabet() -> None:
            try:
                choose(Reading("As typed", {"alphabet": read_alphabet(st.session_state[f"symbols-{key}"]) or None}))
            except InputError as error:
                self.refusal = str(error)

        preface = f"{quoted(doubt.upload.name, 90)} can be read in more than one way, so it is not used yet."
        ask(doubt.question, f"reading-{key}", choose, illustrate if doubt.previews else None, preface)
        if isinstance(doubt.question, UnclearAlphabet):
            label = "Or list the symbols"
            st.text_input(label, key=f"symbols-{key}", placeholder="a,b,c", on_change=use_typed_alphabet)
        st.button("Leave this file", key=f"leave-{key}", type="tertiary", on_click=self.dismiss)

    def _show_receipt(self, receipt: _Receipt) -> None:
        replaced = receipt.undo[self.slot]
        differs = replaced and replaced.fingerprint != receipt.file.fingerprint and not receipt.fits_link
        if differs and not replaced.present:
            warning = (
                "This is not the file that the link was made with, or it was read in another way: it differs from "
                f"{quoted(replaced.name, 90)}. The results will not be those of the link."
            )
            st.warning(plain(warning))
        if receipt.notes:
            st.success(plain(" ".join(receipt.notes)))
        if replaced != receipt.file:
            about = "Go back to what there was before the file that is in use."
            controls.button("Undo this file", receipt.undo, about, key=f"undo-{self.slot.key}", icon=":material/undo:")

    def show(self, s: Settings) -> None:
        """Read any file that is waiting. Then say what became of it, and of the one in use."""
        if upload := self.waiting:
            with room_for(upload.cost):
                self._take(s, upload)
                self.waiting = None
            st.rerun()  # The sidebar and the link are those from before the file.
        if self.refusal:
            text.refuse(InputError(self.refusal))
        if self.doubt:
            self._ask(self.doubt)
        if self.receipt and self.receipt.file == s[self.slot]:
            self._show_receipt(self.receipt)
