"""Read a sample of strings, in whichever format its content shows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np

from regkern_core import limits
from regkern_core.dfa.alphabet import Alphabet, Word, as_alphabet, is_compact
from regkern_core.dfa.labels import SPACE, unescape
from regkern_core.errors import InputError, quoted
from regkern_core.formats.samples.table import Table, read_table
from regkern_core.formats.source import File, check_pieces, decode, read_bytes
from regkern_core.samples.sample import Sample
from regkern_core.samples.words import encode

_EMPTY = {"ε", "ϵ", "λ"}
_ABBADINGO = {"1": True, "0": False, "-1": None, "?": None}
_STAMINA = {"+": True, "-": False, "−": False, "?": None}
_SPOILT = re.compile(r"\d[.,]\d++[Ee]\+\d++|\dE\+\d\d")


@dataclass(frozen=True)
class SampleFile:
    """Words, each labelled True, False or None. `notes` say how the file was read."""

    words: list[Word]
    labels: list[bool | None]
    alphabet: Alphabet
    format: str
    notes: tuple[str, ...]

    def labelled(self, alphabet: Iterable[str] | None = None) -> Sample:
        """The rows that have a label, over this file's alphabet or a larger one."""
        known = [place for place, label in enumerate(self.labels) if label is not None]
        words = encode([self.words[place] for place in known], self.alphabet if alphabet is None else alphabet)
        return Sample(words, np.array([self.labels[place] for place in known], bool))

    def unlabelled(self) -> list[Word]:
        return [word for word, label in zip(self.words, self.labels, strict=True) if label is None]


def read_sample(file: File, *, alphabet: Iterable[str] | None = None, limited: bool = False) -> SampleFile:
    """The sample in a CSV, TSV, Abbadingo, StaMinA or MLRegTest file.

    Give a test file its training file's `alphabet`: both are then split into symbols in the same way, and the
    result's alphabet covers both. `limited` refuses what is past the app's limits.

    >>> from io import BytesIO
    >>> sample = read_sample(BytesIO(b"string,label\\n0011,yes\\n,no\\n10,?"))
    >>> sample.words, sample.labels
    (['0011', '', '10'], [True, False, None])
    """
    known = () if alphabet is None else as_alphabet(alphabet)
    text = decode(read_bytes(file, limited))
    check_pieces(3 * text.count("\n") + text.count("\\") + text.count(SPACE), limited)
    if re.match(r'\s*+(<\?xml|<structure|(strict )?digraph\b|\{\s*+")', text):
        raise InputError("This looks like an automaton or other structured data, not a sample with a string to a row.")
    table = _read_spaced(text) or read_table(text, limited)
    if limited:
        limits.STRINGS.check(len(table.strings), "Use part of the sample.")
    words, notes = _split_strings(table, known, limited)
    symbols = set(known).union(*words)
    if limited:
        limits.ALPHABET.check(len(symbols), f"Check that the right column is read. {notes[0]}")
        limits.SAMPLE_SYMBOLS.check(sum(map(len, words)), "Use part of the sample.")
    whole = known if len(symbols) == len(known) else as_alphabet(symbols)
    if known and whole != known:
        notes.append(f"It has symbols that are new to the alphabet, such as {quoted(min(symbols - set(known)))}.")
    spell = "".join if is_compact(whole) else tuple
    spelt: list[Word] = [word if isinstance(word, str) and spell is not tuple else spell(word) for word in words]
    return SampleFile(spelt, table.labels, whole, table.format, (*table.notes, *notes))


def _read_spaced(text: str) -> Table | None:
    """The formats with a label first and spaces between symbols, or None if this is neither."""
    lines = [(number, line.split(None, 2)) for number, line in enumerate(text.split("\n"), 1)]
    rows = [(number, cells) for number, cells in lines if cells and not cells[0].startswith("#")]
    if len(rows) > 1 and len(rows[0][1]) == 2 and re.fullmatch(r"[1-9]\d{0,8} \d{1,9}", " ".join(rows[0][1])):
        count, body = int(rows[0][1][0]), rows[1:]
        fitting = [cells for _, cells in body[:20] if _is_abbadingo(cells)]
        if any(len(cells) > 2 for cells in fitting) and (2 * len(fitting) > len(body[:20]) or count == len(body)):
            return _abbadingo(count, body)
        if len(fitting) == len(body[:20]) and count == len(body) and "\t" not in text:
            return _abbadingo(count, body)
    signed = [cells for _, cells in rows if cells[0] in _STAMINA]
    unspaced = all(len(cells) < 3 for cells in signed) and any(len(cells[-1]) > 1 for cells in signed)  # As in "+ 011".
    if 2 * len(signed) > len(rows) and "\t" not in text and not unspaced:
        for number, cells in rows:
            if cells[0] not in _STAMINA:
                raise InputError(f"Line {number} starts with {quoted(cells[0])}. In StaMinA, start with +, - or ?.")
        strings, labels = [" ".join(cells[1:]) for _, cells in rows], [_STAMINA[cells[0]] for _, cells in rows]
        notes = ["Each row is +, - or ? for unlabelled, and then its symbols."]
        return Table([number for number, _ in rows], strings, labels, "symbols", "StaMinA", notes)
    return None


