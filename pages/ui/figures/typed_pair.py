"""Saying how two typed strings were read."""

from pages.ui.figures import wording
from pages.ui.figures.wording import Html, counted
from pages.ui.pipeline.typed_pair import Pair
from regkern_core.dfa.alphabet import show_alphabet


def reading(pair: Pair) -> Html:
    """The two words, their lengths and their alphabet, so that nobody has to guess what was counted."""
    x, y = (f"{wording.code(word, 24)} ({counted(len(word), 'symbol')})" for word in (pair.x, pair.y))
    if max(len(pair.x), len(pair.y)) > 24:  # A word that is cut short gives its own length.
        x, y = (wording.code(word, 24) for word in (pair.x, pair.y))
    alphabet = wording.cell(show_alphabet(pair.alphabet))
    return Html(f'<p class="about">Read as {x} and {y}, over the alphabet {alphabet}.</p>')
