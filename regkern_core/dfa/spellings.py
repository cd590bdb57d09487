"""The ways in which people spell each sign. Expressions, arrow labels, table cells and samples share this table."""

import re
from collections.abc import Iterable

# Several of these look alike, but are different characters: word processors and PDFs have their own Greek letters.
EMPTY_STRING = (
    *("ε", "ϵ", "ɛ", "𝜀", "𝜖", "𝛆", "∈", "λ", "Λ", "𝜆"),
    *("eps", "epsilon", "lambda", "<eps>", "<epsilon>"),
    *(r"\epsilon", r"\varepsilon", r"\lambda"),
)
EMPTY_SET = ("∅", "Ø", "⌀", "{}", r"\emptyset", r"\varnothing")
ANY_SYMBOL = ("Σ", "∑", "𝛴", "𝚺", r"\Sigma")
UNION = ("|", "∪", "⋃", "∣", r"\cup", r"\bigcup", r"\mid")
CONCATENATION = ("·", "⋅", "∘", "◦", "•", "∙", r"\cdot", r"\circ")
STAR = ("*", "∗", "⋆", "✱", "＊", r"\ast", r"\star")
SEPARATORS = (",", ";")  # Between the members of a set, such as {0,1}.
# What people type when their keyboard has no ε. Each could be a symbol too, so they are asked.
LIKE_EMPTY_STRING = ("e", "E", "є", "€")

# Nearly every textbook exercise uses only these. Among them, any other character may well be a sign.
USUAL_SYMBOLS = frozenset("012abc")

# The spellings for the editor in the browser, which reads the cells of its table.
SPELLINGS = {
    "empty": list(EMPTY_STRING),
    "nothing": list(EMPTY_SET),
    "any": list(ANY_SYMBOL),
    "union": list(UNION),
    "separators": list(SEPARATORS),
}


def pattern(spellings: Iterable[str]) -> str:
    """A pattern for Python's `re` that matches any of `spellings`. A name such as eps must be a whole word."""
    patterns = []
    for spelling in sorted(spellings, key=len, reverse=True):
        if len(spelling) > 1 and spelling.isalpha():
            patterns.append(rf"(?<![a-zA-Z]){spelling}(?![a-zA-Z])")
        else:
            patterns.append(re.escape(spelling))
    return f"(?:{'|'.join(patterns)})"
