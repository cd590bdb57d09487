"""The two games in which the student finds a hidden language."""

from dataclasses import replace

import streamlit as st

from pages.ui.figures import practice_feedback as feedback
from pages.ui.figures.wording import Html
from pages.ui.panels.practice import guessing, moves, options
from pages.ui.pipeline.practice import judging, work
from pages.ui.pipeline.practice.exercises import Exercise, exercise
from pages.ui.pipeline.practice.guesses import Guess, typed_word
from pages.ui.pipeline.practice.strings import strings_for
from pages.ui.pipeline.practice.work import Attempt
from pages.ui.settings.values import Settings
from pages.ui.widgets import blocks, text
from regkern_core import DFA

_COLUMNS = [5, 4]


def _question_box(attempt: Attempt, target: DFA) -> None:
    key = moves.widget_key("string")

    def with_question(old: Attempt) -> Attempt:
        word = typed_word(st.session_state[key], target.alphabet, work.ASKED_LENGTH)
        st.session_state[f"_{key}"] = word
        return old if word in judging.known_strings(old, target) else replace(old, asked=(*old.asked, word))

    def ask() -> None:
        moves.in_attempt(with_question)
        if not moves.was_refused():
            st.session_state[key] = ""

    with st.form("practice-ask", border=False), st.container(horizontal=True, gap="xsmall"):
        placeholder = "A string, or nothing for the empty string ε"
        st.text_input("A string", key=key, placeholder=placeholder, autocomplete="off", label_visibility="collapsed")
        st.form_submit_button("Is it in?", on_click=ask)
    last = st.session_state.get(f"_{key}")
    known = judging.known_strings(attempt, target)
    with st.container():
        if last in known:
            text.say(Html(f"{feedback.membership(last, known[last])}."))


def _buttons(task: Exercise, attempt: Attempt, is_solved: bool, check: str) -> None:
    """`check` is the label of the button that has the guess judged."""
    with st.container(horizontal=True, gap="xsmall"):
        if not is_solved:
            guessing.check_button(check, task.dfa.alphabet)
        options.menu(None if is_solved or task.was_set else lambda: options.offer_help(task, attempt))
    moves.show_refusal()


def _smallest_dfa(task: Exercise, guess: Guess | None) -> None:
    with st.expander("The smallest DFA", type="compact"):
        blocks.show(feedback.answer(task, guess), "smallest")


def guess_the_language(s: Settings) -> None:
    task = exercise(s)
    attempt = work.attempt(s)
    is_solved = judging.is_solved(attempt, task.dfa)
    left, right = st.columns(_COLUMNS, gap="medium")
    with left:
        guess = guessing.board(attempt, task.dfa.alphabet)
    with right:
        if not is_solved:
            _question_box(attempt, task.dfa)
        with st.container():
            blocks.show(feedback.scored_strings(judging.known_strings(attempt, task.dfa), guess), "known")
        _buttons(task, attempt, is_solved, "Check my guess")
        if is_solved:
            blocks.show(feedback.solved(task, attempt, guess), "solved")
            _smallest_dfa(task, guess)
        elif attempt.checked:
            word = judging.counterexamples(attempt, task.dfa)[-1]
            blocks.show(feedback.counterexample(word, task.dfa, guess, attempt.checked[-1]), "counterexample")


def beat_the_machine(s: Settings) -> None:
    task = exercise(s)
    attempt = work.attempt(s)
    is_solved = judging.is_solved(attempt, task.dfa)
    left, right = st.columns(_COLUMNS, gap="medium")
    with left:
        guess = guessing.board(attempt, task.dfa.alphabet)
    with right:
        with st.container():
            blocks.show(feedback.scored_strings(strings_for(task.dfa).shown, guess), "shown")
        label = "Hand in again" if attempt.checked else "Hand in"
        _buttons(task, attempt, is_solved, label)
        if attempt.checked:
            blocks.show(feedback.handed_in(task, attempt, guess), "result")
        if is_solved:
            _smallest_dfa(task, guess)
