"""Read a sample, in whichever format its content shows. The app's limits are checked here, not by the readers."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from regkern_core import limits
from regkern_core.dfa.alphabet import Alphabet, Word, as_alphabet, is_compact, show_alphabet
from regkern_core.dfa.labels import SPACE
from regkern_core.dfa.questions import Question
from regkern_core.errors import InputError, quoted
from regkern_core.formats.samples.formats import SAMPLE_FORMATS
from regkern_core.formats.samples.listing import Answers, Entry, Listing
from regkern_core.formats.samples.lists import one_string_each, read_list, without_column_numbers
from regkern_core.formats.samples.symbols import read_words
from regkern_core.formats.source import File, read_source
from regkern_core.samples.sample import Sample
from regkern_core.samples.words import encode

_STRUCTURED = re.compile(r'\s*+(<\?xml|<structure|(strict )?digraph\b|(\[\s*+)?\{\s*+"[^"]*+"\s*+:)')
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*+m")


@dataclass(frozen=True, repr=False)
class SampleFile:
    """Words, each labelled True, False or None. `notes` say how the file was read. `ids` is its id column, if any."""

    words: list[Word]
    labels: list[bool | None]
    alphabet: Alphabet
    format: str
    notes: tuple[str, ...]
    ids: list[str] | None = None

    def __repr__(self) -> str:
        accepted, rejected, unlabelled = map(self.labels.count, (True, False, None))
        counts = f"{accepted:,} accepted, {rejected:,} rejected, {unlabelled:,} unlabelled"
        return f"<SampleFile: {self.format}, {counts}, over {show_alphabet(self.alphabet)}>"

    def labelled(self, alphabet: Iterable[str] | None = None) -> Sample:
        """The rows that have a label, over this file's alphabet or a larger one."""
        known = [place for place, label in enumerate(self.labels) if label is not None]
        words = encode([self.words[place] for place in known], self.alphabet if alphabet is None else alphabet)
        return Sample(words, np.array([self.labels[place] for place in known], bool))

    def unlabelled(self) -> list[Word]:
        """The words that have no label."""
        return [word for word, label in zip(self.words, self.labels, strict=True) if label is None]

    def unlabelled_ids(self) -> list[str] | None:
        """The ids of those words, or `None` if the file has no ids."""
        if self.ids is None:
            return None
        return [name for name, label in zip(self.ids, self.labels, strict=True) if label is None]


def read_sample(
    file: File, *, alphabet: Iterable[str] | None = None, limited: bool = False, **answers: bool
) -> SampleFile:
    """The sample in a CSV, TSV, Abbadingo, PAutomaC, StaMinA or MLRegTest file, or in a plain list.

    Parameters:
        file: A path, or a file opened in binary mode.
        alphabet: For a test file, its training file's alphabet. Both are then split into symbols in the same way,
            and the result's alphabet covers both.
        limited: Whether to refuse what is past the app's limits.
        answers: If the file could mean two things, a `Question` is raised. Pass the `answer` of one of its readings.

    >>> from io import BytesIO
    >>> sample = read_sample(BytesIO(b"string,label\\n0011,yes\\n,no\\n10,?"))
    >>> sample.words, sample.labels
    (['0011', '', '10'], [True, False, None])
    """
    given = Answers(**answers)
    text = _read_text(file, limited)
    if not text or text.isspace():
        raise InputError("The file is empty.")
    kind = next((kind for kind in SAMPLE_FORMATS if kind.recognise and kind.recognise(text)), SAMPLE_FORMATS[0])
    assert kind.read
    return _as_sample(kind.read(text, given), alphabet, limited, given)


def read_lists(
    accepted: File, rejected: File, *, alphabet: Iterable[str] | None = None, limited: bool = False, **answers: bool
) -> SampleFile:
    """The sample in two files with a string to a line. The other parameters are those of `read_sample`.

    >>> from io import BytesIO
    >>> sample = read_lists(BytesIO(b"eps\\n11"), BytesIO(b"1"))
    >>> sample.words, sample.labels
    (['', '11', '1'], [True, True, False])
    """
    given = Answers(**answers)
    entries: list[Entry] = []
    for file, label, name in (accepted, True, "accepted"), (rejected, False, "rejected"):
        try:
            entries += read_list(_read_text(file, limited), label, given)
        except Question as question:
            raise Question(f"In the {name} strings: {question}", question.readings) from None
        except InputError as error:
            raise InputError(f"In the {name} strings: {error}") from None
    entries = without_column_numbers(entries, given)
    if not entries:
        raise InputError("Both lists are empty. Write a string on each line, and ε for the empty string.")
    listing = Listing(one_string_each(entries, given), "two lists")
    return _as_sample(listing, alphabet, limited, given)


def _read_text(file: File, limited: bool) -> str:
    text = read_source(file, limits.FILE_BYTES if limited else None).text
    if limited:
        limits.FILE_PIECES.check(3 * text.count("\n") + text.count("\\") + text.count(SPACE), "Use a smaller file.")
    if _STRUCTURED.match(text):
        raise InputError("This looks like an automaton or other structured data, not a sample with a string to a row.")
    if _COLOUR_CODE.search(text):
        raise InputError("The file has a terminal's colour codes in it. Print the sample again with no colours.")
    # What cannot be seen must not matter: spaces of no width, and whether é is stored as one character or two.
    return unicodedata.normalize("NFC", re.sub("[\u200b\u2060\ufeff]", "", text))


def _as_sample(listing: Listing, alphabet: Iterable[str] | None, limited: bool, answers: Answers) -> SampleFile:
    entries = listing.entries
    known = () if alphabet is None else as_alphabet(alphabet)
    if limited:
        limits.STRINGS.check(len(entries), "Use part of the sample.")
    words, notes = read_words(listing, known, answers)
    symbols = set(known).union(*words)
    if limited:
        longest = max(range(len(words)), key=lambda place: len(words[place]))
        limits.STRING_LENGTH.check(
            len(words[longest]), f"Shorten or remove the string on line {entries[longest].line}."
        )
        limits.ALPHABET.check(len(symbols), f"Check that the right column is read. {notes[0]}")
        limits.SAMPLE_SYMBOLS.check(sum(map(len, words)), "Use part of the sample.")
    whole = known if len(symbols) == len(known) else as_alphabet(symbols)
    if known and whole != known:
        notes.append(f"It has symbols that are new to the alphabet, such as {quoted(min(symbols - set(known)))}.")
    if is_compact(whole):
        words = [word if isinstance(word, str) else "".join(word) for word in words]
    else:
        words = [tuple(word) for word in words]
    labels = [entry.label for entry in entries]
    ids = [entry.id for entry in entries]
    return SampleFile(words, labels, whole, listing.format, (*listing.notes, *notes), ids if any(ids) else None)
