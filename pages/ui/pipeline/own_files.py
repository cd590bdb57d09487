"""What a file that a visitor brings does to the settings. One that cannot be used raises, and changes nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Any, NamedTuple

from pages.ui.pipeline.cost import Cost
from pages.ui.pipeline.samples import split
from pages.ui.settings.attachments import Attachment, attach_drawing, attach_sample, is_named_by
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import DRAWING, KNOWN, KNOWN_NOISY, TEST_FILE, TRAIN_FILE, uses_drawing
from pages.ui.settings.values import Changes, Settings
from regkern_core import InputError, limits
from regkern_core.dfa.alphabet import Alphabet
from regkern_core.errors import counted
from regkern_core.formats import Drawing, Reading, SampleFile, open_automaton, read_lists, read_sample
from regkern_core.formats.source import read_source

# For each byte of a file. Parsing makes a Python object of every few bytes, and of each symbol of some samples.
_STEPS_PER_BYTE = 200
_MEMORY_PER_BYTE = 30


@dataclass(frozen=True)
class Upload:
    """One file, or else two lists: of accepted and of rejected strings. `answers` settle its reader's questions."""

    name: str
    contents: tuple[bytes, ...] = field(repr=False)
    answers: Mapping[str, Any] = field(default_factory=dict)

    def read_as(self, reading: Reading) -> "Upload":
        """The same upload, with one more question answered."""
        return replace(self, answers={**self.answers, **reading.answer})

    @property
    def cost(self) -> Cost:
        return reading_cost(sum(map(len, self.contents)))


class Outcome(NamedTuple):
    """The changes that a file makes, and sentences about them."""

    changes: Changes
    notes: tuple[str, ...] = ()
    fits_link: bool = False  # It is the file that the link asks for, even if its fingerprint is now another.


Reader = Callable[[Settings, Upload], Outcome]


def reading_cost(n_bytes: int) -> Cost:
    """What it takes to read a file of this size."""
    return Cost(_STEPS_PER_BYTE * n_bytes, min(_MEMORY_PER_BYTE * n_bytes, limits.MEMORY.most))


def as_target(s: Settings, drawing: Attachment[Drawing]) -> Changes:
    """The changes that make `drawing` the target. A sample whose target it is stays in use."""
    if uses_drawing(s):
        return {DRAWING: drawing}
    return {DRAWING: drawing, TARGET: "drawn"}


def read_automaton_file(s: Settings, upload: Upload) -> Outcome:
    """The file's automaton becomes the visitor's drawing, and the target."""
    file = BytesIO(upload.contents[0])
    opened = open_automaton(file, limited=True, **upload.answers)
    wanted = s[DRAWING]
    fits_link = bool(wanted and not wanted.present and is_named_by(wanted, opened.drawing, read_source(file).text))
    states = counted(len(opened.drawing.states), "state")
    arrows = counted(len(opened.drawing.arrows), "arrow")
    account = f"{upload.name} was read as {opened.format}: {states} and {arrows}."
    return Outcome(as_target(s, attach_drawing(opened.drawing, upload.name)), (account, *opened.notes), fits_link)


def _read_strings(upload: Upload, alphabet: Alphabet | None = None) -> Attachment[SampleFile]:
    files = [BytesIO(content) for content in upload.contents]
    options: dict[str, Any] = {"alphabet": alphabet, "limited": True, **upload.answers}
    if len(files) == 2:
        return attach_sample(read_lists(files[0], files[1], **options), upload.name)
    return attach_sample(read_sample(files[0], **options), upload.name)


def _require_both_classes(sample: SampleFile) -> None:
    classes = set(sample.labels) - {None}
    if len(classes) == 1:
        present, absent = ("accepted", "rejected") if True in classes else ("rejected", "accepted")
        raise InputError(
            f"All of its labelled strings are {present}, and a learner needs both kinds. "
            f"Add some {absent} strings. If they are listed elsewhere, use “Or give two lists”."
        )


def read_training_file(s: Settings, upload: Upload) -> Outcome:
    """The file becomes the sample. The test file and the known target of a different sample go with that one."""
    attached = _read_strings(upload)
    _require_both_classes(attached.need())
    changes = {TARGET: "sample", TRAIN_FILE: attached}
    afresh = {**changes, TEST_FILE: None, KNOWN: False, KNOWN_NOISY: False}
    split(s.but(afresh))  # This refuses a sample that is unlabelled, or too small to test on.
    before = s[TRAIN_FILE]
    if before and before.fingerprint == attached.fingerprint:
        return Outcome(changes)
    if s[TEST_FILE]:
        return Outcome(afresh, ("The test file belonged to the sample before, so it was removed.",))
    return Outcome(afresh)


def read_test_file(s: Settings, upload: Upload) -> Outcome:
    """The file becomes the test strings. It is parted into symbols as the training file was."""
    train = s[TRAIN_FILE]
    attached = _read_strings(upload, train.need().alphabet if train else None)
    return Outcome({TARGET: "sample", TEST_FILE: attached})
