"""Lists with a string to a line, in which a blank line, or a line with commas, could mean two things."""

import re
from itertools import pairwise

from regkern_core.dfa.spellings import EMPTY_STRING
from regkern_core.errors import quoted
from regkern_core.formats.samples.cells import Row
from regkern_core.formats.samples.headers import STRING_NAMES, heading, two_lists
from regkern_core.formats.samples.listing import Answers, Entry

_SECTION = re.compile(r"[#\s]*+(accept|reject|positive|negative)(?:ed|ing|s)?(?: \w++)?(:?)", re.IGNORECASE)
_BULLET = re.compile(r"[-*•] ")
_BETWEEN_STRINGS = re.compile(r"[,;\s]++")


def read_list(text: str, label: bool, answers: Answers) -> list[Entry]:
    """The strings of one list, all with the same `label`. A first line such as "Accepted:" is its title."""
    entries = [Entry(line, string.strip(), label) for line, string in enumerate(text.split("\n"), 1) if string.strip()]
    first_line = 1
    if entries and _is_title(entries[0].string, entries[1:]):
        first_line = entries[0].line + 1
        entries = entries[1:]
    refuse_sections(entries)
    if all(_BULLET.match(entry.string) for entry in entries):
        entries = [entry._replace(string=entry.string[2:].strip()) for entry in entries]
    return with_blank_lines(entries, first_line, answers)


def _is_title(text: str, below: list[Entry]) -> bool:
    is_a_name = heading(text) in STRING_NAMES and len(text) > 1
    has_new_characters = not set(text) <= set("".join(entry.string for entry in below))
    return bool(is_a_name or _SECTION.fullmatch(text)) and has_new_characters


def without_column_numbers(entries: list[Entry], answers: Answers) -> list[Entry]:
    """The entries of two lists, without the 0 that pandas writes above each. If both begin with 0, this asks."""
    zeros = [entry for entry in entries if entry.line == 1 and entry.string == "0"]
    if len(zeros) == 2 and answers.need(
        "has_header",
        "Both lists begin with 0, which could number the column, as pandas does, or be a string. "
        "Remove it if it is no string.",
        yes="It numbers the column",
        no="It is a string",
    ):
        return [entry for entry in entries if entry not in zeros]
    return entries


def refuse_sections(entries: list[Entry]) -> None:
    """Refuse one list that is really two, under titles such as "Accepted:" and "Rejected:"."""
    titles = [(entry, match) for entry in entries if (match := _SECTION.fullmatch(entry.string))]
    if len({match[1].lower() for _, match in titles}) > 1 or any(match[2] for _, match in titles):
        entry = titles[0][0]
        raise two_lists(Row(entry.line, [entry.string]))


def with_blank_lines(entries: list[Entry], first_line: int, answers: Answers) -> list[Entry]:
    """`entries`, and the blank lines from `first_line` on among them, if those stand for the empty string."""
    if not entries or any(entry.string in EMPTY_STRING for entry in entries):
        return entries  # The list has its own spelling for it.
    gaps = [after.line - before.line for before, after in pairwise(entries)]
    if len(gaps) > 1 and min(gaps) > 1:
        return entries  # It is double-spaced.
    blank = sorted(set(range(first_line, entries[-1].line)) - {entry.line for entry in entries})
    if blank and answers.need(
        "blank_is_empty",
        f"Line {blank[0]} is blank. Write ε there if it is the empty string, or else remove it.",
        yes="A blank line is the empty string",
        no="Skip blank lines",
    ):
        return sorted(entries + [Entry(line, "", entries[0].label) for line in blank])
    return entries


def one_string_each(entries: list[Entry], answers: Answers) -> list[Entry]:
    """`entries`, with a line such as `01, 10` cut into its strings, unless it is one string of words."""
    parts = [_BETWEEN_STRINGS.split(entry.string.strip("{[]},; ")) for entry in entries]
    one_line_to_a_list = len({entry.label for entry in entries}) == len(entries)
    for entry, strings in zip(entries, parts, strict=True):
        if len(strings) > 1 and (one_line_to_a_list or max(map(len, strings)) > 1):
            if not answers.need(
                "many_per_line",
                f"Line {entry.line}, {quoted(entry.string)}, could be several strings, or one string with its "
                "symbols set apart. Put each string on a line of its own.",
                yes=f"It is {len(strings):,} strings",
                no=f"It is one string of {len(strings):,} symbols",
            ):
                return entries
            return [each._replace(string=string) for each, cut in zip(entries, parts, strict=True) for string in cut]
    return entries
