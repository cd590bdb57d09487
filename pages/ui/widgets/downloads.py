"""Taking results away. A file is written only when its button is pressed, and holds the link that made it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from pages.ui.figures.wording import plain
from pages.ui.server import session
from regkern_core import DFA, formats
from regkern_core.samples.sample import Sample


def button(label: str, write: Callable[[], str | bytes], file_name: str, refusal: str = "", **options: Any) -> None:
    """A button that saves what `write` gives. With a `refusal` it is disabled, and its help says why."""
    defaults: dict[str, Any] = {
        "key": file_name,
        "help": plain(refusal) or f"Save {file_name}.",
        "icon": ":material/download:",
    }
    st.download_button(label, write, file_name, on_click="ignore", disabled=bool(refusal), **defaults | options)


def table_button(label: str, table: pd.DataFrame, name: str, **options: Any) -> None:
    """A button that saves a table as CSV, with the link that made it in a last column."""
    link = session.link()

    def write() -> str:
        return formats.table_csv(table, source=link)

    button(label, write, f"regkern-{name}.csv", mime="text/csv", **options)


def automaton_buttons(automaton: DFA | formats.Drawing, name: str) -> None:
    """One button for each format. `name` goes into the files' names, and must be unique on the page."""
    with st.container(horizontal=True, gap="xsmall"):
        for kind, write in formats.writers(formats.AUTOMATON_FORMATS + formats.PICTURE_FORMATS):
            text = partial(write, automaton, source=session.link())
            button(kind.name, text, f"regkern-{name}{kind.suffix}", kind.refusal(automaton))


def automaton_menu(automaton: DFA | formats.Drawing, name: str) -> None:
    """The same buttons, folded into one."""
    menu = st.popover(
        "Save",
        icon=":material/download:",
        type="tertiary",
        key=f"save-{name}",
        on_change="rerun",
        help="Save this automaton.",
    )
    if menu.open:
        with menu:
            automaton_buttons(automaton, name)


def sample_buttons(sample: Sample, name: str) -> None:
    """One button for each format of labelled strings."""
    with st.container(horizontal=True, gap="xsmall"):
        for kind, write in formats.writers(formats.SAMPLE_FORMATS):
            text = partial(write, sample.words, sample.labels.tolist(), source=session.link())
            button(kind.name, text, f"regkern-{name}{kind.suffix}")
