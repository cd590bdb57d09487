"""Putting words, tables and diagrams on the page."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

import streamlit as st

from pages.ui.figures import diagrams, wording
from pages.ui.figures.layout import Ends
from regkern_core import DFA, InputError


def refuse(error: InputError) -> None:
    st.error(wording.plain(str(error)), icon=":material/error:")


@contextmanager
def explained() -> Iterator[None]:
    """Show a refusal in place, and carry on with the rest of the page."""
    try:
        yield
    except InputError as error:
        refuse(error)


def say(sentence: str) -> None:
    """The sentence under a figure."""
    st.html(wording.paragraph(sentence))


def heading(title: str, aside: str = "", about: str = "") -> None:
    st.html(wording.headline(title, aside, about))


def table(header: Sequence[object], rows: Iterable[Sequence[object]], style: str = "") -> None:
    st.html(wording.sheet(header, rows, style))


def diagram(
    dfa: DFA, height: int = 200, path: Sequence[int] = (), lit: Collection[Ends] = (), names: Sequence[str] = ()
) -> None:
    """Draw `dfa` in a box of at most this `height`. See `figures.diagrams.svg` for the rest."""
    # Not `st.html`, which removes SVG.
    st.markdown(diagrams.diagram(dfa, height, path, lit, names), unsafe_allow_html=True)
