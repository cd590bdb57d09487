"""The widget for each kind of field. The settings own every value; a widget only shows one."""

import time
from collections.abc import Iterable
from contextlib import nullcontext
from itertools import groupby
from typing import Any, NamedTuple

import streamlit as st

from pages.ui.figures.wording import plain
from pages.ui.pipeline import catalogue
from pages.ui.server import adapter, session
from pages.ui.settings.attachments import Attached
from pages.ui.settings.kinds import Choice, Field, Flag, Number, Text
from pages.ui.settings.values import Changes
from pages.ui.widgets import redrawing

_UNLABELLED: dict[str, Any] = {"label_visibility": "collapsed"}
_LONGEST_ECHO = 10  # Seconds. By then even a slow browser has heard of a widget's new value.
_SHORT_LABEL = 10  # Number boxes with labels this short go two to a row.


class _Overruled(NamedTuple):
    """The value that a widget had until the settings gave it another, and when that was."""

    value: Any
    at: float

    def is_echoed_by(self, sent: Any) -> bool:
        """Whether the browser `sent` the old value only because it had not yet heard of the new one.

        It sends every widget's value with every click. A visitor who really goes back to it changes nothing else.
        """
        return sent == self.value and time.monotonic() < self.at + _LONGEST_ECHO and adapter.widgets_changed() > 1


def widget_key(field: Field[Any], place: str = "") -> str:
    return f"{place}{field.key}".replace(".", "-")


def _tied_to(field: Field[Any], value: Any, place: str, also: Changes | None = None) -> dict[str, Any]:
    """The arguments that tie a widget to a field.

    The value also goes in as the widget's default, which is all that a browser has if it missed an update.
    """
    key = widget_key(field, place)
    overruled: dict[str, _Overruled] = st.session_state.setdefault("_overruled", {})
    if key not in st.session_state:
        st.session_state[key] = value
    elif st.session_state[key] != value:
        overruled[key] = _Overruled(st.session_state[key], time.monotonic())
        st.session_state[key] = value

    def adopt() -> None:
        sent = st.session_state[key]
        if key in overruled and overruled[key].is_echoed_by(sent):
            st.session_state[key] = value
        elif sent is not None:
            overruled.pop(key, None)
            session.update({field: sent, **(also or {})})
            redrawing.after_using(field, sent)

    return {"label": field.label, "help": field.help or None, "key": key, "on_change": adopt}


def control(field: Field[Any], place: str = "", also: Changes | None = None, **options: Any) -> None:
    """The widget for a field. A second one on a page needs a `place`. Using it `also` makes those changes."""
    value = session.current()[field]
    _widget(catalogue.with_options(field), value, _tied_to(field, value, place, also) | options)


def control_as(field: Field[Any], choice: Choice, value: str) -> None:
    """The widget for a field whose `choice` of values is known only once the page runs."""
    _widget(choice, value, _tied_to(field, value, ""))


def _widget(field: Field[Any], value: Any, options: dict[str, Any]) -> None:
    if isinstance(field, Number) and field.stops:
        stops = field.stops if value in field.stops else sorted({*field.stops, value})
        st.select_slider(options=stops, value=value, format_func=field.show, **options)
    elif isinstance(field, Number):
        st.number_input(min_value=field.least, max_value=field.most, value=value, **options)
    elif isinstance(field, Choice):
        keys = list(field.options)
        widget: Any = st.radio if field.listed else st.selectbox
        widget(options=keys, index=keys.index(value), format_func=field.show, **options)
    elif isinstance(field, Flag):
        st.toggle(value=value, **options)
    elif isinstance(field, Text):
        # The field refuses a text that is too long. With `max_chars`, a pasted one would be ignored in silence.
        st.text_input(value=value, autocomplete="off", **options)


def tabs(
    field: Choice, offered: Iterable[str] | None = None, also: Changes | None = None, labelled: bool = False
) -> str:
    """A row of buttons that chooses what is shown. If the chosen one is not `offered`, the first is."""
    keys = list(offered or field.options)
    value = session.current()[field]
    if value not in keys:
        value = keys[0]
    options = _tied_to(field, value, "", also) | ({} if labelled else _UNLABELLED)
    st.segmented_control(options=keys, default=value, required=True, wrap=True, format_func=field.show, **options)
    return value


def position(field: Number[int], value: int, last: int) -> None:
    """A slider from 1 to a `last` that is known only once the work is done."""
    options = _tied_to(field, value, f"of-{last}-") | _UNLABELLED
    st.slider(min_value=1, max_value=max(last, 2), value=value, **options)


def button(label: str, changes: Changes, explanation: str, **options: Any) -> None:
    """A button that changes settings."""
    st.button(label, help=explanation, on_click=session.update, args=(changes,), **options)


def redraw_button(counter: Number[int], label: str, also: Changes | None = None, **options: Any) -> None:
    """A button that draws something random again. Its label says how often it has been pressed."""
    draws = session.current()[counter]
    changes = {counter: (draws + 1) % counter.most, **(also or {})}
    label = f"{label} ({draws:,})" if draws else label
    button(label, changes, "Draw these again, and keep everything else.", key=widget_key(counter), **options)


def state(fields: Iterable[Field[Any]]) -> None:
    """Name those of `fields` that are not at their defaults. Use it for any that matter here and have no control."""
    s = session.current()
    changed = [field for field in fields if s[field] != field.default]
    if changed:
        st.caption(plain(catalogue.stated(s, changed)))


def _is_small(field: Field[Any]) -> bool:
    return isinstance(field, Number) and not field.stops and len(field.label) <= _SHORT_LABEL


def rows(fields: Iterable[Field[Any]], place: str = "", also: Changes | None = None) -> None:
    """Controls one under another, but for small number boxes, which go two to a row."""
    shown = (field for field in fields if not isinstance(field, Attached))
    for are_small, neighbours in groupby(shown, _is_small):
        with st.grid(2, min_column_width=90) if are_small else nullcontext():
            for field in neighbours:
                control(field, place, also)
