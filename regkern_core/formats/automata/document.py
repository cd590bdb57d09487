"""RegKern's own JSON, which holds a whole drawing, finished or not."""

import json
from typing import Any

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.drawing import Arrow, Drawing, State, as_drawing
from regkern_core.errors import InputError, quoted
from regkern_core.formats.source import check_pieces

FORMAT = "regkern-automaton"
VERSION = 1


def to_json(automaton: DFA | Drawing) -> str:
    """A state or an arrow to a line."""
    drawing = as_drawing(automaton)
    head = {"format": FORMAT, "version": VERSION, "alphabet": drawing.alphabet, "start": drawing.start}
    fields = [f'"{key}": {json.dumps(value)}' for key, value in head.items()]
    for key, parts in ("states", drawing.states), ("arrows", drawing.arrows):
        fields.append(f'"{key}": [' + ",".join(f"\n    {json.dumps(part._asdict())}" for part in parts) + "\n  ]")
    return "{\n  " + ",\n  ".join(fields) + "\n}\n"


def read_json(text: str, limited: bool) -> tuple[Drawing, list[str]]:
    check_pieces(text.count(",") // 2 + text.count("{") + text.count("["), limited)
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        raise InputError(f"Line {error.lineno} is not valid JSON ({error.msg}). Mend it, or save it again.") from None
    except (RecursionError, ValueError):
        raise InputError("The JSON is nested too deeply, or has too long a number, to be an automaton.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f'This JSON is not an automaton saved by RegKern, which has "format": "{FORMAT}".')
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise InputError(
            f"This file has format version {quoted(version)}, from a newer RegKern. "
            f"This one reads version {VERSION}, so update it."
        )
    if type(version) is not int or version != VERSION:
        raise InputError(f'"version" must be {VERSION}, not {quoted(version)}.')
    _check_fields(document, "The file", {"format", "version", "alphabet", "start", "states", "arrows"}, set())
    for key in "alphabet", "states", "arrows":
        if not isinstance(document[key], list):
            raise InputError(f'"{key}" must be a list, not {quoted(document[key])}.')
    for state in document["states"]:
        _check_fields(state, "A state", {"name", "accepting"}, {"x", "y"})
    for arrow in document["arrows"]:
        _check_fields(arrow, "An arrow", {"source", "target", "label"}, set())
    states, arrows = (State(**state) for state in document["states"]), (Arrow(**arrow) for arrow in document["arrows"])
    return Drawing(states, document["start"], arrows, document["alphabet"]), []


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise InputError(f"A field is repeated in the JSON object that begins with {quoted(pairs[0][0])}. Keep one.")
    return fields


def _check_fields(value: object, what: str, required: set[str], optional: set[str]) -> None:
    if not isinstance(value, dict):
        raise InputError(f"{what} must be a JSON object, not {quoted(value)}.")
    if missing := required - value.keys():
        raise InputError(f'{what} lacks the field "{min(missing)}". Add it.')
    if unknown := value.keys() - required - optional:
        raise InputError(f"{what} has the unknown field {quoted(min(unknown))}. Remove it.")
