"""Pinning a run, to see what one change does."""

import streamlit as st

from pages.ui.figures.wording import percent, plain
from pages.ui.pipeline import catalogue, runs
from pages.ui.pipeline.links import PIN
from pages.ui.settings.values import Settings
from pages.ui.widgets import controls
from regkern_core import InputError


def pin_button(s: Settings) -> None:
    if s[PIN] is None:
        about = "Keep this run on the charts while you change a setting."
        controls.button("Pin this run", {PIN: s}, about, icon=":material/keep:")
    else:
        controls.button("Unpin", {PIN: None}, "Stop showing the pinned run.", icon=":material/keep_off:")


def _differences(pinned: Settings, s: Settings) -> str:
    in_both = [field for field in runs.run_inputs(s) if field in runs.run_inputs(pinned)]
    return "; ".join(
        f"{field.label}: {catalogue.in_words(pinned, field)} → {catalogue.in_words(s, field)}"
        for field in in_both
        if pinned[field] != s[field]
    )


def pinned_run(s: Settings) -> Settings | None:
    """Say how this run differs from the pinned one, and return that one if there is anything to compare."""
    if (pinned := s[PIN]) is None:
        return None
    now = runs.run(s).result.test.value
    try:
        before = runs.run(pinned).result.test.value
    except InputError as error:
        st.warning(plain(f"The pinned run cannot be shown. {error}"))
        return None
    if not (differences := _differences(pinned, s)):
        st.info("Pinned. Now change a setting, and both runs are shown.", icon=":material/keep:")
        return None
    gain = f"{100 * (now - before):+.1f}".replace("-", "−")
    moved = f"Test accuracy: {percent(before)} → {percent(now)} ({gain} points)."
    st.info(plain(f"From the pinned run, {differences}. {moved}"), icon=":material/keep:")
    return pinned
