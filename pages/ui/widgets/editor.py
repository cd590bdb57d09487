"""The bridge to the editor in assets/editor/, whose store.js is the other half.

The caller owns the drawing. The browser sends each edit whole, with a stamp that comes back as its receipt.
It adopts our copy only when the revision changes, which is when the drawing came from anywhere but the editor.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import streamlit as st

from pages.ui.widgets import editor_messages as messages
from pages.ui.widgets import text
from pages.ui.widgets.browser import mount
from regkern_core import InputError
from regkern_core.dfa.alphabet import Alphabet
from regkern_core.dfa.labels import write_symbol
from regkern_core.formats import Drawing, layout, placed

MOST_ARROWS = 20_000  # Every edit sends them all.


@dataclass
class _Exchange:
    """What one editor in one visitor's browser and the server last told each other."""

    drawing: Drawing | None = None  # As the browser has it.
    locked: bool = False
    revision: str = ""
    stamp: str = ""
    headings: list[str] = field(default_factory=list)  # Texts that the browser wants read.
    refusal: InputError | None = None

    def take(self, message: dict[str, Any], alphabet: Alphabet | None, on_edit: Callable[[Drawing], None]) -> None:
        """Pass the browser's drawing on, or else keep the reason for refusing it."""
        try:
            sent = _over(alphabet, messages.from_browser(message["drawing"]))
            # Even an edit that we have seen is passed on. The message that repeats it also repeats the other controls
            # as they were before it, and their callbacks have just undone what it did to them.
            if message["edited"]:
                on_edit(layout(sent) if message["arrange"] else sent)
        except InputError as error:
            self.drawing = None  # So ours counts as new, and the browser goes back to it.
            self.refusal = error
        else:
            self.drawing = sent
            self.refusal = None
        self.headings = message["asked"]
        self.stamp = message["stamp"]


def _over(alphabet: Alphabet | None, drawing: Drawing) -> Drawing:
    return drawing if alphabet is None else replace(drawing, alphabet=alphabet)


def editor(
    key: str,
    drawing: Drawing,
    on_edit: Callable[[Drawing], None],
    *,
    view: str = "draw",
    alphabet: Alphabet | None = None,
    borrowed: bool = False,
    locked: bool = False,
) -> None:
    """Show `drawing` to be edited, as a canvas if `view` is "draw" and as a table if it is "table".

    Each `key` is an editor of its own, with its own history.
    `on_edit` is called as a widget's callback with each new drawing, which the caller keeps and passes here again.
    Any other drawing that is passed replaces the one in the editor, as a step that can be undone.

    With an `alphabet`, every drawing declares just those symbols, and a label that uses another gets a remark.
    A `borrowed` drawing is not the visitor's work, so Undo does not go back to it unless they have edited it.
    A `locked` one is only shown, and leaves the history alone.
    """
    exchange: _Exchange = st.session_state.setdefault(f"_editor-{key}", _Exchange())

    def receive() -> None:
        message = st.session_state[key].get("edit")
        if message and message["stamp"] != exchange.stamp:
            exchange.take(message, alphabet, on_edit)

    shown = messages.with_parallel_arrows_merged(_over(alphabet, drawing if drawing.is_placed else placed(drawing)))
    if shown != exchange.drawing or locked != exchange.locked:
        exchange.drawing = shown
        exchange.locked = locked
        exchange.revision = uuid4().hex
    readings = messages.heading_readings(exchange.headings) | messages.label_readings(shown, alphabet)
    data = {
        "key": key,
        "view": view,
        "drawing": messages.to_browser(shown),
        "borrowed": borrowed,
        "locked": locked,
        "revision": exchange.revision,
        "stamp": exchange.stamp,
        "readings": list(readings.items()),
        "spellings": messages.SPELLINGS_FOR_BROWSER,
        "fixedAlphabet": None if alphabet is None else [write_symbol(symbol) for symbol in alphabet],
    }
    mount("editor", key, data, on_edit_change=receive)
    if exchange.refusal:
        text.refuse(exchange.refusal)
