"""One visitor's settings, kept equal to their link.

Our own keys in the session start with an underscore, because widgets keep their values there under the fields' keys.
"""

from contextlib import suppress
from typing import Protocol

import streamlit as st

from pages.ui.pipeline import links
from pages.ui.server import adapter
from pages.ui.server.browsers import this_browser
from pages.ui.server.lockers import lockers
from pages.ui.settings.values import Changes, Settings
from pages.ui.settings.view import Query
from regkern_core import InputError


class Lens(Protocol):
    """Other settings that a page shows in place of the visitor's own, as a lesson's scene does."""

    def seen_by(self, own: Settings) -> Settings: ...

    def changed_by(self, own: Settings, changes: Changes) -> Settings: ...


def own() -> Settings:
    """The visitor's own settings, which the link holds."""
    return st.session_state["_settings"]


def current() -> Settings:
    """The settings that the page shows. They are the visitor's own, unless it looks through a lens."""
    lens: Lens | None = st.session_state.get("_lens")
    return lockers.with_files(this_browser(), lens.seen_by(own())) if lens else own()


def look_through(lens: Lens | None) -> None:
    """From here until the next run of a page begins, `current` and `update` go through `lens`."""
    st.session_state["_lens"] = lens


def page() -> str:
    """The name of the page that the visitor is on."""
    return st.session_state["_page"]


def link() -> str:
    """The link to what the visitor sees, without the server's address."""
    return links.to_link(own(), page())


def problems() -> list[str]:
    """Why parts of the last link, or of the last change, could not be used."""
    return st.session_state["_problems"]


def update(changes: Changes) -> None:
    """Change some settings. Call it from a widget's callback, or follow it with a rerun."""
    lens: Lens | None = st.session_state.get("_lens")
    try:
        changed = lockers.with_files(this_browser(), lens.changed_by(own(), changes) if lens else own().but(changes))
        lockers.keep(this_browser(), changed)
    except InputError as error:
        st.session_state["_problems"] = [f"{error} Nothing has changed."]
    else:
        st.session_state["_settings"] = changed
        st.session_state["_problems"] = []


def _find_files() -> None:
    """Fetch the files that the link names from this browser's locker, and mark them as in use."""
    st.session_state["_settings"] = lockers.with_files(this_browser(), current())
    with suppress(InputError):  # The session still has them.
        lockers.keep(this_browser(), current())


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
    state["_link"] = wanted = links.to_query(own(), page())
    # After a quick undo the browser's link looks right already, while the undone one is still on its way there.
    if not st.query_params.to_dict() == written_before == wanted:
        state["_known"].add(_fingerprint(wanted))
        st.query_params.from_dict(wanted)


def begin(page_name: str) -> None:
    """Start a run of a page."""
    st.session_state["_page"] = page_name
    look_through(None)
    _read_link()
    _find_files()
    write_link()
    adapter.rerun_on_reconnecting()
