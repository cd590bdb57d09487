"""What a student drew or typed, read as an automaton over the exercise's alphabet."""

from dataclasses import dataclass, replace
from typing import Any

from pages.ui.pipeline.cache import remember
from pages.ui.pipeline.cost import target_cost
from pages.ui.pipeline.drawings import answered
from pages.ui.pipeline.practice import packing
from pages.ui.pipeline.practice.work import Attempt
from pages.ui.pipeline.state_names import minimal_state_names
from regkern_core import DFA, InputError, from_regex, limits
from regkern_core.dfa.alphabet import Alphabet, Word, parse_word, show_alphabet
from regkern_core.dfa.labels import printable
from regkern_core.dfa.unclear_labels import label_question
from regkern_core.errors import quoted
from regkern_core.formats import Drawing, Question, Reading
from regkern_core.limits import Limit

_TOO_LARGE = "No exercise needs so large a guess."


@dataclass(frozen=True)
class Guess:
    """A guess that has a language."""

    dfa: DFA  # As it was drawn, if that is a DFA.
    minimal: DFA
    kind: str  # "dfa", "nfa" or "expression".
    names: tuple[str, ...] = ()  # The student's own names for the states of `dfa`.
    minimal_names: tuple[str, ...] = ()  # The same for `minimal`, joined where states were merged.
    added_sink: bool = False  # The last state of `dfa` is where the missing arrows lead.
    notes: tuple[str, ...] = ()  # How an expression was read.


def _with_fixed_alphabet(error: InputError) -> InputError:
    """The library suggests adding an unknown symbol to the alphabet, which a student cannot do here."""
    return InputError(str(error).replace(", or add it to them", ""))


def typed_word(text: str, alphabet: Alphabet, length: Limit) -> Word:
    """The string that a student typed. Nothing at all is the empty string."""
    try:
        word = parse_word(text, alphabet)
    except InputError as error:
        raise _with_fixed_alphabet(error) from None
    length.check(len(word), "Type a shorter one.")
    return word


def _typed(expression: str, plus: Any, alphabet: Alphabet) -> Guess:
    if not expression.strip():
        raise InputError("Type a regular expression first.")
    reading = from_regex(expression, plus or None, alphabet)
    return Guess(reading.dfa, reading.dfa, "expression", notes=reading.notes)


def _check_labels(drawing: Drawing, alphabet: Alphabet) -> None:
    """Ask about a label such as 01, and refuse any other that is not in the alphabet."""
    question = label_question(drawing)
    if question:
        fitting = [reading for reading in question.readings if _symbols(reading.answer["drawing"]) < _symbols(drawing)]
        if fitting:
            raise Question(str(question), fitting)
    foreign = sorted(_symbols(drawing) - set(alphabet))
    if foreign:
        raise InputError(f"An arrow reads {quoted(foreign[0])}, but the only symbols are {show_alphabet(alphabet)}.")


def _symbols(drawing: Drawing) -> set[str]:
    return set(drawing.read_labels(limited=True)[0])


def _drawn(drawing: Drawing, alphabet: Alphabet) -> Guess:
    if not drawing.states:
        raise InputError("Draw an automaton first, or type an expression.")
    _check_labels(drawing, alphabet)
    conversion = drawing.to_dfa(limited=True)
    minimal = conversion.dfa.minimize()
    if conversion.determinized:
        return Guess(minimal, minimal, "nfa")
    # A conversion keeps the states in order, but puts the start first and any sink last.
    names = [printable(state.name.strip()) or "unnamed" for state in drawing.states]
    names.insert(0, names.pop(drawing.start or 0))
    if conversion.added_sink:
        names.append("sink")
    minimal_names = minimal_state_names(drawing, conversion, minimal)
    return Guess(conversion.dfa, minimal, "dfa", tuple(names), minimal_names, conversion.added_sink)


def read_guess(attempt: Attempt, alphabet: Alphabet) -> Guess | InputError:
    """The guess; or why it has no language yet, which may be a `Question`."""
    is_typed = attempt.way == "type"

    def read() -> Guess | InputError:
        try:
            guess = (
                _typed(attempt.expression, attempt.plus, alphabet) if is_typed else _drawn(attempt.drawing, alphabet)
            )
            packing.check_size(guess.minimal, _TOO_LARGE)
        except Question as question:
            return question.with_traceback(None)  # The cache would keep all that the traceback refers to.
        except InputError as error:
            return _with_fixed_alphabet(error)
        return guess

    source = (attempt.expression, attempt.plus) if is_typed else attempt.drawing
    at_worst = target_cost(limits.TARGET_STATES.most, len(alphabet))
    return remember((read_guess, source, alphabet), read, at_worst)


def with_reading(attempt: Attempt, reading: Reading) -> Attempt:
    """The attempt once the question about its guess is answered with `reading`."""
    if attempt.way != "type":
        return replace(attempt, drawing=answered(attempt.drawing, reading))
    answer = reading.answer
    return replace(attempt, expression=answer.get("text", attempt.expression), plus=answer.get("plus", attempt.plus))


def with_check(attempt: Attempt, alphabet: Alphabet) -> Attempt:
    """The attempt once its guess is checked or handed in. The same language twice running counts once."""
    guess = read_guess(attempt, alphabet)
    if isinstance(guess, Question):
        raise InputError("First answer the question about your guess.")
    if isinstance(guess, InputError):
        raise InputError(str(guess))
    if attempt.checked[-1:] == (guess.minimal,):
        return attempt
    return replace(attempt, checked=(*attempt.checked, guess.minimal))
