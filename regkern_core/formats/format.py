"""One row of a table of formats. The tables are in `automata`, `samples` and `pictures`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import PurePath
from typing import Any

from regkern_core.errors import InputError, quoted


@dataclass(frozen=True)
class Format:
    """A kind of file, and the functions that read and write it.

    Attributes:
        name: What a download button calls it.
        suffix: The end of a file's name, with its dot.
        write: Gives a file's text. It is `None` if the format is only read.
        check: Raises `InputError` if `write` would, but quickly. It is `None` if anything can be written.
        recognise: Says whether a text is in this format.
        count_pieces: Says quickly how many small parts a text has, so that the app can refuse a slow one unread.
        read: Reads a file. It is `None` if the format is only written.
    """

    name: str
    suffix: str
    write: Callable[..., str] | None = None
    check: Callable[..., None] | None = None
    recognise: Callable[[str], object] | None = None
    count_pieces: Callable[[str], int] | None = None
    read: Callable[..., Any] | None = None

    def refusal(self, *content: object) -> str:
        """Why this format cannot hold `content`, or "" if it can."""
        try:
            if self.check:
                self.check(*content)
        except InputError as error:
            return str(error)
        return ""


def writers(formats: Iterable[Format]) -> list[tuple[Format, Callable[..., str]]]:
    """The formats that can be written, each with its writer."""
    return [(kind, kind.write) for kind in formats if kind.write]


def writer_for(path: str | PathLike[str], formats: Iterable[Format]) -> Callable[..., str]:
    """The writer that the suffix of `path` asks for.

    >>> from regkern_core.formats import AUTOMATON_FORMATS, PICTURE_FORMATS
    >>> writer_for("learned.svg", AUTOMATON_FORMATS + PICTURE_FORMATS).__name__
    'to_svg'
    """
    by_suffix = {kind.suffix: write for kind, write in writers(formats)}
    suffix = PurePath(path).suffix.lower()
    if suffix not in by_suffix:
        raise InputError(f"The name {quoted(str(path), 200)} must end in one of {', '.join(by_suffix)}.")
    return by_suffix[suffix]
