"""The target: its diagram, some strings, and what kind of language it is."""

import streamlit as st

from pages.ui.figures import wording
from pages.ui.pipeline.cache import remember
from pages.ui.pipeline.families import target
from pages.ui.pipeline.samples import split
from pages.ui.settings.values import Settings
from pages.ui.widgets import text
from pages.ui.widgets.text import diagram
from regkern_core import DFA, piecewise_obstacle
from regkern_core.dfa.alphabet import Word, short_word, show_symbol
from regkern_core.dfa.language import shortest_words
from regkern_core.dfa.piecewise import Cycle


def strings_in_and_out(inside: list[Word], outside: list[Word]) -> None:
    lines = []
    for accepted, words in (True, inside), (False, outside):
        listed = " ".join(wording.code(word, 24) for word in words) or "none"
        lines.append(f"<div>{wording.verdict(accepted, ('out', 'in'))} {listed}</div>")
    st.html(f'<div class="examples">{"".join(lines)}</div>')


def examples(dfa: DFA, count: int = 6) -> None:
    """The shortest strings that `dfa` accepts and rejects."""
    found = remember((examples, dfa, count), lambda: [shortest_words(dfa, wanted, count) for wanted in (True, False)])
    strings_in_and_out(*found)


def target_card(s: Settings, height: int = 200) -> None:
    dfa, title, notes = target(s).dfa, target(s).title, target(s).notes
    text.heading(title, wording.counted(dfa.n_states, "state") if dfa else "no known target")
    if dfa:
        diagram(dfa, height if dfa.n_states < 8 else max(height, 310))
        examples(dfa)
        for note in notes:
            st.caption(wording.plain(note))
    else:
        train = split(s).train
        strings_in_and_out(*(sorted(train.words[train.labels == label][:200], key=len)[:5] for label in (True, False)))


def piecewise_card(dfa: DFA, height: int = 200) -> None:
    """Whether a minimal `dfa` is piecewise testable, with the cycle or fork that shows why not."""
    obstacle = remember((piecewise_obstacle, dfa), lambda: piecewise_obstacle(dfa))
    if obstacle is None:
        diagram(dfa, height)
        text.say("Piecewise testable: the minimal DFA has no cycle but self-loops, and no fork that never rejoins.")
    elif isinstance(obstacle, Cycle):
        states = [*obstacle.states, obstacle.states[0]]
        diagram(dfa, height, states)
        route = " → ".join(map(str, states if len(states) < 10 else [*states[:7], "…", states[0]]))
        text.say(f"Not piecewise testable: reading {short_word(obstacle.word)} goes round the cycle {route}.")
    else:
        state, symbols, ends = obstacle
        arrows = [(state, int(dfa.transitions[state, dfa.alphabet.index(symbol)])) for symbol in symbols]
        diagram(dfa, height, [state, *ends], arrows)
        a, b = map(show_symbol, symbols)
        text.say(
            f"Not piecewise testable: state {state} is a fork. After {a}, more of {a} and {b} end in state {ends[0]}; "
            f"after {b} they end in state {ends[1]}, and the two never rejoin."
        )
