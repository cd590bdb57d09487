import math
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from streamlit.testing.v1 import AppTest
from streamlit.testing.v1.element_tree import Block
from streamlit.util import calc_hash

from tests.ui.reading import markup


@pytest.fixture
def render(monkeypatch):
    """`render("recover", "seed=1")` runs a page without a browser, and fails on any exception."""
    # With no browser to ask for the rest, Learn must send its timeline in one piece.
    monkeypatch.setattr("pages.ui.panels.learn.player._FIRST_PIECE", math.inf)

    def run(page, query="", **state):
        app = AppTest.from_file(Path(__file__).with_name("entry_script.py"), default_timeout=240)
        app._page_hash = calc_hash(page)  # `switch_page` cannot name a page that lies outside the script's folder.
        app.query_params.update(dict(parse_qsl(query, keep_blank_values=True)) if isinstance(query, str) else query)
        for key, value in state.items():
            app.session_state[key] = value
        app.run()
        assert not app.exception, (page, query, app.exception[0].message, app.exception[0].stack_trace)
        assert app.session_state["_page"] == page, f"{page} did not run"
        return app

    return run


@pytest.fixture
def shown():
    """`shown(app)` is all that a page says outside its sidebar, as one text."""

    def text_of(app):
        elements = [str(element.proto) for element in app.main if not isinstance(element, Block)]
        return "\n".join([*elements, markup(app)])

    return text_of
