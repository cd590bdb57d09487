"""A drawing that is too large for a link is kept in its owner's browser, and comes back after a refresh.

assets/keeper/main.js is the other half.
"""

import streamlit as st

from pages.ui.pipeline.admission import room_for
from pages.ui.pipeline.own_files import reading_cost
from pages.ui.server import session
from pages.ui.settings.attachments import AttachedDrawing, Attachment, restore_drawing
from pages.ui.settings.values import Settings
from pages.ui.widgets.browser import mount
from regkern_core.formats import Drawing

_PACKING = 12  # About how many times longer a drawing's JSON is than its packed form.


def _key(job: str, field: AttachedDrawing) -> str:
    return f"{job}-{field.key}".replace(".", "-")


def _fetch(field: AttachedDrawing, wanted: Attachment[Drawing]) -> None:
    """Ask the browser for the drawing. If it has it, the answer starts another run."""
    key = f"{_key('fetch', field)}-{wanted.fingerprint}"
    packed = mount("keeper", key, {"fingerprint": wanted.fingerprint}, on_found_change=lambda: None).get("found")
    if packed:
        with room_for(reading_cost(_PACKING * len(packed))):
            restored = restore_drawing(wanted, packed)
        session.update({field: restored})
        if session.current()[field] != wanted:
            st.rerun()  # Without this component, so that the browser stops sending the drawing with every click.


def _keep(field: AttachedDrawing, attached: Attachment[Drawing]) -> None:
    data = {"fingerprint": attached.fingerprint, "packed": attached.packed}
    mount("keeper", _key("keep", field), data, on_refused_change=lambda: None)


def large_drawings(s: Settings) -> dict[AttachedDrawing, Attachment[Drawing]]:
    """The drawings in the settings that a link can only name."""
    return {
        field: attached
        for field, attached in s.changed().items()
        if isinstance(field, AttachedDrawing) and not attached.in_link
    }


def keep_large_drawings() -> None:
    """Hand each large drawing in the settings to the browser, and ask it for any that the link only names."""
    for field, attached in large_drawings(session.current()).items():
        if attached.present:
            _keep(field, attached)
        else:
            _fetch(field, attached)


def was_refused(field: AttachedDrawing) -> bool:
    """Whether the browser would not keep this field's drawing, as when its storage is full or turned off."""
    attached = session.current()[field]
    refused = st.session_state.get(_key("keep", field), {}).get("refused")
    return attached is not None and refused == attached.fingerprint
