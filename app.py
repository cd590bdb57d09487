"""RegKern's navigation."""

import streamlit as st

from pages.ui import ASSETS, page_file
from pages.ui.pipeline.links import FIRST_PAGE
from pages.ui.server import startup
from pages.ui.widgets import frame

# Each section of the navigation, with its pages and their icons.
SECTIONS = {
    "": {"learn": "school", "target": "edit", "recover": "account_tree", "lesson": "menu_book", "practice": "quiz"},
    "Theory": {"kernel": "join_inner", "subsequences": "linear_scale"},
    "Lab": {"compare": "leaderboard", "experiments": "science"},
}


def main() -> None:
    st.set_page_config("RegKern", str(ASSETS / "icon.svg"), layout="wide")
    sections = {
        section: [
            st.Page(page_file(name), title=name.title(), icon=f":material/{icon}:", default=name == FIRST_PAGE)
            for name, icon in pages.items()
        ]
        for section, pages in SECTIONS.items()
    }
    page = st.navigation(sections, position="top")
    with frame.page(page.title.lower()):
        page.run()


app = st.App(main, lifespan=startup.lifespan, middleware=startup.MIDDLEWARE)