def _is_abbadingo(cells: list[str]) -> bool:
    return len(cells) > 1 and cells[0] in _ABBADINGO and cells[1] == str(len("".join(cells[2:]).split()))


def _abbadingo(count: int, rows: list[tuple[int, list[str]]]) -> Table:
    for number, cells in rows:
        if not _is_abbadingo(cells):
            raise InputError(
                f"Line {number}, {quoted(' '.join(cells))}, does not fit the Abbadingo format. "
                "Write the label (1, 0, or -1 if not known), the length, and then that many symbols."
            )
    notes = ["After the header, each row is a label (−1 for unlabelled), a length and the symbols."]
    if count != len(rows):
        notes.append(f"The header promises {count:,} strings, but there are {len(rows):,}. The file may be cut short.")
    strings, labels = ["".join(cells[2:]) for _, cells in rows], [_ABBADINGO[cells[0]] for _, cells in rows]
    return Table([number for number, _ in rows], strings, labels, "symbols", "Abbadingo", notes)


def _split_strings(table: Table, known: Alphabet, limited: bool) -> tuple[list[Word], list[str]]:
    """Cut every string into symbols, all by one rule, and say which."""
    strings = ["" if string in _EMPTY else string for string in table.strings]
    for line, string in zip(table.lines, strings, strict=True):
        if _SPOILT.fullmatch(string):
            raise InputError(
                f"Line {line} has {quoted(string)}: a spreadsheet has turned that string into a number. "
                "Format the column as text, enter the strings again, and save."
            )
    listed = [string for string in strings if "," in string]
    if listed and "," not in known and not any(re.search(r"\\,|^,|,,|,$", string) for string in listed):
        strings = [string.replace(",", " ") for string in strings]
    spaced = [string for string in strings if len(string.split(None, 1)) > 1]
    by_spaces = table.string_column == "symbols" or not (is_compact(known) or _are_spelt_out(strings, known))
    words: list[Word]
    if by_spaces or (spaced and " " not in known):
        words = [string.split() for string in strings]
        notes = ["Symbols are separated by spaces or commas." if listed else "Symbols are separated by spaces."]
    else:
        words, notes = list(strings), ["Each character is one symbol."]
    if any("\\" in string or SPACE in string for string in strings):
        words = [
            word if "\\" not in string and SPACE not in string else _unescape_word(word)
            for word, string in zip(words, strings, strict=True)
        ]
        notes.append(rf"Escapes were read: {SPACE} is a space, \n a line break, and \, a comma.")
    if limited:
        line, longest = max(zip(table.lines, words, strict=True), key=lambda row: len(row[1]))
        limits.STRING_LENGTH.check(len(longest), f"Shorten or remove the string on line {line}.")
    if spaced and not by_spaces and " " not in known:
        _refuse_mixed_spacing(table, words)
    return words, notes


def _are_spelt_out(strings: list[str], known: Alphabet) -> bool:
    """Whether the strings use only the single characters of an alphabet that also has words."""
    text = "".join(strings)
    return " " not in text and not set(strings) <= {"", *known} and set(unescape(text)) <= set(known)


def _unescape_word(word: Word) -> Word:
    if isinstance(word, str):
        return unescape(word)
    return [unescape(symbol) if "\\" in symbol or SPACE in symbol else symbol for symbol in word]


def _refuse_mixed_spacing(table: Table, words: list[Word]) -> None:
    """With `0 1 1` on one line, `0110` on another could be one symbol or four."""
    symbols = set(chain.from_iterable(word for word in words if len(word) > 1))
    lone = {word[0]: place for place, word in enumerate(words) if len(word) == 1 and len(word[0]) > 1}
    strange = [text for text in lone if text not in symbols]
    spellable = [text for text in strange if set(text) <= symbols] if is_compact(tuple(symbols)) else []
    if spellable or len(strange) > min(len(symbols), sum(len(word) > 1 for word in words)):
        with_spaces = next(place for place, word in enumerate(words) if len(word) > 1)
        without = lone[(spellable or strange)[0]]
        raise InputError(
            f"Line {table.lines[with_spaces]}, {quoted(table.strings[with_spaces])}, separates its symbols, but line "
            f"{table.lines[without]}, {quoted(table.strings[without])}, does not. Write all strings one way, with "
            f"{SPACE} for a space that is a symbol; or head the column “symbols” if the second is a single symbol."
        )
