"""A place on the page that is filled later, perhaps several times."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


class Slot:
    """Unlike `st.empty`, it leaves what the last run put there standing until there is something new.

    So nothing blinks, and the browser does not build again what has not changed.
    """

    def __init__(self) -> None:
        self._outer = st.container()
        self._inner: DeltaGenerator | None = None

    def provisional(self) -> DeltaGenerator:
        """Where to put something that will be replaced in this run."""
        self._inner = self._inner or self._outer.empty()
        return self._inner.container()

    def final(self) -> DeltaGenerator:
        return self._outer if self._inner is None else self._inner.container()
