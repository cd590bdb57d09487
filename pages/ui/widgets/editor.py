"""The bridge to the editor in assets/editor/, whose store.js is the other half.

The settings own the drawing. The browser sends each edit whole, with a stamp that comes back as its receipt.
It adopts our copy only when `revision` changes, which is when the drawing came from anywhere but the editor.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any
from uuid import uuid4

import streamlit as st

from pages.ui import ASSETS
from pages.ui.widgets import text
from regkern_core import InputError
from regkern_core.dfa.labels import read_label, split_label, write_symbol
from regkern_core.formats import FORMAT, VERSION, Arrow, Drawing, layout, read_json

MOST_ARROWS = 20_000  # Every edit sends them all.

_SCRIPTS = "elements", "drawing", "store", "routes", "picture", "gestures", "canvas", "table", "main"


@dataclass
class _Exchange:
    """What one visitor's browser and the server last told each other."""

    drawing: Drawing | None = None
    revision: str = ""
    stamp: str = ""
    refusal: InputError | None = None


@cache
def _source(*names: str) -> str:
    return "\n".join((ASSETS / "editor" / name).read_text(encoding="utf-8") for name in names)


def to_browser(drawing: Drawing) -> dict[str, Any]:
    """The drawing with parallel arrows merged, and the symbols that each of its labels stands for."""
    parallel: dict[tuple[int, int], list[str]] = {}
    for source, target, label in drawing.arrows:
        parallel.setdefault((source, target), []).append(label)
    arrows = [Arrow(*ends, _merged(labels)) for ends, labels in parallel.items()]
    readings = []
    with suppress(InputError):  # The page says what is wrong with the label.
        symbols = replace(drawing, arrows=tuple(arrows)).read_labels(limited=True)[1]
        readings = [(label, [write_symbol(symbol) for symbol in sorted(read)]) for label, read in symbols.items()]
    document = {
        "states": [state._asdict() for state in drawing.states],
        "start": drawing.start,
        "arrows": [arrow._asdict() for arrow in arrows],
        "alphabet": [write_symbol(symbol) for symbol in drawing.alphabet],
    }
    return {"drawing": document, "readings": readings}


def _merged(labels: list[str]) -> str:
    items = (item for label in labels for item in split_label(label))
    return labels[0] if len(labels) == 1 else ",".join(dict.fromkeys(items))


def from_browser(document: dict[str, Any]) -> Drawing:
    """What the editor sent, checked as a file would be. It spells the alphabet as labels."""
    drawing = read_json(json.dumps({**document, "format": FORMAT, "version": VERSION, "alphabet": []}), True)[0]
    drawing.check_size()
    symbols = dict.fromkeys(symbol for label in document["alphabet"] for symbol in read_label(label) if symbol)
    return replace(drawing, alphabet=tuple(symbols))


def editor(drawing: Drawing, view: str, on_edit: Callable[[Drawing], None], locked: bool = False) -> None:
    """Show `drawing`, whose states all have positions, as a canvas if `view` is "draw" and as a table if "table"."""
    exchange: _Exchange = st.session_state.setdefault("_exchange", _Exchange())

    def receive() -> None:
        edit = st.session_state["editor"].get("edit")
        if not edit or edit["stamp"] == exchange.stamp:
            return
        try:
            sent = from_browser(edit["drawing"])
            on_edit(layout(sent) if edit.get("arrange") else sent)
            exchange.drawing, exchange.refusal = sent, None
        except InputError as error:
            exchange.drawing, exchange.refusal = None, error
        exchange.stamp = edit["stamp"]

    if drawing != exchange.drawing:
        exchange.drawing, exchange.revision = drawing, uuid4().hex
    data = {"view": view, "locked": locked, "revision": exchange.revision, "stamp": exchange.stamp}
    script = _source(*(f"{name}.js" for name in _SCRIPTS))
    component = st.components.v2.component("regkern_editor", js=script, css=_source("editor.css"))
    component(key="editor", data=data | to_browser(drawing), on_edit_change=receive)
    if exchange.refusal:
        text.refuse(exchange.refusal)
