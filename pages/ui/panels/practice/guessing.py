"""The student's guess, drawn or typed. Guess the language and Beat the machine share it."""

from dataclasses import replace

import streamlit as st

from pages.ui.figures.wording import plain
from pages.ui.panels.practice import moves
from pages.ui.panels.target.questions import ask
from pages.ui.pipeline.practice import work
from pages.ui.pipeline.practice.guesses import Guess, read_guess, with_check, with_reading
from pages.ui.pipeline.practice.work import WAYS, Attempt
from pages.ui.server import session
from pages.ui.widgets import text
from pages.ui.widgets.editor import editor
from regkern_core import InputError
from regkern_core.dfa.alphabet import Alphabet
from regkern_core.formats import Drawing, Question, Reading

_NOTATION = (
    "Write | for “or”, * for “any number of”, Σ or a dot for any symbol, and ε for the empty string. "
    "The expression must match the whole string. Press Enter to have it read."
)


def _choose_way(attempt: Attempt) -> None:
    key = moves.widget_key("way")
    st.session_state[key] = attempt.way

    def adopt() -> None:
        moves.in_attempt(lambda old: replace(old, way=st.session_state[key] or old.way))

    st.segmented_control(
        "How to give your guess",
        list(WAYS),
        default=attempt.way,
        format_func=WAYS.__getitem__,
        required=True,
        key=key,
        on_change=adopt,
        label_visibility="collapsed",
    )


def _draw(attempt: Attempt, alphabet: Alphabet) -> None:
    def adopt(drawing: Drawing) -> None:
        s = session.current()
        session.update(work.with_attempt(s, replace(work.attempt(s), drawing=drawing)))

    editor(moves.widget_key("editor"), attempt.drawing, adopt, view=attempt.way, alphabet=alphabet)


def _type(attempt: Attempt, guess: Guess | InputError) -> None:
    key = moves.widget_key("expression")
    if st.session_state.get(key) != attempt.expression:
        st.session_state[key] = attempt.expression

    def adopt() -> None:
        # An answer about + was given for one expression, and says nothing of the next.
        moves.in_attempt(lambda old: replace(old, expression=st.session_state[key], plus=""))

    st.text_input(
        "Your guess, as a regular expression", attempt.expression, key=key, on_change=adopt, autocomplete="off"
    )
    st.caption(plain(_NOTATION))
    if isinstance(guess, Guess):
        text.say(" ".join([*guess.notes, "This is the smallest DFA for what you typed."]))
        text.diagram(guess.dfa, 220)


def _say_what_is_unclear(attempt: Attempt, obstacle: InputError) -> None:
    def choose(reading: Reading) -> None:
        moves.in_attempt(lambda old: with_reading(old, reading))

    if isinstance(obstacle, Question):
        ask(obstacle, "practice-reading", choose)
    elif attempt.way == "type" and attempt.expression.strip():
        text.refuse(obstacle)
    elif attempt.way != "type" and attempt.drawing.states:
        st.caption(plain(f"Not finished yet. {obstacle}"))


def board(attempt: Attempt, alphabet: Alphabet) -> Guess | None:
    """The editor or the box for an expression. It returns the guess, if that has a language."""
    guess = read_guess(attempt, alphabet)
    _choose_way(attempt)
    with st.container(key="practice-guess-board"):
        if attempt.way == "type":
            _type(attempt, guess)
        else:
            _draw(attempt, alphabet)
    if isinstance(guess, Guess):
        return guess
    _say_what_is_unclear(attempt, guess)
    return None


def check_button(label: str, alphabet: Alphabet) -> None:
    # Not by a callback, which might run before that of an edit which came with the same click.
    if st.button(label, type="primary", key="practice-check"):
        moves.in_attempt(lambda old: with_check(old, alphabet))
        st.rerun()
