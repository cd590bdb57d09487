"""The subsequence kernel: on two strings, against random automata, and over many languages."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from pages.ui.figures import wording
from pages.ui.figures.charts import MAIN, PINNED, SECOND, Chart, axis
from pages.ui.figures.experiments import findings_table
from pages.ui.figures.wording import counted, large
from pages.ui.panels.compare.sweep import along
from pages.ui.panels.kernel.counting import typed_pair
from pages.ui.panels.learn import weights
from pages.ui.pipeline.cache import remember
from pages.ui.pipeline.families import target
from pages.ui.pipeline.sweeps import axes
from pages.ui.server import session
from pages.ui.settings.attachments import attach_drawing
from pages.ui.settings.language import FORMULA, LETTERS, MODULUS, REMAINDER, SEED, TARGET
from pages.ui.settings.learner import LEARNER
from pages.ui.settings.own_language import DRAWING
from pages.ui.settings.sample import BALANCED, LENGTHS
from pages.ui.settings.values import Settings
from pages.ui.settings.views.subsequences import CHOSEN, HARD_STATES, TRAIT, U, V
from pages.ui.widgets import controls, downloads, language, plots, text, trials
from pages.ui.widgets.text import diagram
from regkern_core import subsequence_gram, subsequence_kernel
from regkern_core.experiments import Hardness
from regkern_core.formats import Drawing, layout
from regkern_core.kernels.subsequence import common_subsequences

_LISTED = 80
_DRAWN = {BALANCED: True, LENGTHS: "poisson"}
CONTAINS_ABC = {TARGET: "subsequences", FORMULA: "abc", LETTERS: "", **_DRAWN}
EVEN_ONES = {TARGET: "ones", MODULUS: 2, REMAINDER: 0, **_DRAWN}


def _marked(word: str, part: str) -> wording.Html:
    """`word`, with the first occurrence of the subsequence `part` marked."""
    pieces, matched = [], 0
    for symbol in word:
        hit = part[matched : matched + 1] == symbol
        pieces.append(f"<mark>{wording.cell(symbol)}</mark>" if hit else wording.cell(symbol))
        matched += hit
    return wording.Html(f'<code class="word spelled">{"".join(pieces) or "ε"}</code>')


def two_strings(s: Settings) -> None:
    text.heading("Two strings are similar when they share many subsequences")
    with st.container(horizontal=True):
        controls.control(U, width=300)
        controls.control(V, width=300)
    x, y, _ = typed_pair(s[U], s[V])
    count, shared = subsequence_kernel(x, y), common_subsequences(x, y, _LISTED)
    with st.grid(4, min_column_width=120):
        st.metric("K(x, y)", large(count), help="The number of distinct subsequences that both have, ε included.")
        st.metric("K(x, x)", large(subsequence_kernel(x, x)), help="All of x's distinct subsequences.")
        st.metric("K(y, y)", large(subsequence_kernel(y, y)), help="All of y's distinct subsequences.")
        st.metric("Normalised", f"{subsequence_gram([x], [y])[0, 0]:.3g}", help="K(x, y) / √(K(x, x)·K(y, y))")
    lengths = sorted({len(word) for word in shared})
    rows = ([n, wording.Html(" ".join(wording.code(word) for word in shared if len(word) == n))] for n in lengths)
    text.table(["Length", "Common subsequences"], rows, "listing")
    last = "".join(shared[-1])
    text.say(
        wording.Html(
            f"A subsequence may skip symbols: {wording.code(last)} is in {_marked(x, last)} and in {_marked(y, last)}."
        )
    )
    text.say(
        f"They share {large(count)}, each counted once however often it occurs."
        + f" The first {_LISTED} are listed." * (count > _LISTED)
    )


def two_kernels(s: Settings) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.button("Try “contains a…b…c”", CONTAINS_ABC, "A shuffle ideal, with balanced classes.")
        controls.button("Try “even number of 1s”", EVEN_ONES, "No set of subsequences decides this one.")
    left, right = st.columns([2, 3], gap="medium")
    with left:
        text.heading(target(s).title)
        if dfa := target(s).dfa:
            language.piecewise_card(dfa, 130)
        with text.explained():
            weights.subsequence_bars(s.but({LEARNER: "subsequence"}))
    with right:
        text.heading("Both kernels on the same samples")
        across = "length" if "length" in axes(s) else "m"
        along(s, across, ["subsequence", "svm", "majority"], plots.Live("kernels", 380))


def _scatter(table: pd.DataFrame, trait: str, column: str, chosen: int) -> Chart:
    """Languages with the same value of the trait are spread sideways a little."""
    spread = table[trait].astype(float) + np.random.default_rng(0).uniform(-0.18, 0.18, len(table))
    label = {"support": "Support vectors", "margin": "Margin, ρ"}[column]
    picked = (table["trial"] + 1 == chosen).to_numpy()
    trace = {
        "x": spread.round(3).tolist(),
        "y": table[column].tolist(),
        "text": (table["trial"] + 1).tolist(),
        "mode": "markers",
        "marker": {"color": MAIN if column == "support" else SECOND, "size": 8, "opacity": 0.7},
        "unselected": {"marker": {"opacity": 0.7}},
        "hovertemplate": "Language %{text}: %{y:.3~g}<extra></extra>",
    }
    star = {"x": spread[picked].tolist(), "y": table[column][picked].tolist(), "mode": "markers", "hoverinfo": "skip"}
    star |= {"marker": {"color": PINNED, "symbol": "star", "size": 20}, "unselected": {"marker": {"opacity": 1}}}
    yes_no = {"tickvals": [0, 1], "ticktext": ["no", "yes"]} if table[trait].dtype == bool else {"tickformat": "d"}
    means = table.groupby(trait)[column].mean()
    ends = f"from {means.iloc[0]:.3g} at the left to {means.iloc[-1]:.3g} at the right"
    figure = {"xaxis": axis(TRAIT.show(trait)) | yes_no, "yaxis": axis(label), "clickmode": "event+select"}
    return Chart(
        [trace, star], figure | {"showlegend": False}, table.drop(columns=["series", "x"]), f"The mean goes {ends}."
    )


def _language_card(experiment: Hardness, title: str, row: pd.Series) -> None:
    dfa = experiment.language(experiment.states, int(row["seed"]))
    about = f"{counted(row['support'], 'support vector')}, margin {row['margin']:.3g}"
    about += f", {counted(row['self_loops'], 'self-loop')}"
    text.heading(title, f"language {row['trial'] + 1}", about)
    diagram(dfa, 170)
    changes = {TARGET: "drawn", DRAWING: attach_drawing(layout(Drawing.from_dfa(dfa))), **_DRAWN}
    mine = session.current()[DRAWING]
    replaces = mine is not None and mine != changes[DRAWING]
    label = "Make it the target" + ", in place of my automaton" * replaces
    with st.container(horizontal=True):
        about = "It becomes “My automaton” on every page. The browser's Back undoes this."
        controls.button(label, changes, about, key=f"adopt-{title}")
        downloads.automaton_menu(dfa, title.lower())


def hardness(s: Settings) -> None:
    experiment = Hardness(seed=s[SEED], states=s[HARD_STATES], trials=CHOSEN.most)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for field in HARD_STATES, TRAIT, CHOSEN:
            controls.control(field, width=170)
        progress = st.container()
    lives = {}
    for column, place in zip(["support", "margin"], st.columns(2, gap="medium"), strict=True):
        with place:
            lives[column] = plots.Live(f"hard-{column}", 250)

    def choose(key: str) -> None:
        for point in st.session_state[f"chart-{key}"].selection.points[:1]:
            session.update({CHOSEN: point["point_index"] + 1})

    with progress:
        for table, final in trials.tables(experiment):
            for column, live in lives.items():
                chart = _scatter(table, s[TRAIT], column, s[CHOSEN])
                if final:
                    live.finish(chart, on_select=partial(choose, live.key), selection_mode="points")
                else:
                    live.update(chart)

    order = table.sort_values(["support", "margin"], ascending=[True, False])
    cards = {"Easiest": order.iloc[0], "Hardest": order.iloc[-1]}
    cards |= {"Chosen": table.iloc[s[CHOSEN] - 1]} if 0 < s[CHOSEN] <= len(table) else {}
    for place, (title, row) in zip(st.columns(len(cards), border=True), cards.items(), strict=True):
        with place:
            _language_card(experiment, title, row)
    st.html(findings_table(remember((hardness, experiment, len(table)), lambda: experiment.findings(table))))
    st.caption(
        "These traits go together, so a correlation does not name the cause: a finite language has no self-loops, and "
        "few distinct strings to be support vectors. Swapping the classes swaps the sink and changes nothing else."
    )
