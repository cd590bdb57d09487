"""The settings: one frozen, validated value, of which every result is a pure function."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

from pages.ui.settings.kinds import Field

V = TypeVar("V")

Changes = Mapping[Any, Any]  # A new value for each of some fields.


class Settings:
    """A value for every field. `Settings()` has every default, `settings[field]` reads one, and `but` changes some."""

    def __init__(self) -> None:
        self._changed: dict[Field[Any], Any] = {}
        self._readable: frozenset[Field[Any]] | None = None
        self._worked_out: dict[Callable[[Settings], Any], Any] = {}

    def __getitem__(self, field: Field[V]) -> V:
        if self._readable is not None and field not in self._readable:
            raise KeyError(f"This step reads {field.key}, which is not among the inputs that it declared.")
        return self._changed.get(field, field.default)

    def but(self, changes: Changes) -> Settings:
        """The same settings, but for `changes`."""
        values = self._changed | {field: field.valid(value) for field, value in changes.items()}
        result = Settings()
        result._changed = {field: value for field, value in values.items() if value != field.default}
        if self._readable is not None:
            result._readable = self._readable | set(changes)
        return result

    def without(self, fields: Iterable[Field[Any]]) -> Settings:
        """The same settings, with these fields back at their defaults."""
        return self.but({field: field.default for field in fields})

    def only(self, fields: Iterable[Field[Any]]) -> Settings:
        """These fields alone. Reading any other is an error, which keeps a cached step honest about its inputs."""
        values = {field: self[field] for field in fields}
        result = Settings()
        result._changed = {field: value for field, value in values.items() if field in self._changed}
        result._readable = frozenset(values)
        return result

    def worked_out(self, function: Callable[[Settings], V]) -> V:
        """`function(self)`, called only once. Settings never change, and a page asks the same of them many times."""
        if function not in self._worked_out:
            self._worked_out[function] = function(self)
        return cast(V, self._worked_out[function])

    def in_play(self, fields: Iterable[Field[Any]]) -> list[Field[Any]]:
        """Those of `fields` that have any effect, given the other settings."""
        return [field for field in fields if field.when(self)]

    def changed(self) -> dict[Field[Any], Any]:
        """Every field that is not at its default, with its value."""
        return dict(self._changed)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Settings) and self._changed == other._changed

    def __hash__(self) -> int:
        return hash(frozenset(self._changed.items()))

    def __repr__(self) -> str:
        listed = ", ".join(f"{field.key}={field.write(value)}" for field, value in self._changed.items())
        return f"Settings({listed})"
