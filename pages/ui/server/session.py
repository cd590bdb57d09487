"""One visitor's settings, kept equal to their link.

Our own keys in the session start with an underscore, because widgets keep their values there under the fields' keys.
"""

from typing import Any

import streamlit as st

from pages.ui.pipeline import links
from pages.ui.server import adapter
from pages.ui.settings.attachments import Attachment
from pages.ui.settings.values import Changes, Settings
from pages.ui.settings.view import Query
from regkern_core import InputError

_FILES_HELD = 4


def current() -> Settings:
    return st.session_state["_settings"]


def page() -> str:
    """The name of the page that the visitor is on."""
    return st.session_state["_page"]


def link() -> str:
    """The link to what the visitor sees, without the server's address."""
    return links.to_link(current(), page())


def problems() -> list[str]:
    """Why parts of the last link, or of the last change, could not be used."""
    return st.session_state["_problems"]


def update(changes: Changes) -> None:
    """Change some settings. Call it from a widget's callback, or follow it with a rerun."""
    try:
        st.session_state["_settings"] = current().but(changes)
        st.session_state["_problems"] = []
    except InputError as error:
        st.session_state["_problems"] = [f"{error} Nothing has changed."]


def _with_files(s: Settings, held: dict[str, Attachment[Any]]) -> Settings:
    """`s`, with the files that it names and that this visitor has brought."""
    found: dict[Any, Any] = {}
    for field, value in s.changed().items():
        if isinstance(value, Attachment) and not value.present:
            found[field] = held.get(value.fingerprint, value)
        elif isinstance(value, Settings):
            found[field] = _with_files(value, held)
    return s.but(found)


def _hold_files() -> None:
    """Keep the visitor's last few files, so that Back and Undo can return to them."""
    held = st.session_state.setdefault("_held", {})
    for value in current().changed().values():
        if isinstance(value, Attachment) and value.present and not value.in_link:
            held[value.fingerprint] = held.pop(value.fingerprint, value)
    for fingerprint in list(held)[:-_FILES_HELD]:
        del held[fingerprint]
    st.session_state["_settings"] = _with_files(current(), held)


def _fingerprint(query: Query) -> int:
    return hash(frozenset(query.items()))


def _read_link() -> None:
    """Take the settings from the link, if that is what changed."""
    state = st.session_state
    query = st.query_params.to_dict()
    known = state.setdefault("_known", set())
    # A busy browser may send a link that we have since replaced. That must not undo anything, but Back must.
    is_new = bool(query) and (adapter.went_back() or _fingerprint(query) not in known)
    if is_new or "_settings" not in state:
        state["_settings"], state["_problems"] = links.from_query(query)
        known.add(_fingerprint(query))


def write_link() -> None:
    """Make the address bar say what the settings are."""
    state = st.session_state
    written_before = state.get("_link")
    state["_link"] = wanted = links.to_query(current(), page())
    # After a quick undo the browser's link looks right already, while the undone one is still on its way there.
    if not st.query_params.to_dict() == written_before == wanted:
        state["_known"].add(_fingerprint(wanted))
        st.query_params.from_dict(wanted)


def begin(page_name: str) -> None:
    """Start a run of a page."""
    st.session_state["_page"] = page_name
    _read_link()
    _hold_files()
    write_link()
