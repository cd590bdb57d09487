"""The families whose language the visitor typed, drew or brought."""

from typing import Any

from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.cost import Cost
from pages.ui.pipeline.drawings import drawing_cost
from pages.ui.pipeline.state_names import minimal_state_names
from pages.ui.pipeline.targets import Family, Target
from pages.ui.settings.attachments import Attachment
from pages.ui.settings.own_language import ALPHABET, DRAWING, KNOWN, KNOWN_NOISY, PLUS, REGEX, TEST_FILE, TRAIN_FILE
from pages.ui.settings.values import Changes, Settings
from regkern_core import DFA, InputError, limits
from regkern_core.dfa.alphabet import short_word, show_alphabet
from regkern_core.dfa.subsets import Conversion
from regkern_core.errors import quoted
from regkern_core.formats import (
    Drawing,
    Question,
    Reading,
    RegexReading,
    SampleFile,
    from_regex,
    label_question,
    read_alphabet,
    write_alphabet,
)
from regkern_core.samples.words import accepted

_EXPRESSION_FIELDS = REGEX, ALPHABET, PLUS


@cached(lambda s: s.in_play(_EXPRESSION_FIELDS))
def read_expression(s: Settings) -> RegexReading | Question:
    """The language of the expression in the settings, or the question that must be answered first."""
    plus: Any = s[PLUS] if PLUS.when(s) and s[PLUS] != "auto" else None
    alphabet = read_alphabet(s[ALPHABET])
    limits.ALPHABET.check(len(alphabet), "Use fewer symbols.")
    try:
        return from_regex(s[REGEX], plus, alphabet or None)
    except Question as question:
        return question.with_traceback(None)  # The cache would keep all that the traceback refers to.


def changes_for(reading: Reading) -> Changes:
    """The changes that answer a question about the expression with `reading`."""
    changes: dict[Any, str] = {}
    if "text" in reading.answer:
        changes[REGEX] = reading.answer["text"]
    if "plus" in reading.answer:
        changes[PLUS] = reading.answer["plus"]
    if "alphabet" in reading.answer:
        changes[ALPHABET] = write_alphabet(reading.answer["alphabet"])
    return changes


def _typed(s: Settings) -> Target:
    reading = read_expression(s)
    if isinstance(reading, Question):
        raise InputError(f"{reading} The Target page shows the choices, under Type.")
    return Target(reading.dfa, f"Matches {s[REGEX]}", reading.notes)


def own_drawing(s: Settings) -> Drawing | None:
    """The visitor's drawing, if they have one, whether or not it is the target."""
    attached = s[DRAWING]
    return attached.content if attached else None


def _need_drawing(s: Settings) -> Drawing:
    attached = s[DRAWING]
    if attached is None:
        raise InputError("There is no automaton of yours yet. Draw or open one on the Target page.")
    return attached.need()


def _reading_cost(s: Settings) -> Cost:
    return drawing_cost(len(_need_drawing(s).arrows))


@cached(lambda s: [DRAWING], cost=_reading_cost)
def conversion(s: Settings) -> Conversion:
    """The DFA of the visitor's drawing before it is minimised, and what it took to get it."""
    return _need_drawing(s).to_dfa(limited=True)


@cached(lambda s: [DRAWING], cost=_reading_cost)
def drawing_question(s: Settings) -> Question | None:
    """What should be asked about the labels of the visitor's drawing, if anything."""
    drawing = _need_drawing(s)
    try:
        drawing.read_labels(limited=True)
    except Question as question:
        return question.with_traceback(None)
    except InputError:  # `conversion` says what is wrong.
        return None
    return label_question(drawing)


def _drawn(s: Settings) -> Target:
    converted = conversion(s)
    minimal = converted.dfa.minimize()
    names = minimal_state_names(_need_drawing(s), converted, minimal)
    return Target(minimal, "My automaton", tuple(converted.notes), names)


def _compare_with_labels(dfa: DFA, file: Attachment[SampleFile], may_be_noisy: bool) -> list[str]:
    """Refuse `dfa` as the target of `file` if the labels show that it is not. Otherwise, say how many it misses."""
    sample = file.need()
    lacking = [symbol for symbol in sample.alphabet if symbol not in dfa.alphabet]
    alphabet = (*dfa.alphabet, *lacking)
    labelled = sample.labelled(alphabet)
    is_wrong = accepted(dfa.over(alphabet), labelled.words) != labelled.labels
    n_wrong = int(is_wrong.sum())
    if n_wrong == 0:
        return []

    name = quoted(file.name, 90)
    turn_off = f"turn off “{KNOWN.label}”"
    if lacking:
        raise InputError(
            f"Your automaton is not the target of {name}, whose strings have the symbols {show_alphabet(lacking)}. "
            f"It reads only {show_alphabet(dfa.alphabet)}. Open the right automaton, or {turn_off}."
        )
    finding = f"Your automaton contradicts {n_wrong:,} of the {len(labelled):,} labels in {name}."
    could_be_noise = 2 * n_wrong < len(labelled)
    if may_be_noisy and could_be_noise:
        return [finding]

    shortest = min(is_wrong.nonzero()[0].tolist(), key=labelled.words.lengths.__getitem__)
    mistake = "rejects {}, which is labelled in" if labelled.labels[shortest] else "accepts {}, which is labelled out"
    advice = f"Mend the automaton, or {turn_off}."
    if could_be_noise:
        advice += f" If the labels are at fault, turn on “{KNOWN_NOISY.label}”."
    raise InputError(f"{finding} It {mistake.format(short_word(labelled.words[shortest]))}. {advice}")


def _brought(s: Settings) -> Target:
    train = s[TRAIN_FILE]
    if train is None:
        raise InputError("There is no sample of yours yet. Upload or paste one on the Target page.")
    title = f"The sample in {train.name}"
    if not s[KNOWN]:
        return Target(None, title)
    drawn = _drawn(s)
    files = [file for file in (train, s[TEST_FILE]) if file]
    notes = [note for file in files for note in _compare_with_labels(drawn.need(), file, s[KNOWN_NOISY])]
    return Target(drawn.dfa, title, tuple(notes), drawn.state_names)


TYPED = Family("Regular expression", _EXPRESSION_FIELDS, _typed)
DRAWN = Family("My automaton", (DRAWING,), _drawn)
BROUGHT = Family("My sample", (TRAIN_FILE, TEST_FILE, KNOWN, KNOWN_NOISY, DRAWING), _brought)
