"""Lesson: a guided walk through all of it."""

import streamlit as st

from pages.ui import page_file
from pages.ui.figures import wording
from pages.ui.panels.lesson import scenes
from pages.ui.pipeline import runs
from pages.ui.pipeline.links import PIN
from pages.ui.server import session
from pages.ui.settings.views.lesson import SCENE, SCENES
from pages.ui.settings.views.recover import STEP, TEACHER
from pages.ui.widgets import controls, language, sidebar, text

s = session.current()
sidebar.show(sidebar.Group("lesson", [SCENE]))
scene, keys = SCENES[s[SCENE]], list(SCENES)
place, own, guess = keys.index(scene.key), scene.settings(s), s[scene.guess]

with st.container(horizontal=True, vertical_alignment="center"):
    text.heading(scene.title, f"{place + 1} of {len(keys)}")
    for label, to, shortcut in ("Previous scene", place - 1, "PageUp"), ("Next scene", place + 1, "PageDown"):
        there = keys[to % len(keys)]
        controls.button(label, {SCENE: there}, SCENES[there].title, disabled=not 0 <= to < len(keys), shortcut=shortcut)

left, right = st.columns([2, 3.4], gap="large")
with left, st.container(key="scene"):
    st.markdown(scene.text)
    st.markdown(f"**{wording.plain(scene.guess.label)}**")
    if not guess:
        for value, choice in list(scene.guess.options.items())[1:]:
            controls.button(choice, {scene.guess: value}, "Choose this answer, and see the result.", width="stretch")
    else:
        lead = "Right." if guess == scene.right else f"You said “{scene.guess.show(guess)}”."
        (st.success if guess == scene.right else st.info)(f"**{lead}** {wording.plain(scene.answer)}")
        with st.container(horizontal=True):
            if st.button("Open in the app", help="Leave the lesson, with this scene's settings.", type="primary"):
                session.update({field: own[field] for field in [*runs.run_inputs(own), TEACHER, PIN, *scene.setting]})
                st.switch_page(page_file(scene.page))
            controls.button("Ask again", {scene.guess: ""}, "Hide the result.", type="tertiary")

with right, st.container(key=f"figure-{scene.key}-{bool(guess)}"):
    if guess:
        controls.rows(copy for field, copy in scene.controls.items() if field is not STEP)
        scenes.FIGURES[scene.key](own)
    else:
        language.target_card(own, 280)
