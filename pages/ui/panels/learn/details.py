"""What lies below the timeline: the method in brief, learning curves, every score, and the strings."""

import numpy as np
import pandas as pd
import streamlit as st

from pages.ui.figures.figure import Row
from pages.ui.figures.geometry import scores_chart
from pages.ui.figures.learn.learning_curves import against_size, against_strings, has_sizes
from pages.ui.figures.learn.remarks import remarks
from pages.ui.figures.wording import Html, balance, headline, paragraph, percent
from pages.ui.panels.learn.take_away import take_away
from pages.ui.pipeline import runs
from pages.ui.pipeline.learner import Learner
from pages.ui.pipeline.learners import chosen_learner
from pages.ui.settings.values import Settings
from pages.ui.settings.views.learn import DETAIL
from pages.ui.widgets import blocks, plots, text
from regkern_core.dfa.alphabet import short_word
from regkern_core.samples.sample import Sample, Split

_MOST_ROWS = 2000
_MARGIN_FORMULA = Html(
    "<p>margin = max<sub>‖w‖ ≤ 1</sub> min<sub>i</sub> y<sub>i</sub> ⟨w, φ(x<sub>i</sub>)⟩</p>"
    '<p class="about">Here φ(x) lists the answers about x, w the weights, and y is +1 or −1 by the label. '
    "This is equation (9) of Kontorovich and Nadler.</p>"
)


def offered(s: Settings) -> list[str]:
    return [detail for detail in DETAIL.options if detail != "n" or has_sizes(s)]


def _how_to_read(learner: Learner) -> list[Html]:
    sentences = [
        "In a portrait, each row holds the strings of one length in alphabetical order, so a string lies under "
        "its prefix. Rows marked ~ hold only some strings, taken from the sample."
    ]
    if learner.votes_of == "automata":
        sentences.append(
            "The worked vote counts automata with one language, or with opposite ones, as one. An automaton's "
            "match is how often it alone is right about a test string, with both classes counting equally."
        )
    if learner.has_margin:
        sentences.append(
            "The margin is the room that the weights leave between the two classes of training strings. "
            "If no weights put every one on its own side, the sample is not separable, and there is no margin."
        )
    formula = [_MARGIN_FORMULA] if learner.has_margin else []
    return [headline("How to read it"), *map(paragraph, sentences), *formula]


def _in_brief(s: Settings) -> None:
    learner = chosen_learner(s)
    about = [headline(learner.name, learner.source), *map(paragraph, [learner.about, *remarks(s)])]
    blocks.show([Row([about, _how_to_read(learner)])], "in-brief")


def _listing(title: str, sample: Sample, scores: np.ndarray | None) -> None:
    text.heading(title, balance(sample))
    part = sample[:_MOST_ROWS]
    rows = {"String": [short_word(word, 80) for word in part.words], "Label": np.where(part.labels, "● in", "✕ out")}
    if scores is not None:
        rows |= {"Score": scores[:_MOST_ROWS].round(3), "Wrong": (scores[:_MOST_ROWS] > 0) != part.labels}
    st.dataframe(pd.DataFrame(rows), height=260, hide_index=True)
    if len(sample) > _MOST_ROWS:
        st.caption(f"These are the first {_MOST_ROWS:,}.")


def strings(data: Split, run: runs.Run | None = None) -> None:
    """The training and test strings, with their scores if there is a `run`."""
    left, right = st.columns(2, gap="medium")
    with left:
        _listing("Training", data.train, run.result.train_scores if run else None)
    with right:
        _listing("Test", data.test, run.result.test_scores if run else None)
    text.say(
        f"{data.n_distinct:,} of the training strings are distinct, and {percent(1 - data.unseen.mean())} of the "
        "test strings repeat one of them."
    )


def show(detail: str, s: Settings, pinned: Settings | None) -> None:
    if detail == "m":
        plots.show(against_strings(s, pinned), "more-strings")
    elif detail == "n":
        plots.show(against_size(s, pinned), "larger-automata")
    elif detail == "scores":
        plots.show(scores_chart(s, pinned), "scores")
    elif detail == "strings":
        strings(runs.data(s), runs.run(s))
    elif detail == "save":
        take_away(s)
    else:
        _in_brief(s)
