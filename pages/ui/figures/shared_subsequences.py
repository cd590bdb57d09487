"""The subsequences that two strings share."""

from itertools import groupby

from pages.ui.figures import wording
from pages.ui.figures.figure import Block, Row
from pages.ui.figures.typed_pair import reading
from pages.ui.figures.wording import Html, large
from pages.ui.pipeline.subsequences import Shared, shared
from pages.ui.settings.values import Settings
from regkern_core.dfa.alphabet import EMPTY, Word, show_symbol

_MOST_LENGTHS = 7  # Rows of the listing.


def _marked(word: Word, subsequence: Word) -> Html:
    """`word`, with the earliest match of `subsequence` marked."""
    pieces = []
    matched = 0
    for symbol in word:
        shown = wording.cell(show_symbol(symbol))
        if matched < len(subsequence) and subsequence[matched] == symbol:
            shown = f"<mark>{shown}</mark>"
            matched += 1
        pieces.append(shown)
    between = "" if isinstance(word, str) else " "
    return Html(f'<code class="word spelled">{between.join(pieces) or EMPTY}</code>')


def _counts(found: Shared) -> Row:
    numbers = {
        "Subsequences of x": large(found.in_x),
        "Subsequences of y": large(found.in_y),
        "Shared: the kernel": large(found.in_both),
        "Normalised, from 0 to 1": f"{found.similarity:.3g}",
    }
    return Row([[Html(f'<p class="count">{label}<b>{number}</b></p>')] for label, number in numbers.items()])


def two_strings(s: Settings) -> list[Block]:
    """The counts, the shortest shared subsequences, and one of them picked out in both strings."""
    found = shared(s)
    x, y, _ = found.pair
    listed = [word for word in found.shortest if len(word) < _MOST_LENGTHS]
    rows = ([length, Html(" ".join(map(wording.code, words)))] for length, words in groupby(listed, len))
    example = listed[-1]
    if len(example) == 0:
        picked_out = Html(f"They have no symbol in common, so they share only the empty string, {EMPTY}.")
    else:
        picked_out = Html(
            f"For example, {wording.code(example)} is in {_marked(x, example)} and in {_marked(y, example)}."
        )
    sentence = f"They share {large(found.in_both)}, each counted once however often it occurs."
    if found.in_both > len(listed):
        sentence += f" The shortest {len(listed)} are listed."
    sentence += " Long strings share many by chance, so normalising divides by √(those of x × those of y)."
    return [
        reading(found.pair),
        _counts(found),
        wording.sheet(["Length", "Shared subsequences"], rows, "listing"),
        Html(f'<p class="says">{picked_out}</p>'),
        wording.paragraph(sentence),
    ]
