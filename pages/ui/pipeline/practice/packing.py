"""Plain values as text for a link, and back. Packing hides a value from sight, and from nothing else.

Links are stored and handed in, so what version 1 means never changes.

>>> unpack(pack({"asked": ["01"]}))
{'asked': ['01']}
"""

import base64
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from regkern_core import DFA, InputError
from regkern_core.dfa.alphabet import Alphabet, Word, spell
from regkern_core.limits import Limit

T = TypeVar("T")

VERSION = "1"
STATES = Limit(100, "states")
ARROWS = Limit(2000, "arrows")
UNPACKED_BYTES = Limit(200_000, "bytes of work")

_FIRST_SYMBOL = ord("0")  # The symbols of any alphabet are written as the characters from here on.


class LaterVersion(InputError):
    """The text was packed by a later release."""


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Whatever is wrong with a packed value, say that `what` is damaged."""
    try:
        yield
    except LaterVersion:
        raise
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError, zlib.error):
        raise InputError(f"{what} is damaged or cut short in this link. Copy the whole link again.") from None


def expect(value: object, kind: type[T], longest: int | None = None) -> T:
    """`value`, if it is of this `kind` and, being a text or a list, no longer than `longest`."""
    if not isinstance(value, kind) or (longest is not None and len(value) > longest):  # type: ignore[arg-type]
        raise ValueError(f"not a {kind.__name__} of the right size")
    return value


def pack(value: object) -> str:
    data = json.dumps(value, separators=(",", ":")).encode()
    UNPACKED_BYTES.check(len(data), "Start this exercise again.")
    return f"v{VERSION}." + base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def is_packed(text: str) -> bool:
    return re.match(r"v\d{1,3}\.", text) is not None


def unpack(text: str) -> Any:
    """The value in `text`. Call it while `reading`."""
    if not is_packed(text):
        raise ValueError("no version")
    version, _, body = text[1:].partition(".")
    if version != VERSION:
        raise LaterVersion(
            f"This link holds exercises in version {version}, and this RegKern reads version {VERSION}. Update RegKern."
        )
    stream = zlib.decompressobj()
    data = stream.decompress(base64.urlsafe_b64decode(body + "=="), UNPACKED_BYTES.most + 1)
    if not stream.eof:  # Only at its end has the checksum been compared.
        raise ValueError("cut short, or too long")
    value = json.loads(data)
    json.dumps(value, ensure_ascii=False).encode()  # JSON can name half a character, which no page could show.
    return value


def write_word(word: Word, alphabet: Alphabet) -> str:
    return "".join(chr(_FIRST_SYMBOL + alphabet.index(symbol)) for symbol in word)


def read_word(text: object, alphabet: Alphabet, longest: int) -> Word:
    codes = [ord(character) - _FIRST_SYMBOL for character in expect(text, str, longest)]
    if min(codes, default=0) < 0:
        raise ValueError("not a symbol")
    return spell(codes, alphabet)


def check_size(dfa: DFA, advice: str) -> None:
    STATES.check(dfa.n_states, advice)
    ARROWS.check(dfa.transitions.size, advice)


def write_dfa(dfa: DFA) -> list[Any]:
    return [dfa.transitions.tolist(), dfa.accepting.astype(int).tolist()]


def read_dfa(value: Any, alphabet: Alphabet) -> DFA:
    """The minimal DFA of a table that `write_dfa` made."""
    transitions, accepting = value
    dfa = DFA(alphabet, transitions, accepting)
    check_size(dfa, "")
    return dfa.minimize()
