"""Settings that hold what a visitor brought: a drawing, or sample files.

What does not fit in a link stays with that visitor. The link then carries its name and a fingerprint, so that
whoever opens it can be told what is missing. A fingerprint never fetches anything of another visitor's.
"""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Generic, TypeVar

from pages.ui.settings.kinds import Field
from regkern_core import limits
from regkern_core.dfa.labels import write_symbol
from regkern_core.errors import InputError, quoted
from regkern_core.formats import Drawing, SampleFile, read_json, to_json

C = TypeVar("C")

LINK_ROOM = 3000  # Characters of a link that a drawing may take. Some servers and chat programs cut longer links.
UNNAMED_DRAWING = "a large drawing"

_LONGEST_NAME = 80
_FINGERPRINT_DIGITS = 16
_BY_NAME = re.compile(rf"~[0-9a-f]{{{_FINGERPRINT_DIGITS}}}~.{{0,{_LONGEST_NAME}}}", re.DOTALL)


@dataclass(frozen=True)
class Attachment(Generic[C]):
    """Something that a visitor brought.

    `text` is what the link says: a packed drawing, or else ~fingerprint~name.
    It is not `present`, and has no `content`, if a link named something that this visitor lacks.
    """

    text: str
    present: bool
    content: C | None = field(default=None, compare=False)
    packed: str = field(default="", compare=False, repr=False)  # A drawing that is not in the link, for the browser.

    @property
    def in_link(self) -> bool:
        return not self.text.startswith("~")

    @property
    def name(self) -> str:
        return self.text.split("~", 2)[-1]

    @property
    def fingerprint(self) -> str:
        return self.text[1 : 1 + _FINGERPRINT_DIGITS]

    def need(self) -> C:
        """The content, or a refusal that says which file is missing."""
        if self.content is None:
            raise InputError(
                f"This link was made with {quoted(self.name, 90)}, which a link cannot hold. "
                "Open that file on the Target page; the other settings are kept."
            )
        return self.content


def _fingerprint(data: str) -> str:
    return hashlib.sha256(data.encode()).hexdigest()[:_FINGERPRINT_DIGITS]


def _by_name(data: str, name: str) -> str:
    return f"~{_fingerprint(data)}~{name[:_LONGEST_NAME]}"


def _pack(data: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(data.encode())).decode().rstrip("=")


def _unpack(packed: str, most_bytes: int) -> str:
    return zlib.decompressobj().decompress(base64.urlsafe_b64decode(packed + "=="), most_bytes).decode()


def attach_drawing(drawing: Drawing, name: str = UNNAMED_DRAWING) -> Attachment[Drawing]:
    """The drawing as a setting. `name` stands for it in the link if it is too large to go there itself."""
    data = to_json(drawing)
    packed = _pack(data)
    if len(packed) <= LINK_ROOM:
        return Attachment(packed, True, drawing)
    return Attachment(_by_name(data, name), True, drawing, packed)


def is_named_by(wanted: Attachment[Drawing], drawing: Drawing, text: str) -> bool:
    """Whether a link's fingerprint is that of a file with this `text`, which is read as `drawing`."""
    forms = chain([text], map(to_json, _forms_in_links(drawing)))  # Saved JSON is the very text that was hashed.
    return any(_fingerprint(form) == wanted.fingerprint for form in forms)


def _forms_in_links(drawing: Drawing) -> Iterator[Drawing]:
    """The drawing, and the forms of it that links of version 1 took their fingerprints from. All have one language.

    Version 1 kept no labels of states, named state 3 of OpenFst's files 3 and not q3, and declared fewer symbols.
    """
    yield drawing
    unlabelled = [state._replace(label="") for state in drawing.states]
    numbered = [state._replace(name=state.name.removeprefix("q")) for state in unlabelled]
    on_arrows = {arrow.label for arrow in drawing.arrows}
    declares_nothing_new = all(write_symbol(symbol) in on_arrows for symbol in drawing.alphabet)
    for states in unlabelled, numbered:
        yield Drawing(states, drawing.start, drawing.arrows, drawing.alphabet)
        if drawing.alphabet and declares_nothing_new:
            yield Drawing(states, drawing.start, drawing.arrows)


def restore_drawing(wanted: Attachment[Drawing], packed: str) -> Attachment[Drawing]:
    """`wanted`, with its content from what a browser kept. It stays missing if that is not the same drawing."""
    try:
        data = _unpack(packed, limits.AUTOMATON_BYTES.most)
        if _fingerprint(data) != wanted.fingerprint:
            return wanted
        drawing, _ = read_json(data, limited=True)
    except (ValueError, zlib.error):
        return wanted
    return Attachment(wanted.text, True, drawing, packed)


def attach_sample(sample: SampleFile, name: str) -> Attachment[SampleFile]:
    """The sample as a setting. Two files with the same strings and labels have the same fingerprint."""
    return Attachment(_by_name(json.dumps([sample.words, sample.labels]), name), True, sample)


@dataclass(frozen=True, eq=False)
class Attached(Field[Attachment[C] | None]):
    """A field that holds a file, of which a link has only the name."""

    def read(self, text: str) -> Attachment[C] | None:
        if not text:
            return None
        if not _BY_NAME.fullmatch(text):
            raise InputError(f"{self.label} is damaged in this link. Ask for the link again.")
        return Attachment(text, present=False)

    def write(self, value: Attachment[C] | None) -> str:
        return value.text if value else ""

    def show(self, value: Attachment[C] | None) -> str:
        if value is None:
            return "none"
        return "a drawing" if value.in_link else value.name


@dataclass(frozen=True, eq=False)
class AttachedDrawing(Attached[Drawing]):
    """A field that holds a drawing, which a link has whole if it is small."""

    def read(self, text: str) -> Attachment[Drawing] | None:
        if not text or text.startswith("~"):
            return super().read(text)
        try:
            drawing, _ = read_json(_unpack(text, limits.FILE_BYTES.most), limited=True)
        except (ValueError, zlib.error):
            raise InputError(f"{self.label} is damaged or cut short in this link. Ask for the link again.") from None
        return Attachment(text, True, drawing)
