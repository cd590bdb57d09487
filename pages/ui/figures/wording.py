"""Words, numbers and tables. Everything here treats its argument as plain text, whoever wrote it."""

import math
import re
from collections.abc import Iterable, Sequence
from html import escape

from regkern_core.dfa.alphabet import Word, short_word
from regkern_core.learners.evaluation import Accuracy
from regkern_core.samples.sample import Sample

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LONGEST_ROUTE = 24


class Html(str):
    """Markup that we wrote, which `cell` lets through."""


def plain(text: str) -> str:
    """`text` as Markdown that shows exactly that text.

    Links, icons and emoji are recognised after escapes are read, so a word joiner breaks those up.
    """
    text = re.sub(r"(?i)([:@]|www)(?=\S)", "\\1\u2060", " ".join(text.split()))
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def cell(value: object) -> str:
    """`value` as HTML that shows exactly that value."""
    return value if isinstance(value, Html) else escape(str(value))


def paragraph(sentence: str) -> Html:
    """The sentence under a figure."""
    return Html(f'<p class="says">{cell(sentence).replace(" = ", "&nbsp;=&nbsp;")}</p>')


def headline(title: str, aside: str = "", about: str = "") -> Html:
    """A title, with a short remark beside it and a sentence under it."""
    under = f'<p class="about">{cell(about)}</p>' if about else ""
    return Html(f'<h3 class="heading">{cell(title)} <small>{cell(aside)}</small></h3>{under}')


def sheet(header: Sequence[object], rows: Iterable[Sequence[object]], style: str = "") -> Html:
    """A table. `style` is a class for the style sheet."""
    head = "".join(f"<th>{cell(name)}</th>" for name in header)
    body = "".join("<tr>" + "".join(f"<td>{cell(value)}</td>" for value in row) + "</tr>" for row in rows)
    return Html(f'<div class="sheet {style}"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>')


def code(word: Word, longest: int = 40) -> Html:
    return Html(f'<code class="word">{cell(short_word(word, longest))}</code>')


def verdict(accepted: bool, words: tuple[str, str] = ("rejected", "accepted")) -> Html:
    """Accepted or rejected, in the colour and shape that mean it everywhere."""
    if accepted:
        return Html(f'<span class="in">● {words[1]}</span>')
    return Html(f'<span class="out">✕ {words[0]}</span>')


def state_name(state: int, names: Sequence[str] = ()) -> str:
    """q0, q1, … or the visitor's own `names`, so that a state never looks like a symbol."""
    return names[state] if names else f"q{state}"


def route(path: Sequence[int], names: Sequence[str] = ()) -> str:
    """A path through an automaton, as q0 → q1 → q0. The middle of a long one is left out."""
    stops = [state_name(state, names) for state in path]
    if len(stops) > _LONGEST_ROUTE:
        stops = [*stops[:12], "…", *stops[-10:]]
    return " → ".join(stops)


def percent(share: float) -> str:
    """To one decimal, but never rounded to all or nothing."""
    if math.isnan(share):
        return "none"
    if share in (0, 1):
        return f"{share:.0%}"
    return f"{min(max(share, 0.001), 0.999):.1%}"


def interval(accuracy: Accuracy) -> str:
    return f"{percent(accuracy.low)} to {percent(accuracy.high)}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def balance(sample: Sample) -> str:
    share = sample.labels.mean()
    return f"{counted(len(sample), 'string')}: {percent(share)} in the language, {percent(1 - share)} not"


def signed(number: float) -> str:
    return f"{number:+.3g}".replace("-", "−") if number else "0"


def large(number: float) -> str:
    """A number too large to read digit by digit, as 3.2 × 10⁸."""
    if number < 10**7:
        return f"{number:,.0f}"
    digits = str(int(number))
    exponent = str(len(digits) - 1).translate(_SUPERSCRIPTS)
    return f"{int(digits[:3]) / 100:.1f} × 10{exponent}"
