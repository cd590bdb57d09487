"""RegKern's own JSON, which holds a whole drawing, finished or not."""

import json
import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.drawing import Arrow, Drawing, State, as_drawing
from regkern_core.errors import InputError, quoted
from regkern_core.formats.automata.version_1 import upgrade_label
from regkern_core.formats.source import Source

FORMAT = "regkern-automaton"
VERSION = 2

_ARROW_FIELDS = set(Arrow._fields)


def to_json(automaton: DFA | Drawing, source: str = "") -> str:
    """A state or an arrow to a line. It is version 1 if that can hold it, so that every release opens it.

    `source` says where the automaton came from, such as the app's link.
    """
    drawing = as_drawing(automaton)
    labels = {arrow.label for arrow in drawing.arrows}
    has_new_fields = source or any(state.label for state in drawing.states)
    fits_version_1 = not has_new_fields and all(upgrade_label(label) == label for label in labels)
    written = {label: json.dumps(label) for label in labels}
    fields = {
        "format": json.dumps(FORMAT),
        "version": 1 if fits_version_1 else VERSION,
        "alphabet": json.dumps(drawing.alphabet),
        "start": json.dumps(drawing.start),
        "states": _list(map(_state, drawing.states)),
        "arrows": _list(
            f'{{"source": {arrow.source}, "target": {arrow.target}, "label": {written[arrow.label]}}}'
            for arrow in drawing.arrows
        ),
    }
    if source:
        fields["source"] = json.dumps(source)
    return "{\n  " + ",\n  ".join(f'"{key}": {value}' for key, value in fields.items()) + "\n}\n"


def _state(state: State) -> str:
    fields = state._asdict()
    if not state.label:
        del fields["label"]
    return json.dumps(fields)


def _list(items: Iterable[str]) -> str:
    return "[" + ",".join(f"\n    {item}" for item in items) + "\n  ]"


def is_json(text: str) -> bool:
    """Whether the text begins as JSON does."""
    return bool(re.match(r"\s*+[{\[]", text))


def count_values(text: str) -> int:
    """About how many values there are."""
    return sum(map(text.count, ",{["))


def read_document(source: Source) -> tuple[Drawing, list[str]]:
    """The drawing. A field that is unknown or missing is refused."""
    document = _parse(source.text)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f'This JSON is not an automaton saved by RegKern, which has "format": "{FORMAT}".')
    version = _version(document)
    _check_fields(document, "The file", {"format", "version", "alphabet", "start", "states", "arrows"}, {"source"})
    for key in "alphabet", "states", "arrows":
        if type(document[key]) is not list:
            raise InputError(f'"{key}" must be a list, not {quoted(document[key])}.')
    for state in document["states"]:
        _check_fields(state, "A state", {"name", "accepting"}, {"x", "y", "label"})
    arrows = document["arrows"]
    for arrow in arrows:
        if not isinstance(arrow, Arrow):
            _check_fields(arrow, "An arrow", _ARROW_FIELDS, set())
    if version == 1:
        upgrade = cache(upgrade_label)
        for place, (start, end, label) in enumerate(arrows):
            if isinstance(label, str):
                arrows[place] = Arrow(start, end, upgrade(label))
    states = (State(**state) for state in document["states"])
    return Drawing(states, document["start"], arrows, document["alphabet"]), []


def _parse(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_object)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        raise InputError(f"Line {error.lineno} is not valid JSON ({error.msg}). Mend it, or save it again.") from None
    except (RecursionError, ValueError):
        raise InputError("The JSON is nested too deeply, or has too long a number, to be an automaton.") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | Arrow:
    """A JSON object. An arrow becomes an `Arrow` at once, which takes a third of the memory."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise InputError(f"A field is repeated in the JSON object that begins with {quoted(pairs[0][0])}. Keep one.")
    return Arrow(**fields) if fields.keys() == _ARROW_FIELDS else fields


def _version(document: dict[str, Any]) -> int:
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise InputError(f'"version" must be 1 or {VERSION}, not {quoted(version)}.')
    if version > VERSION:
        raise InputError(
            f"This file has format version {quoted(version)}, from a newer RegKern. "
            f"This one reads up to version {VERSION}, so update it."
        )
    return version


def _check_fields(value: object, what: str, required: set[str], optional: set[str]) -> None:
    if not isinstance(value, dict):
        raise InputError(f"{what} must be a JSON object with the fields {', '.join(sorted(required))}.")
    if missing := required - value.keys():
        raise InputError(f'{what} lacks the field "{min(missing)}". Add it.')
    if unknown := value.keys() - required - optional:
        raise InputError(f"{what} has the unknown field {quoted(min(unknown))}. Remove it.")
