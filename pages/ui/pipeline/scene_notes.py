"""What a visitor has answered and moved in a lesson. It is kept apart from their own experiment, in `lesson.notes`."""

from dataclasses import dataclass
from urllib.parse import urlencode

from pages.ui.pipeline import links
from pages.ui.pipeline.lessons import Scene
from pages.ui.settings.values import Changes, Settings
from pages.ui.settings.views.lesson import NOTES, VIEW

GUESS = "guess"
NOT_ANSWERED = ""
ONLY_REVEALED = "0"  # The answer was shown without a choice having been made. Otherwise a guess is a choice's number.


@dataclass(frozen=True)
class SceneNotes:
    """The notes on the `scene` that links call `name`. Its methods take the visitor's `own` settings."""

    name: str
    scene: Scene

    def _read(self, own: Settings) -> dict[str, str]:
        notes = links.parse_query(own[NOTES])
        prefix = f"{self.name}."
        return {key.removeprefix(prefix): text for key, text in notes.items() if key.startswith(prefix)}

    def _written(self, own: Settings, mine: dict[str, str]) -> str:
        prefix = f"{self.name}."
        others = {key: text for key, text in links.parse_query(own[NOTES]).items() if not key.startswith(prefix)}
        return urlencode(others | {prefix + key: text for key, text in mine.items()})

    def guess(self, own: Settings) -> str:
        guess = self._read(own).get(GUESS, NOT_ANSWERED)
        possible = [str(number) for number in range(len(self.scene.choices) + 1)]
        return guess if guess in possible else NOT_ANSWERED

    def guessing(self, own: Settings, guess: str) -> Changes:
        """The change that records a guess."""
        return {NOTES: self._written(own, self._read(own) | {GUESS: guess})}

    def seen_by(self, own: Settings) -> Settings:
        """The scene's settings, as the visitor has moved them."""
        moved = {key: text for key, text in self._read(own).items() if key != GUESS}
        as_moved, _ = links.from_query(links.to_query(self.scene.settings, self.scene.page) | moved)
        return as_moved.but({field: own[field] for field in VIEW.fields})

    def changed_by(self, own: Settings, changes: Changes) -> Settings:
        """The visitor's own settings, after `changes` to what they see."""
        of_the_lesson = {field: value for field, value in changes.items() if field in VIEW.fields}
        moved = {
            field.key: field.write(field.valid(value)) for field, value in changes.items() if field not in VIEW.fields
        }
        own = own.but(of_the_lesson)
        return own.but({NOTES: self._written(own, self._read(own) | moved)})
