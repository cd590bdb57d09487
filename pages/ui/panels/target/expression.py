"""Type: a regular expression. It reaches the settings only once it has been read."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import streamlit as st

from pages.ui.figures import wording
from pages.ui.pipeline.families import target
from pages.ui.server import session
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import PLUS, REGEX
from pages.ui.settings.values import Settings
from pages.ui.widgets import text
from pages.ui.widgets.language import examples
from regkern_core import InputError
from regkern_core.formats import AmbiguousPlus, from_regex

_SYNTAX = [
    ("(0|1)*1", "Ends in 1. So does (0+1)*1: a + between alternatives is “or”, as in textbooks."),
    ("(0|1)+", "Not empty. A + with nothing after it is “one or more”, as in programs."),
    ("ε|a{2,4}", "The empty string, or two to four a’s."),
    (".*1..", "A 1 third from the end. A dot is any symbol."),
    ("[a-c]*d?", "Any symbols from a to c, and then perhaps a d."),
]


@dataclass
class _Draft:
    """What is in the box, which stands for as long as the settings' own expression is still `over`."""

    over: str
    typed: str
    refusal: InputError | None = None


def _changes(typed: str, plus: str) -> dict[Any, Any]:
    return {TARGET: "regex", REGEX: typed, PLUS: plus}


def _use(typed: str, plus: str = "auto") -> None:
    s = session.current()
    try:
        if plus == "auto" and "+" in typed:
            from_regex(typed)  # The cache behind `target` would not say which kind of refusal it is.
        target(s.but(_changes(typed, plus)))
    except InputError as error:
        st.session_state["_draft"] = _Draft(s[REGEX], typed, error)
    else:
        st.session_state["_draft"] = _Draft(typed, typed)
        session.update(_changes(typed, plus))


def _ask_about_plus(s: Settings, typed: str) -> None:
    st.info("Here + could mean two things, and they give different languages. Which did you mean?")
    meanings = {"union": "+ means “or”", "repeat": "+ means “one or more”"}
    for column, (plus, meaning) in zip(st.columns(2, border=True), meanings.items(), strict=True):
        with column:
            st.button(wording.plain(meaning), help="Read the expression this way.", on_click=_use, args=(typed, plus))
            with suppress(InputError):  # Choosing this reading says why it cannot be used.
                examples(target(s.but(_changes(typed, plus))).need(), 4)


def type_one(s: Settings) -> None:
    draft: _Draft | None = st.session_state.get("_draft")
    if draft is None or draft.over != s[REGEX]:
        st.session_state["_draft"] = draft = _Draft(s[REGEX], s[REGEX])
        st.session_state["expression"] = draft.typed
    with st.form("type", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(REGEX.label, draft.typed, key="expression", help=REGEX.help, autocomplete="off")
        st.form_submit_button(
            "Use it",
            help="Make this the target on every page.",
            type="primary",
            on_click=lambda: _use(st.session_state["expression"]),
        )
    if isinstance(draft.refusal, AmbiguousPlus):
        _ask_about_plus(s, draft.typed)
    elif draft.refusal:
        text.refuse(InputError(f"{draft.refusal} The target is unchanged."))
    elif s[TARGET] == "regex":
        with suppress(InputError):  # The summary says why.
            st.success(wording.plain(" ".join(["This is the target.", *target(s).notes])))
    text.table(["Example", "Meaning"], [(wording.code(example), meaning) for example, meaning in _SYNTAX])
