"""What the classifier's weight rests on, overall and for one string."""

import streamlit as st

from pages.ui.figures import wording
from pages.ui.figures.wording import counted, percent, signed
from pages.ui.pipeline import runs
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.families import target
from pages.ui.pipeline.samples import split
from pages.ui.settings.values import Settings
from pages.ui.settings.views.learn import STRING
from pages.ui.widgets import controls, text
from pages.ui.widgets.downloads import automaton_menu
from pages.ui.widgets.text import diagram
from regkern_core import DFA
from regkern_core.dfa.alphabet import Word, parse_word
from regkern_core.learners.subsequence import TopSubsequences
from regkern_core.learners.voters import Voter
from regkern_core.samples.words import accepted


def relation(dfa: DFA, known: DFA | None) -> str:
    """Whether a minimal `dfa` is the target, or its complement."""
    if known is None or known.n_states != dfa.n_states or set(known.alphabet) != set(dfa.alphabet):
        return ""
    same, opposite = (DFA(known.alphabet, known.transitions, known.accepting ^ flip) for flip in (False, True))
    return {same: "the target", opposite: "target, negated"}.get(dfa.over(known.alphabet).minimize(), "")


def _cards(s: Settings, voters: list[Voter]) -> None:
    test, wide = split(s).test, max(voter.dfa.n_states for voter in voters) > 6
    with st.grid(2 if wide else 4, min_column_width=200, border=True, key="voters"):
        for rank, voter in enumerate(voters, 1):
            with st.container(gap=None):
                alone = (accepted(voter.dfa, test.words) == test.labels).mean()
                text.heading(f"Weight {signed(voter.weight)}", relation(voter.dfa, target(s).dfa))
                diagram(voter.dfa, 320 if wide else 140)
                copies = f" · {voter.copies:,} copies" if voter.copies > 1 else ""
                st.caption(f"{percent(voter.share)} of the weight · alone scores {percent(alone)}{copies}")
                automaton_menu(voter.dfa, f"automaton-{rank}")


@cached(runs.run_inputs)
def _subsequences(s: Settings, within: Word | None) -> TopSubsequences:
    return runs.run(s).model.top_subsequences(8, within)


def subsequence_bars(s: Settings, within: Word | None = None) -> None:
    weights, certain = _subsequences(s, within)
    heaviest = max((abs(weight) for _, weight in weights), default=1)

    def bar(weight: float) -> wording.Html:
        return wording.Html(
            f'<div class="bar {"in" if weight > 0 else "out"}" style="width:{abs(weight) / heaviest:.0%}"></div>'
        )

    text.table(["Subsequence", "Weight", ""], ([wording.code(word), signed(w), bar(w)] for word, w in weights), "bars")
    text.say(
        "A string's score adds up the weights of the subsequences that it contains. "
        + ("No other is heavier than these." if certain else "These are the heaviest that a bounded search found.")
    )


def heaviest(s: Settings) -> None:
    model = runs.run(s).model
    if hasattr(model, "top_subsequences"):
        subsequence_bars(s)
    elif not hasattr(model, "automata_") or not (voters := runs.vote(s).top(4)):
        text.say("No automaton tells strings apart here: this classifier gives every string the same answer.")
    else:
        _cards(s, voters)
        share, languages = sum(voter.share for voter in voters), runs.vote(s).n_languages
        offset = runs.vote(s).offset + getattr(model, "intercept_", 0)
        reading = (
            "the classifier is a broad vote"
            if share < 0.25
            else "a few automata decide"
            if share > 0.6
            else "the rest still matter"
        )
        text.say(
            f"The {counted(len(model.coef_), 'automaton', 'automata')} recognise {counted(languages, 'language')}. "
            f"The {len(voters)} shown carry {percent(share)} of the total weight, so {reading}. "
            "A negative weight votes against the strings that its automaton accepts."
            + f" Every score also has a constant {signed(offset)}."
            * (abs(offset) > 1e-6)
        )


def path_card(dfa: DFA, word: Word, height: int = 180) -> None:
    path = dfa.path(word)
    diagram(dfa, height, path)
    route = " → ".join(map(str, path if len(path) <= 24 else [*path[:12], "…", *path[-10:]]))
    text.say(wording.Html(f"{wording.code(word)} takes the path {route} and is {wording.verdict(dfa.accepts(word))}."))


def try_a_string(s: Settings) -> None:
    left, right = st.columns(2, gap="medium")
    model, known = runs.run(s).model, target(s).dfa
    with left:
        controls.control(STRING, placeholder="ε")
        word = parse_word(s[STRING], model.alphabet_)
        score = float(model.decision_function([word])[0])
        known = known and known.over(model.alphabet_)
        truth = wording.verdict(known.accepts(word)) if known else "not known"
        text.table(
            ["String", "The target", "The classifier", "Score"],
            [[wording.code(word), truth, wording.verdict(score > 0), signed(score)]],
        )
    if known:
        with right:
            path_card(known, word, 150)
    if hasattr(model, "top_subsequences"):
        subsequence_bars(s, word)
    elif hasattr(model, "automata_") and (voters := runs.vote(s).top_for(word, 4)):
        _cards(s, voters)
        shown = sum(voter.weight for voter in voters)
        text.say(
            f"Only automata that accept the string vote on it. These voted most, and add {signed(shown)} to its score; "
            f"everything else adds {signed(round(score - shown, 9))}."
        )
