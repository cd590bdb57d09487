"""The heaviest subsequences of a run, as tables with bars."""

import math

from pages.ui.figures import wording
from pages.ui.figures.wording import Html
from pages.ui.pipeline.subsequence_weights import breakdown, heaviest
from pages.ui.settings.learner import NORMALIZE
from pages.ui.settings.values import Settings
from regkern_core.dfa.alphabet import Word


def _bar(value: float, largest: float) -> Html:
    side = "in" if value > 0 else "out"
    return Html(f'<div class="bar {side}" style="width:{abs(value) / (largest or 1):.0%}"></div>')


def _how_sure(certain: bool) -> str:
    return "No other is heavier than these." if certain else "These are the heaviest that a short search found."


def _fixed(number: float, decimals: int) -> str:
    return f"{number:+z,.{decimals}f}".replace("-", "−")


def overall(s: Settings, count: int = 8) -> Html:
    """The heaviest subsequences of all, and how a score is made from them."""
    weights, certain = heaviest(s, count)
    largest = max((abs(weight) for _, weight in weights), default=0)
    rows = ([wording.code(part), wording.signed(weight), _bar(weight, largest)] for part, weight in weights)
    rule = "A string's score is the sum of the weights of the subsequences that it contains"
    if s[NORMALIZE]:
        rule += ", divided by the square root of their number"
    table = wording.sheet(["Subsequence", "Weight", ""], rows, "bars")
    return Html(table + wording.paragraph(f"{rule}. {_how_sure(certain)}"))


def within(s: Settings, word: Word, count: int = 8) -> Html:
    """What the heaviest subsequences of `word` add to its score. The printed numbers add up to the printed score."""
    weights, certain = heaviest(s, count, word)
    parts, others, score = breakdown(s, word, weights)
    largest = max([abs(others), *(abs(added) for _, added in parts)])
    # Three decimals, or more where the largest part needs them to show three digits.
    decimals = max(3, 2 - math.floor(math.log10(largest))) if largest else 3
    # The rounding of the parts goes into the rest.
    rest = round(score, decimals) - sum(round(added, decimals) for _, added in parts)

    rows: list[list[object]] = [
        [wording.code(part), _fixed(added, decimals), _bar(added, largest)] for part, added in parts
    ]
    rows.append(["All the others", _fixed(rest, decimals), _bar(rest, largest)])
    rows.append([Html("<b>Score</b>"), Html(f"<b>{_fixed(score, decimals)}</b>"), wording.verdict(score > 0)])
    rule = "Each subsequence of the string adds its weight"
    if s[NORMALIZE]:
        rule += ", divided by the square root of how many the string has"
    table = wording.sheet(["Subsequence", "Adds", ""], rows, "bars")
    return Html(table + wording.paragraph(f"{rule}. {_how_sure(certain)}"))
