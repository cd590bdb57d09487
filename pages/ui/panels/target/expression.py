"""Type: a regular expression. It reaches the settings only once it has been read, and any question answered."""

from dataclasses import dataclass

import streamlit as st

from pages.ui.figures import language, wording
from pages.ui.panels.target.questions import ask
from pages.ui.pipeline.own_languages import changes_for, read_expression
from pages.ui.server import session
from pages.ui.settings.language import TARGET
from pages.ui.settings.own_language import ALPHABET, PLUS, REGEX
from pages.ui.settings.values import Changes, Settings
from pages.ui.widgets import text
from regkern_core import InputError
from regkern_core.formats import Question, Reading, RegexReading, UnclearAlphabet

_SYNTAX = [
    ("(0|1)*1", "Ends in 1. So does (0+1)*1: a + between alternatives is “or”, as in textbooks."),
    ("(0|1)+", "Not empty. A + with nothing after it is “one or more”, as in programs."),
    ("ε|a{2,4}", "The empty string, or two to four a’s."),
    (".*1..", "A 1 third from the end. A dot is any symbol of the alphabet, and so is Σ."),
    ("[a-c]*d?", "Any symbols from a to c, and then perhaps a d."),
]
_BOXES = {REGEX: "typed-expression", ALPHABET: "typed-alphabet"}  # Their keys.
_EXAMPLES_OF_A_READING = 4


@dataclass
class _Draft:
    """What was last typed or answered here. It lapses when the expression is changed from anywhere else."""

    values: Changes
    settings_then: Changes


def _in_settings(s: Settings) -> Changes:
    return {field: s[field] for field in (REGEX, ALPHABET, PLUS)}


def _read(values: Changes) -> RegexReading | InputError:
    """The language, or the question or refusal that stands in its way."""
    try:
        return read_expression(Settings().but(values))
    except InputError as refusal:
        return refusal


def _start_draft(values: Changes) -> None:
    st.session_state["_draft"] = _Draft(values, _in_settings(session.current()))
    for field, key in _BOXES.items():
        st.session_state[key] = values[field]


def _use(values: Changes) -> None:
    if not isinstance(_read(values), InputError):
        session.update({TARGET: "regex", **values})
    _start_draft(values)


def _submit() -> None:
    typed = {field: st.session_state[key] for field, key in _BOXES.items()}
    before = st.session_state["_draft"].values
    # An answer about + was given for one expression, and says nothing of the next.
    plus = before[PLUS] if typed[REGEX] == before[REGEX] else PLUS.default
    _use({**typed, PLUS: plus})


def _boxes(values: Changes) -> None:
    with st.form("type", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(REGEX.label, values[REGEX], key=_BOXES[REGEX], help=REGEX.help, autocomplete="off")
        st.text_input(
            ALPHABET.label,
            values[ALPHABET],
            key=_BOXES[ALPHABET],
            help=ALPHABET.help,
            placeholder="as in the expression",
            autocomplete="off",
            width=170,
        )
        st.form_submit_button("Use it", help="Make this the target on every page.", type="primary", on_click=_submit)


def _ask_about(values: Changes, question: Question) -> None:
    def answered(reading: Reading) -> Changes:
        return {**values, **changes_for(reading)}

    def illustrate(reading: Reading) -> None:
        result = _read(answered(reading))
        if isinstance(result, Question):
            st.caption("One more question follows.")
        elif isinstance(result, InputError):
            st.caption(wording.plain(str(result)))
        else:
            st.html(language.examples(result.dfa, _EXAMPLES_OF_A_READING))

    ask(question, "expression-reading", lambda reading: _use(answered(reading)), illustrate)
    if isinstance(question, UnclearAlphabet):
        st.caption(f"For any other symbols, list them in the box marked {ALPHABET.label}.")


def type_one(s: Settings) -> None:
    """The boxes, how their text was read, and a reminder of the notation."""
    draft: _Draft | None = st.session_state.get("_draft")
    if draft is None or draft.settings_then != _in_settings(s):
        _start_draft(_in_settings(s))
    values = st.session_state["_draft"].values
    _boxes(values)

    result = _read(values)
    if isinstance(result, Question):
        _ask_about(values, result)
    elif isinstance(result, InputError):
        is_in_use = s[TARGET] == "regex" and values == _in_settings(s)
        text.refuse(result if is_in_use else InputError(f"{result} The target is unchanged."))
    elif s[TARGET] == "regex":
        st.success(wording.plain(" ".join(["This is the target.", *result.notes])))
    text.table(["Example", "Meaning"], [(wording.code(example), meaning) for example, meaning in _SYNTAX])
