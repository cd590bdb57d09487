"""Be the teacher: the student answers L*."""

from functools import partial

import streamlit as st

from pages.ui.figures import practice_feedback as feedback
from pages.ui.figures.observation_table import table_html
from pages.ui.figures.practice import LONGEST_STRING, labelled_strings
from pages.ui.figures.wording import code, counted
from pages.ui.panels.practice import moves, options
from pages.ui.pipeline.practice import teaching as game
from pages.ui.pipeline.practice import work
from pages.ui.pipeline.practice.guesses import typed_word
from pages.ui.pipeline.practice.teaching import Position
from pages.ui.pipeline.practice.work import Statement, Teaching
from pages.ui.settings.values import Settings
from pages.ui.settings.views.practice import TO_TEACH
from pages.ui.widgets import exercise_links, text
from regkern_core import DFA
from regkern_core.dfa.alphabet import Alphabet, Word

_TABLE_ROWS = 11
_HYPOTHESIS_HEIGHT = 190


def _question(teaching: Teaching, word: Word) -> None:
    st.html(feedback.note("asking", f"Is {code(word, LONGEST_STRING)} in your language?"))
    with st.container(horizontal=True, gap="xsmall"):
        for label, is_in in ("Yes", True), ("No", False):
            answer = partial(game.answering, new=Statement(word, is_in))
            # Each question has buttons of its own, so that a click which arrives late cannot answer the next one.
            key = f"practice-{label.lower()}-{len(teaching.said)}"
            st.button(label, key=key, shortcut=label[0], width=110, on_click=moves.in_teaching, args=(answer,))


def _verdict(teaching: Teaching, hypothesis: DFA) -> None:
    def agree(old: Teaching) -> Teaching:
        return Teaching(old.said, agreed=hypothesis.minimize())

    st.html(feedback.note("asking", "Is the hypothesis your language?"))
    key = f"practice-agree-{len(teaching.said)}"
    st.button("Yes, that is my language", type="primary", key=key, on_click=moves.in_teaching, args=(agree,))


def _dispute(earlier: Statement, new: Statement) -> None:
    st.html(feedback.contradiction(earlier, new))
    with st.container(horizontal=True, gap="xsmall"):
        for label, keep_new in ("Take back the earlier one", True), ("Take back the new one", False):
            st.button(label, on_click=moves.in_teaching, args=(partial(game.settled, keep_new=keep_new),))


def _finished(teaching: Teaching, now: Position, found: DFA) -> None:
    effort = f"{counted(len(teaching.said), 'string')} and made {counted(now.n_hypotheses, 'hypothesis', 'hypotheses')}"
    size = f"No DFA for it has fewer than its {counted(found.n_states, 'state')}."
    st.html(feedback.note("right", f"<b>L* has learned your language.</b> It was told of {effort}. {size}"))
    exercise_links.set_button(found)


def _own_string(alphabet: Alphabet, label: str) -> None:
    """A counterexample, or a correction."""
    key = moves.widget_key("string")

    def tell(is_in: bool) -> None:
        def move(old: Teaching) -> Teaching:
            return game.telling(old, alphabet, typed_word(st.session_state[key], alphabet, game.TOLD_LENGTH), is_in)

        moves.in_teaching(move)
        if not moves.was_refused():
            st.session_state[key] = ""

    # Enter would press the first button, and so say something that the student did not choose.
    form = st.form("practice-tell", border=False, enter_to_submit=False)
    with form, st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
        st.text_input(label, key=key, placeholder="A string, or nothing for ε", autocomplete="off")
        st.form_submit_button("is in", on_click=tell, args=(True,))
        st.form_submit_button("is not in", on_click=tell, args=(False,))


def _dialogue(teaching: Teaching, now: Position, alphabet: Alphabet) -> None:
    earlier = teaching.disputed and game.earlier_statement(teaching, teaching.disputed.word)
    if earlier and teaching.disputed:
        _dispute(earlier, teaching.disputed)
    elif now.question is not None:
        _question(teaching, now.question)
        _own_string(alphabet, "Or correct an earlier answer")
    elif now.hypothesis and now.is_finished:
        _finished(teaching, now, now.hypothesis)
    elif now.hypothesis:
        _verdict(teaching, now.hypothesis)
        _own_string(alphabet, "If not, give a string that it gets wrong")


def be_the_teacher(s: Settings) -> None:
    alphabet = tuple(s[TO_TEACH])
    teaching = work.teaching(s)
    now = game.position(teaching, alphabet)
    left, right = st.columns(2, gap="medium")
    with left:
        with st.container(key="practice-dialogue"):
            _dialogue(teaching, now, alphabet)
        moves.show_refusal()
        with st.container():
            if now.hypothesis:
                aside = "" if now.question is None else "which you have shown to be wrong"
                text.heading(f"Hypothesis {now.n_hypotheses}", aside)
                text.diagram(now.hypothesis, _HYPOTHESIS_HEIGHT)
            else:
                text.say("When its table is full, L* will propose a DFA here: its hypothesis.")
        with st.container(horizontal=True, gap="xsmall"):
            cannot_undo = not teaching.said or teaching.disputed is not None
            st.button("Take back my last answer", disabled=cannot_undo, on_click=moves.in_teaching, args=(game.undone,))
            options.menu()
    with right:
        text.heading("L*’s table", about=now.purpose)
        st.html(table_html(now.table, asked=now.question, most_rows=_TABLE_ROWS))
        with st.expander("All that you have said", type="compact"):
            st.html(labelled_strings({statement.word: statement.is_in for statement in teaching.said}))
