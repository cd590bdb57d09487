"""Any text as LaTeX that pdflatex compiles with no extra package, and that runs no command of the text's own."""

import unicodedata
from itertools import groupby

from regkern_core.dfa.labels import printable

_IN_TEXT = {character: "\\" + character for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "-": "-{}",  # Two would join into a dash.
    "`": "{}`",  # After ! or ? it would join into ¡ or ¿.
    "␣": r"\textvisiblespace{}",
    "‘": "{}`",
    "’": "'",
    "“": "{}``",
    "”": "''",
    "–": "--",
    "—": "---",
    "…": r"\ldots{}",
    "ß": r"\ss{}",
    "æ": r"\ae{}",
    "Æ": r"\AE{}",
    "ø": r"\o{}",
    "Ø": r"\O{}",
    "ł": r"\l{}",
    "Ł": r"\L{}",
    "£": r"\pounds{}",
}
_IN_MATHS = {
    "ε": r"\varepsilon",
    "ɛ": r"\varepsilon",
    "ϵ": r"\epsilon",
    "λ": r"\lambda",
    "Λ": r"\Lambda",
    "ς": r"\varsigma",
    "′": "{}'",
    "″": "{}''",
    "∅": r"\emptyset",
    "∑": r"\Sigma",
    "∈": r"\in",
    "∪": r"\cup",
    "∩": r"\cap",
    "∧": r"\wedge",
    "∨": r"\vee",
    "¬": r"\neg",
    "⊥": r"\bot",
    "⊤": r"\top",
    "⊢": r"\vdash",
    "⊣": r"\dashv",
    "≤": r"\leq",
    "≥": r"\geq",
    "≠": r"\neq",
    "≡": r"\equiv",
    "−": "-",
    "×": r"\times",
    "·": r"\cdot",
    "∞": r"\infty",
    "→": r"\rightarrow",
    "←": r"\leftarrow",
    "↑": r"\uparrow",
    "↓": r"\downarrow",
    "⟨": r"\langle",
    "⟩": r"\rangle",
}
# LaTeX calls these Greek letters by their Unicode names. It has none for those that look like Latin letters.
for _letter in "αβγδζηθικμνξπρστυφχψωΓΔΘΞΠΣΥΦΨΩ":
    _name = unicodedata.name(_letter).split()[-1]
    _IN_MATHS[_letter] = "\\" + (_name.lower() if _letter.islower() else _name.title())
_IN_TEXT |= dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))
# Unicode's combining accents, and LaTeX's commands for them.
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)
_SCRIPTS = {"<sub>": "_", "<super>": "^"}


def latex_text(text: str) -> str:
    r"""`text` for use outside maths. A character that LaTeX's basic fonts lack is shown by its number.

    >>> print(latex_text("q₁₀′ α 5% é 中"))
    q${}_{10}$${}'$ $\alpha$ 5\% \'{e} [U+4E2D]
    """
    parts = []
    for script, characters in groupby(unicodedata.normalize("NFC", printable(text)), key=_script):
        run = "".join(characters)
        if script:
            parts.append(f"${{}}{script}{{{unicodedata.normalize('NFKC', run).replace('−', '-')}}}$")
        else:
            parts += map(_character, run)
    return "".join(parts)


def _script(character: str) -> str:
    """LaTeX's sign for a subscript or a superscript, if the character is a small digit, letter or sign."""
    kind = unicodedata.decomposition(character).partition(" ")[0]
    plain = unicodedata.normalize("NFKC", character)
    return _SCRIPTS.get(kind, "") if plain.isascii() or plain == "−" else ""


def _character(character: str) -> str:
    if character in _IN_TEXT:
        return _IN_TEXT[character]
    if character in _IN_MATHS:
        return f"${_IN_MATHS[character]}$"
    if character.isascii():
        return character
    letter, *accents = list(unicodedata.normalize("NFKD", character))
    if not accents and letter != character:  # A styled letter, such as an italic 𝜀.
        return _character(letter)
    if letter.isascii() and letter.isalpha() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{letter}}}"
    return f"[U+{ord(character):04X}]"
