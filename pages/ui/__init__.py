"""What the pages are built from. Imports point only down this list.

- `panels`: the parts of each page.
- `widgets`: controls, text and the bridges to browser code.
- `server`: one visitor's session, and sharing the server among many.
- `figures`: results as charts, diagrams, tables and sentences.
- `pipeline`: the learners and families, and the cached steps from settings to results.
- `settings`: the fields, and the link.

Only the first three import Streamlit, so a script can turn a link into its numbers and pictures.
"""

from pathlib import Path

ASSETS = Path(__file__).parents[2] / "assets"


def page_file(name: str) -> Path:
    return Path(__file__).parents[1] / f"{name}.py"
