"""The ways to hand over a file: upload it, paste it, or give a sample as two lists."""

import math

import streamlit as st

from pages.ui.figures.wording import plain
from pages.ui.panels.target.intake import Intake
from pages.ui.pipeline.own_files import Upload
from pages.ui.server import adapter, session
from regkern_core import limits
from regkern_core.errors import quoted

_LISTS = {"accepted": "Accepted strings", "rejected": "Rejected strings"}
_BOX_HEIGHT = 140


def _megabytes(limit: limits.Limit) -> int:
    return math.ceil(limit.most / 2**20)


def uploader(intake: Intake, label: str, explanation: str, limit: limits.Limit) -> None:
    """A place to drop a file of at most `limit` bytes."""
    key = f"upload-{intake.slot.key}-{intake.n_offered}"  # A new key empties it, so it takes the same file again.

    def uploaded() -> None:
        if file := st.session_state[key]:
            intake.offer(Upload(file.name, (file.getvalue(),)))
            adapter.release_upload(file)

    wanted = session.current()[intake.slot]
    with st.container():
        if wanted and not wanted.present:
            st.info(plain(f"The link was made with {quoted(wanted.name, 90)}. Open that file here."))
    st.file_uploader(label, key=key, help=explanation, on_change=uploaded, max_upload_size=_megabytes(limit))


def paste_box(intake: Intake, example: str) -> None:
    """A folded box for the text of a file."""
    key = f"paste-{intake.slot.key}"

    def pasted() -> None:
        intake.offer(Upload("pasted text", (st.session_state[key].encode(),)))

    with st.expander("Or paste it", type="compact", key=f"fold-{key}"), st.form(f"form-{key}", border=False):
        st.text_area("What the file would hold", key=key, placeholder=example, height=_BOX_HEIGHT)
        st.form_submit_button("Read it", help="Read this text as if it were a file.", on_click=pasted)


def two_lists(intake: Intake) -> None:
    """A folded form for a list of accepted strings and a list of rejected ones, each typed or in a file."""
    key = f"lists-{intake.slot.key}"

    def given() -> None:
        names = []
        contents = []
        for kind, label in _LISTS.items():
            file = st.session_state[f"{key}-{kind}-file"]
            typed = st.session_state[f"{key}-{kind}"]
            if file and typed.strip():
                return intake.refuse(f"“{label}” has both a file and typed strings. Remove one of them.")
            if file:
                names.append(file.name)
            contents.append(file.getvalue() if file else typed.encode())
        intake.offer(Upload(" and ".join(names) or "pasted lists", tuple(contents)))

    with st.expander("Or give two lists", type="compact", key=f"fold-{key}"), st.form(f"form-{key}", border=False):
        st.caption("One string to a line, with ε for the empty string. Type each list, or choose its file.")
        for column, (kind, label) in zip(st.columns(2), _LISTS.items(), strict=True):
            column.text_area(label, key=f"{key}-{kind}", height=_BOX_HEIGHT)
            column.file_uploader(
                f"A file of {kind} strings",
                key=f"{key}-{kind}-file",
                label_visibility="collapsed",
                max_upload_size=_megabytes(limits.FILE_BYTES),
            )
        st.form_submit_button("Read the lists", help="Make one sample of the two.", on_click=given)
