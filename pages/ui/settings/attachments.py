"""Settings that hold what a visitor brought: a drawing, or sample files.

What does not fit in a link lives in that visitor's session only. The link then carries its name and a
fingerprint, so that whoever opens it can be told what is missing. A fingerprint never fetches anything.
"""

import base64
import hashlib
import json
import re
import zlib
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from pages.ui.settings.kinds import Field
from regkern_core import limits
from regkern_core.errors import InputError, quoted
from regkern_core.formats import Drawing, SampleFile, read_json, to_json

C = TypeVar("C")

LINK_ROOM = 3000  # Characters of a link that a drawing may take. Some servers and chat programs cut longer links.


@dataclass(frozen=True)
class Attachment(Generic[C]):
    """`text` is what the link says. `content` is `None` if a link named something that this visitor lacks."""

    text: str
    present: bool
    content: C | None = field(default=None, compare=False)

    @property
    def in_link(self) -> bool:
        return not self.text.startswith("~")

    @property
    def name(self) -> str:
        return self.text.split("~", 2)[-1]

    @property
    def fingerprint(self) -> str:
        return self.text[1:17]

    def need(self) -> C:
        if self.content is None:
            raise InputError(
                f"This link was made with {quoted(self.name, 90)}, which a link cannot hold. "
                "Open that file on the Target page; the other settings are kept."
            )
        return self.content


def _by_name(content: C, data: str, name: str) -> Attachment[C]:
    return Attachment(f"~{hashlib.sha256(data.encode()).hexdigest()[:16]}~{name[:80]}", True, content)


def attach_drawing(drawing: Drawing, name: str = "a large drawing") -> Attachment[Drawing]:
    data = to_json(drawing)
    packed = base64.urlsafe_b64encode(zlib.compress(data.encode())).decode().rstrip("=")
    return Attachment(packed, True, drawing) if len(packed) <= LINK_ROOM else _by_name(drawing, data, name)


def attach_sample(sample: SampleFile, name: str) -> Attachment[SampleFile]:
    return _by_name(sample, json.dumps([sample.words, sample.labels]), name)


@dataclass(frozen=True, eq=False)
class Attached(Field[Attachment[C] | None]):
    def read(self, text: str) -> Attachment[C] | None:
        if text and not re.fullmatch(r"~[0-9a-f]{16}~.{0,80}", text, re.DOTALL):
            raise InputError(f"{self.label} is damaged in this link. Ask for the link again.")
        return Attachment(text, False) if text else None

    def write(self, value: Attachment[C] | None) -> str:
        return value.text if value else ""

    def show(self, value: Attachment[C] | None) -> str:
        return "none" if value is None else "a drawing" if value.in_link else value.name


@dataclass(frozen=True, eq=False)
class AttachedDrawing(Attached[Drawing]):
    def read(self, text: str) -> Attachment[Drawing] | None:
        if not text or text.startswith("~"):
            return super().read(text)
        try:
            data = zlib.decompressobj().decompress(base64.urlsafe_b64decode(text + "=="), limits.FILE_BYTES.most)
            drawing = read_json(data.decode(), limited=True)[0]
            drawing.check_size()
        except (ValueError, zlib.error):
            raise InputError(f"{self.label} is damaged or cut short in this link. Ask for the link again.") from None
        return Attachment(text, True, drawing)
