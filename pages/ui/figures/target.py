"""The figures of the Target page."""

from pages.ui.figures import diagrams, language, wording
from pages.ui.figures.figure import Figure
from pages.ui.figures.wording import Html, counted
from pages.ui.pipeline.families import target, target_inputs
from pages.ui.settings.own_language import TRAIN_FILE, uses_drawing
from pages.ui.settings.values import Settings
from regkern_core.dfa.alphabet import Alphabet, show_symbol
from regkern_core.formats import SampleFile

_SYMBOLS_SHOWN = 12
_LONGEST_SYMBOL = 14
_FIRST_ROWS = 5
_LONGEST_ROW = 20
_FEW_STATES = 8  # A diagram with more needs a taller box.
_TALL_BOX = 310

_PIECEWISE = (
    "A language is piecewise testable if a string's short subsequences (its symbols in order, with gaps allowed) "
    "decide whether it belongs. The Subsequences page learns such languages."
)


def alphabet_sentence(alphabet: Alphabet) -> str:
    """The symbols, with an ellipsis wherever something is left out."""
    shown = []
    for symbol in map(show_symbol, alphabet[:_SYMBOLS_SHOWN]):
        shown.append(symbol if len(symbol) <= _LONGEST_SYMBOL else symbol[: _LONGEST_SYMBOL - 1] + "…")
    if len(alphabet) > _SYMBOLS_SHOWN:
        return f"The alphabet has {len(alphabet)} symbols: {{{', '.join(shown)}, …}}."
    return f"The alphabet is {{{', '.join(shown)}}}."


def headline(s: Settings) -> Html:
    """The target's title and size."""
    dfa = target(s).dfa
    if dfa is None:
        return wording.headline(target(s).title, "no known target")
    size = counted(dfa.n_states, "state")
    return wording.headline(target(s).title, f"{size} once minimised" if uses_drawing(s) else size)


def examples(s: Settings) -> Html:
    """The shortest strings in and out of the target, or of the sample if that is all that is known."""
    train = s[TRAIN_FILE] if target(s).dfa is None else None
    if train:
        return language.sample_examples(train.need().words, train.need().labels)
    return language.examples(target(s).need(), 5)


def minimal_diagram(s: Settings, height: int = 200) -> Html:
    """The target's minimal DFA, with the visitor's own names for its states."""
    dfa = target(s).need()
    box = height if dfa.n_states < _FEW_STATES else max(height, _TALL_BOX)
    return diagrams.diagram(dfa, box, names=target(s).state_names)


def card(s: Settings, height: int = 200) -> list[Html]:
    """The target at a glance."""
    if target(s).dfa is None:
        return [headline(s), examples(s)]
    notes = [wording.paragraph(note) for note in target(s).notes]
    return [headline(s), minimal_diagram(s, height), examples(s), *notes]


def piecewise(s: Settings) -> list[Html]:
    """What piecewise testable means, and whether the target is."""
    verdict = language.piecewise_verdict(target(s).need(), names=target(s).state_names)
    return [wording.paragraph(_PIECEWISE), *verdict]


def sample_size(sample: SampleFile) -> str:
    """How many strings a file has of each kind."""
    kinds = [f"{sample.labels.count(True):,} in the language", f"{sample.labels.count(False):,} not"]
    if unlabelled := sample.labels.count(None):
        kinds.append(f"{unlabelled:,} unlabelled")
    size = f"{counted(len(sample.words), 'string')} over {counted(len(sample.alphabet), 'symbol')}"
    return f"{size}: {', '.join(kinds)}."


def first_rows(sample: SampleFile) -> Html:
    """The start of a file as it was read, to check that by."""
    rows = []
    for word, label in zip(sample.words[:_FIRST_ROWS], sample.labels, strict=False):
        verdict = "unlabelled" if label is None else wording.verdict(label, ("out", "in"))
        rows.append((wording.code(word, _LONGEST_ROW), len(word), verdict))
    return wording.sheet(["First rows", "Length", "Label"], rows)


FIGURES = {
    "target": Figure("The target", target_inputs, lambda s: card(s, _TALL_BOX)),
    "piecewise": Figure("Is it piecewise testable?", target_inputs, piecewise, is_shown=lambda s: False),
}
