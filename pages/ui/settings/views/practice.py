"""The Practice page's own settings. docs/practice.md says what their texts hold."""

from pages.ui.settings.kinds import Choice, Field, Text
from pages.ui.settings.values import Settings
from pages.ui.settings.view import View

EXERCISE_ROOM = 1800  # Characters. With the address in front, an exercise still fits in a QR code.
WORK_ROOM = 5000  # Characters. Web servers commonly refuse a link of over 8,000.

GAME = Choice(
    "practice.game",
    "guess",
    "Game",
    "Your work in each game is kept.",
    options={"guess": "Guess the language", "beat": "Beat the machine", "teach": "Be the teacher"},
)
# An exercise is a number on the game's ladder, or a packed automaton.
TO_GUESS = Text("practice.guess", "1", "The exercise", longest=EXERCISE_ROOM, when=lambda s: s[GAME] == "guess")
TO_BEAT = Text("practice.beat", "1", "The exercise", longest=EXERCISE_ROOM, when=lambda s: s[GAME] == "beat")
TO_TEACH = Choice(
    "practice.teach",
    "01",
    "Symbols",
    "The symbols of the language that you think of.",
    options={"01": "Symbols 0 and 1", "ab": "Symbols a and b", "abc": "Symbols a, b and c", "a": "Only the symbol a"},
    when=lambda s: s[GAME] == "teach",
)
WORK = Text("practice.work", "", "Your work on the exercises", longest=WORK_ROOM)

# The field that says which exercise of a game is open.
EXERCISE_OF: dict[str, Field[str]] = {"guess": TO_GUESS, "beat": TO_BEAT, "teach": TO_TEACH}


def only_the_exercise(s: Settings) -> Settings:
    """The open exercise, with no work on it and nothing else that could give its answer away."""
    which = EXERCISE_OF[s[GAME]]
    return Settings().but({GAME: s[GAME], which: s[which]})


VIEW = View("practice", (GAME, TO_GUESS, TO_BEAT, TO_TEACH, WORK), uses_experiment=False)
