"""What the reader of each format finds in a sample's file, and what it may need to be told."""

from dataclasses import dataclass, field
from typing import NamedTuple

from regkern_core.dfa.questions import Question, Reading
from regkern_core.errors import InputError, quoted


class Entry(NamedTuple):
    """One row of a sample. Its string is still as it was typed, and its label is `None` if it has none."""

    line: int
    string: str
    label: bool | None = None
    id: str = ""


@dataclass
class Listing:
    """The rows of a file, before their strings are cut into symbols.

    Attributes:
        is_spaced: The format, or the column's heading, says that spaces part the symbols.
        is_counted: Each row gave its length, so no text in it can be a name for ε, or a quotation mark.
    """

    entries: list[Entry]
    format: str
    notes: list[str] = field(default_factory=list)
    is_spaced: bool = False
    is_counted: bool = False


@dataclass(frozen=True)
class Answers:
    """The answers to the questions that a sample can raise. `None` means that the file must show it.

    Attributes:
        has_header: A first row such as `word,accept`, or pandas' `0,1`, names the columns.
        has_remarks: A row such as `# longer ones`, or a first or last one such as `Total`, is no string.
        blank_is_empty: A blank line in a list is the empty string.
        name_is_empty: A string such as `e`, or `eps` where those letters are symbols too, is the empty string.
        drop_wrapping: Quotes or brackets round a string are not part of it.
        many_per_line: A line of a list, such as `01, 10`, holds several strings.
    """

    has_header: bool | None = None
    has_remarks: bool | None = None
    blank_is_empty: bool | None = None
    name_is_empty: bool | None = None
    drop_wrapping: bool | None = None
    many_per_line: bool | None = None

    def need(self, name: str, question: str, yes: str, no: str) -> bool:
        """The answer called `name`. If there is none yet, the `question` is raised, with its two readings."""
        answer: bool | None = getattr(self, name)
        if answer is None:
            raise Question(question, [Reading(yes, {name: True}), Reading(no, {name: False})])
        if answer not in (True, False):
            raise InputError(f"`{name}` must be True or False, not {quoted(answer)}.")
        return answer
