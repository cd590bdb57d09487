"""What every reader starts from: the bytes of a path or of an open file, and their text."""

import re
from os import PathLike
from typing import IO, NamedTuple

from regkern_core.errors import InputError, quoted
from regkern_core.limits import Limit

File = str | PathLike[str] | IO[bytes]

_WORKBOOK_OPENINGS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # Those of .xlsx and .ods, and of the older .xls.
_FENCED = re.compile(r"\s*+```\w*+\n(.*)```\s*+", re.DOTALL)  # Pasted from a chat or a README.


class Source(NamedTuple):
    """A file's bytes, its text with every line ending in \\n, and the encoding that turned one into the other."""

    data: bytes
    text: str
    encoding: str = "utf-8"


def read_source(file: File, limit: Limit | None = None) -> Source:
    """All of a file, from its beginning even if it has been read before. It may have up to `limit` bytes."""
    from bs4.dammit import UnicodeDammit

    data = _read_bytes(file, limit)
    if not data:
        return Source(data, "")
    if data.startswith(_WORKBOOK_OPENINGS):
        raise InputError("This is a workbook, a document or an archive, not plain text. Save a sheet as “CSV UTF-8”.")
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])  # A byte-order mark comes before these.
    text = decoded.unicode_markup or ""
    if "\0" in text:
        raise InputError("The file is not plain text. Save it as UTF-8; in a spreadsheet, that is “CSV UTF-8”.")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if fenced := _FENCED.fullmatch(text):
        return Source(fenced[1].encode(), fenced[1])
    return Source(data, text, decoded.original_encoding or "utf-8")


def _read_bytes(file: File, limit: Limit | None) -> bytes:
    if isinstance(file, str | PathLike):
        try:
            with open(file, "rb") as opened:
                return _read_bytes(opened, limit)
        except OSError as error:
            raise InputError(f"The file {quoted(str(file), 200)} cannot be read: {error.strerror}.") from None
    if not hasattr(file, "read"):
        raise InputError("Pass a path, or a file opened in binary mode. For bytes, pass io.BytesIO(data).")
    if file.seekable():
        file.seek(0)
    data = file.read(limit.most + 1 if limit else -1)
    if not isinstance(data, bytes):
        raise InputError('Open the file in binary mode, with "rb".')
    if limit and len(data) > limit.most:
        raise InputError(f"The file is over the limit of {limit.most:,} bytes. Use a smaller one.")
    return data
