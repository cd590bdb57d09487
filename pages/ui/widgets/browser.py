"""Mounting the browser code in a folder of assets/, as plain JavaScript modules with no build step.

The folder's main.js exports the component's function, and may import any other file under assets/ by a relative path.
Its .css files style the component.
"""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from pages.ui import ASSETS

# Streamlit takes a component's code as one text, which has no address to import neighbours from. So we give it this.
# The address is relative to the one that the page was loaded from, as are those of Streamlit's own scripts,
# so it is right under a sub-path and behind a proxy.
_LOADER = """
const [pageLoad] = performance.getEntriesByType("navigation");
const main = await import(new URL("component/{served_as}/{folder}/main.js", pageLoad.name));
export default (component) => main.default({{ ...component, data: JSON.parse(component.data) }});
"""


@cache
def _version() -> str:
    """A fingerprint of all the scripts. It is part of their address, so a browser never keeps an old one."""
    scripts = b"".join(path.read_bytes() for path in sorted(ASSETS.rglob("*.js")))
    return hashlib.sha256(scripts).hexdigest()[:12]


@cache
def _style(folder: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted((ASSETS / folder).glob("*.css")))


def plotly_address() -> str:
    """Where the browser finds Plotly's script, which comes with the Python package."""
    served = declare_component(f"plotly-{plotly.__version__}", path=Path(plotly.__file__).with_name("package_data"))
    return f"component/{served.name}/plotly.min.js"


def mount(folder: str, key: str, data: Any, isolate_styles: bool = True, **options: Any) -> Any:
    """Show the component in assets/`folder`, and return its state.

    Without `isolate_styles`, it shares the page's style, and its own .css files apply to the whole page.
    The options are those of any Streamlit component, such as `on_edit_change` for a state called "edit".
    """
    served = declare_component(f"assets-{_version()}", path=ASSETS)  # Only to have Streamlit serve the files.
    loader = _LOADER.format(served_as=served.name, folder=folder)
    component = st.components.v2.component(
        f"regkern_{folder}", js=loader, css=_style(folder) or None, isolate_styles=isolate_styles
    )
    # Given the data itself, Streamlit would search it for tables, and then write it as JSON twice.
    return component(key=key, data=json.dumps(data, separators=(",", ":")), **options)
