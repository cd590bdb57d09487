"""Cut the strings of a sample into symbols, all by one rule."""

import re
from itertools import chain

from regkern_core.dfa.alphabet import Alphabet, Word, is_compact
from regkern_core.dfa.labels import SPACE, unescape
from regkern_core.errors import InputError, quoted
from regkern_core.formats.samples.listing import Answers, Entry, Listing
from regkern_core.formats.samples.notation import read_empty_names, unwrap

_SPOILT = re.compile(r"\d[.,]\d++[Ee]\+\d++|\dE\+\d\d")  # As in 1.01101E+11.
_AS_DECIMAL = re.compile(r"[01]++\.0")  # How pandas saves bits that it took for numbers.
# What may stand round every string of a file, and would be cut into its first or last symbol.
_DECORATIONS = {
    "a row number in front": re.compile(r"\d++[.)]\s++\S++"),
    "brackets round it": re.compile(r"\{[^{}]*+\}|<[^<>]*+>|⟨[^⟨⟩]*+⟩|\w++\(\[.*\)|\[\[.?\w.*\]\]"),
    "a colon after it, as in a program's dictionary": re.compile(r"""['"]?\w*+['"]?:\s++\w++,?"""),
    "∈ or ∉ in place of a label": re.compile(r".*\s[∈∉]\s\w++"),
}
_COMMA_AS_SYMBOL = re.compile(r"\\,|^,|,,|,$")


def read_words(listing: Listing, known: Alphabet, answers: Answers) -> tuple[list[Word], list[str]]:
    """Each entry's word, and sentences that say how they were cut. `known` is the alphabet so far, if there is one."""
    _refuse_spoilt(listing.entries)
    strings = [entry.string for entry in listing.entries]
    by_spaces = listing.is_spaced
    notes = []
    if not listing.is_counted:
        named = read_empty_names(listing.entries, known, answers)
        if names := [before for before, after in zip(strings, named, strict=True) if before != after and before != "ε"]:
            notes.append(f"{quoted(names[0])} was read as the empty string.")
        strings, were_lists = unwrap(named, [entry.line for entry in listing.entries], known, answers)
        by_spaces |= were_lists
        if strings != named:
            notes.append("Quotes or brackets round the strings were left out.")
            if not were_lists:  # A name may have been inside the quotes, as in 'ε'.
                bare = [entry._replace(string=string) for entry, string in zip(listing.entries, strings, strict=True)]
                strings = read_empty_names(bare, known, answers)

    with_commas = [string for string in strings if "," in string]
    by_commas = bool(with_commas) and "," not in known and not any(map(_COMMA_AS_SYMBOL.search, with_commas))
    if by_commas:
        strings = [string.replace(",", " ") for string in strings]
    by_spaces |= not (is_compact(known) or _are_spelt_out(strings, known))
    shows_spaces = " " not in known and any(len(string.split(None, 1)) > 1 for string in strings)
    words: list[Word] = list(strings)
    if by_spaces or shows_spaces:
        words = [string.split() for string in strings]
        notes.insert(0, f"Symbols are separated by {'spaces or commas' if by_commas else 'spaces'}.")
    else:
        notes.insert(0, "Each character is one symbol.")

    if any(map(_has_escapes, strings)):
        words = [_unescaped(word) if _has_escapes(text) else word for word, text in zip(words, strings, strict=True)]
        notes.append(rf"Escapes were read: {SPACE} is a space, \n a line break, and \, a comma.")
    if shows_spaces and not by_spaces:
        _refuse_mixed_spacing(listing.entries, words)
        _refuse_decorations(listing.entries)
    return words, notes


def _refuse_spoilt(entries: list[Entry]) -> None:
    are_decimals = len(entries) > 1 and all(_AS_DECIMAL.fullmatch(entry.string) for entry in entries if entry.string)
    for entry in entries:
        if _SPOILT.fullmatch(entry.string) or (are_decimals and entry.string):
            raise InputError(
                f"Line {entry.line} has {quoted(entry.string)}: a spreadsheet has turned that string into a number. "
                "Format the column as text, enter the strings again, and save."
            )


def _refuse_decorations(entries: list[Entry]) -> None:
    """In `1. 0110` or `{0,1}`, the spaces or commas do not just part symbols."""
    written = [entry for entry in entries if entry.string]
    for name, decoration in _DECORATIONS.items():
        if all(decoration.fullmatch(entry.string) for entry in written):
            raise InputError(
                f"Each string has {name}: line {written[0].line} is {quoted(written[0].string)}. Write rows such as "
                "“0110,1”; or head the column “symbols” if all of this is symbols with spaces between them."
            )


def _are_spelt_out(strings: list[str], known: Alphabet) -> bool:
    """Whether the strings use only the single characters of an alphabet that also has words."""
    text = "".join(strings)
    return " " not in text and not set(strings) <= {"", *known} and set(unescape(text)) <= set(known)


def _has_escapes(text: str) -> bool:
    return "\\" in text or SPACE in text


def _unescaped(word: Word) -> Word:
    if isinstance(word, str):
        return unescape(word)
    return [unescape(symbol) if _has_escapes(symbol) else symbol for symbol in word]


def _refuse_mixed_spacing(entries: list[Entry], words: list[Word]) -> None:
    """With `0 1 1` on one line, `0110` on another could be one symbol or four."""
    spaced = [place for place, word in enumerate(words) if len(word) > 1]
    symbols = set(chain.from_iterable(words[place] for place in spaced))
    lone = {word[0]: place for place, word in enumerate(words) if len(word) == 1 and len(word[0]) > 1}
    strange = [text for text in lone if text not in symbols]
    spellable = [text for text in strange if set(text) <= symbols] if is_compact(tuple(symbols)) else []
    if spellable or len(strange) > min(len(symbols), len(spaced)):
        with_spaces = entries[spaced[0]]
        without = entries[lone[(spellable or strange)[0]]]
        raise InputError(
            f"Line {with_spaces.line}, {quoted(with_spaces.string)}, separates its symbols, but line "
            f"{without.line}, {quoted(without.string)}, does not. Write all strings one way, with "
            f"{SPACE} for a space that is a symbol; or head the column “symbols” if the second is a single symbol."
        )
