"""A student's work, as the link holds it: their moves in each exercise, and never a verdict or a score."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from pages.ui.pipeline.cache import remember
from pages.ui.pipeline.practice import packing
from pages.ui.pipeline.practice.exercises import exercise
from pages.ui.pipeline.practice.packing import expect
from pages.ui.settings.values import Changes, Settings
from pages.ui.settings.views.practice import EXERCISE_OF, GAME, TO_TEACH, WORK, WORK_ROOM
from regkern_core import DFA, InputError
from regkern_core.dfa.alphabet import Alphabet, Word
from regkern_core.formats import Arrow, Drawing, State
from regkern_core.limits import REGEX_LENGTH, Limit

EXERCISES = Limit(60, "exercises in one link")
QUESTIONS = Limit(400, "strings in one exercise")
CHECKS = Limit(60, "guesses in one exercise")
ASKED_LENGTH = Limit(200, "symbols in one string")
LABEL_LENGTH = Limit(300, "characters in a label or a name")

WAYS = {"draw": "Draw", "table": "Table", "type": "Type"}
MAKE_ROOM = "Under Options, you can start this exercise again or forget the others."

_WHAT = "The work"


@dataclass(frozen=True)
class Attempt:
    """The work on a hidden language."""

    way: str = "draw"  # Which of the `WAYS` is open. With "type" the guess is the expression, and else the drawing.
    drawing: Drawing = Drawing()  # noqa: RUF009 (It is immutable.)
    expression: str = ""
    plus: str = ""  # What + means in the expression, if that had to be asked.
    asked: tuple[Word, ...] = ()
    checked: tuple[DFA, ...] = ()  # The minimal DFA of each guess that was checked or handed in.
    saw_answer: bool = False


class Statement(NamedTuple):
    """Something that the student, as the teacher, has said of a string."""

    word: Word
    is_in: bool
    is_counterexample: bool = False


@dataclass(frozen=True)
class Teaching:
    """The work in Be the teacher."""

    said: tuple[Statement, ...] = ()
    disputed: Statement | None = None  # It contradicts something in `said`, and one of the two must go.
    agreed: DFA | None = None  # The hypothesis that the student called right.


def all_work(s: Settings) -> dict[str, Any]:
    """The work on every exercise, still as plain values, under keys such as "guess 3"."""

    def read() -> dict[str, Any]:
        with packing.reading(_WHAT):
            return expect(packing.unpack(s[WORK]), dict, EXERCISES.most)

    return remember((all_work, s[WORK]), read) if s[WORK] else {}


def key_of(s: Settings) -> str:
    return f"{s[GAME]} {s[EXERCISE_OF[s[GAME]]]}"


def keeping(work: dict[str, Any]) -> Changes:
    """The change that puts `work` in the link, or a refusal if there is no room for it."""
    EXERCISES.check(len(work), MAKE_ROOM)
    packed = packing.pack(work) if work else ""
    if len(packed) > WORK_ROOM:
        raise InputError(f"The link has no room for more work, so that was not kept. {MAKE_ROOM}")
    return {WORK: packed}


def without_this(s: Settings) -> dict[str, Any]:
    return {key: value for key, value in all_work(s).items() if key != key_of(s)}


def only_this(s: Settings) -> dict[str, Any]:
    return {key: value for key, value in all_work(s).items() if key == key_of(s)}


def _keeping_here(s: Settings, value: dict[str, Any]) -> Changes:
    return keeping(all_work(s) | {key_of(s): {name: part for name, part in value.items() if part}})


def _check_drawing(drawing: Drawing) -> None:
    packing.STATES.check(len(drawing.states), "No exercise needs so many.")
    packing.ARROWS.check(len(drawing.arrows), "No exercise needs so many.")
    for text in [state.name for state in drawing.states] + [arrow.label for arrow in drawing.arrows]:
        LABEL_LENGTH.check(len(text), "Shorten it.")


def _write_drawing(drawing: Drawing) -> list[Any]:
    _check_drawing(drawing)

    def short(coordinate: float | None) -> float | None:
        return int(coordinate) if coordinate is not None and coordinate == int(coordinate) else coordinate

    states = [[state.name, int(state.accepting), short(state.x), short(state.y)] for state in drawing.states]
    return [states, drawing.start, drawing.arrows] if states else []


def _read_drawing(value: Any, alphabet: Alphabet) -> Drawing:
    states, start, arrows = value or ([], None, [])
    circles = [State(name, bool(accepting), x, y) for name, accepting, x, y in states]
    drawing = Drawing(circles, start, [Arrow(*arrow) for arrow in arrows], alphabet)
    _check_drawing(drawing)
    return drawing


def attempt(s: Settings) -> Attempt:
    """The work on the open exercise of Guess the language or Beat the machine."""
    alphabet = exercise(s).dfa.alphabet
    value = all_work(s).get(key_of(s), {})
    with packing.reading(_WHAT):
        value = expect(value, dict)
        way = value.get("way", "draw")
        plus = value.get("plus", "")
        if way not in WAYS or plus not in ("", "union", "repeat"):
            raise ValueError("not a choice")
        asked = expect(value.get("asked", []), list, QUESTIONS.most)
        checked = expect(value.get("checked", []), list, CHECKS.most)
        return Attempt(
            way=way,
            drawing=_read_drawing(value.get("drawing"), alphabet),
            expression=expect(value.get("expression", ""), str, REGEX_LENGTH.most),
            plus=plus,
            asked=tuple(dict.fromkeys(packing.read_word(word, alphabet, ASKED_LENGTH.most) for word in asked)),
            checked=tuple(packing.read_dfa(table, alphabet) for table in checked),
            saw_answer=bool(value.get("saw_answer")),
        )


def with_attempt(s: Settings, new: Attempt) -> Changes:
    """The change that makes `new` the work on the open exercise."""
    alphabet = exercise(s).dfa.alphabet
    QUESTIONS.check(len(new.asked), MAKE_ROOM)
    CHECKS.check(len(new.checked), MAKE_ROOM)
    REGEX_LENGTH.check(len(new.expression), "Write a shorter one.")
    value = {
        "way": "" if new.way == "draw" else new.way,
        "drawing": _write_drawing(new.drawing),
        "expression": new.expression,
        "plus": new.plus,
        "asked": [packing.write_word(word, alphabet) for word in new.asked],
        "checked": [packing.write_dfa(dfa) for dfa in new.checked],
        "saw_answer": new.saw_answer,
    }
    return _keeping_here(s, value)


def teaching(s: Settings) -> Teaching:
    """The work in Be the teacher, with the chosen symbols."""
    alphabet = tuple(s[TO_TEACH])

    def read(statement: Any) -> Statement:
        word, is_in, is_counterexample = statement
        return Statement(packing.read_word(word, alphabet, ASKED_LENGTH.most), bool(is_in), bool(is_counterexample))

    value = all_work(s).get(key_of(s), {})
    with packing.reading(_WHAT):
        value = expect(value, dict)
        said = tuple(map(read, expect(value.get("said", []), list, QUESTIONS.most)))
        disputed = read(value["disputed"]) if "disputed" in value else None
        answers = {statement.word: statement.is_in for statement in said}
        if len(answers) < len(said) or (disputed and answers[disputed.word] == disputed.is_in):
            raise ValueError("not what the game would have kept")
        return Teaching(said, disputed, packing.read_dfa(value["agreed"], alphabet) if "agreed" in value else None)


def with_teaching(s: Settings, new: Teaching) -> Changes:
    """The change that makes `new` the work in Be the teacher."""
    alphabet = tuple(s[TO_TEACH])

    def write(statement: Statement) -> list[Any]:
        ASKED_LENGTH.check(len(statement.word), "Take back the last counterexample, and give a shorter one.")
        return [packing.write_word(statement.word, alphabet), int(statement.is_in), int(statement.is_counterexample)]

    QUESTIONS.check(len(new.said), f"Perhaps no DFA has your language. {MAKE_ROOM}")
    value = {
        "said": [write(statement) for statement in new.said],
        "disputed": new.disputed and write(new.disputed),
        "agreed": new.agreed and packing.write_dfa(new.agreed),
    }
    return _keeping_here(s, value)
