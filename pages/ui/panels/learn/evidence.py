"""What a run rests on: its strings, and its guarantees."""

import numpy as np
import pandas as pd
import streamlit as st

from pages.ui.figures.wording import balance, large, percent
from pages.ui.pipeline import runs
from pages.ui.pipeline.samples import split
from pages.ui.settings.learner import DELTA
from pages.ui.settings.sample import BALANCED, LONGER, NOISE, is_generated, is_random
from pages.ui.settings.values import Settings
from pages.ui.widgets import text
from regkern_core.dfa.alphabet import short_word
from regkern_core.learners.bounds import Bound, margin_bound, reglearn_bound
from regkern_core.learners.evaluation import Evaluation
from regkern_core.samples.sample import Sample

_MOST_ROWS = 2000


def _listing(title: str, sample: Sample, scores: np.ndarray | None) -> None:
    text.heading(title, balance(sample))
    st.html(f'<div class="balance"><div style="width:{sample.labels.mean():.1%}"></div></div>')
    part = sample[:_MOST_ROWS]
    rows = {"String": [short_word(word, 80) for word in part.words], "Label": np.where(part.labels, "● in", "✕ out")}
    if scores is not None:
        rows |= {"Score": scores[:_MOST_ROWS].round(3), "Wrong": (scores[:_MOST_ROWS] > 0) != part.labels}
    st.dataframe(pd.DataFrame(rows), height=260, hide_index=True)
    if len(sample) > _MOST_ROWS:
        st.caption(f"These are the first {_MOST_ROWS:,}. Take away has them all.")


def strings(s: Settings, result: Evaluation | None = None) -> None:
    data, (left, right) = split(s), st.columns(2, gap="medium")
    with left:
        _listing("Training", data.train, result and result.train_scores)
    with right:
        _listing("Test", data.test, result and result.test_scores)
    text.say(
        f"{data.n_distinct:,} of the training strings are distinct, and {percent(1 - data.unseen.mean())} of the "
        "test strings repeat one of them."
    )


def _bound_row(name: str, bound: Bound) -> list[str]:
    if not bound.vacuous:
        return [name, f"at most {percent(bound.value or 0)}", f"R = {large(bound.R)}."]
    why = (
        f"It needs m above R = {large(bound.R)}"
        if bound.value is None
        else f"It allows an error of {large(bound.value)}"
    )
    return [name, "vacuous", f"{why}. At this margin it stays under 1 only past m = {large(bound.useful_from)}."]


def guarantees(s: Settings) -> None:
    run, m = runs.run(s), len(split(s).train)
    model, test = run.model, run.result.test
    errors = f"{test.total - test.right:,} errors in {test.total:,} test strings; exact binomial interval."
    rows = [["The test set", f"{percent(1 - test.high)} to {percent(1 - test.low)}", errors]]
    if run.learner.has_margin and model.C_ is None:
        rows.append(_bound_row("Margin bound, (11)", margin_bound(m, model.margin_, model.radius_)))
        if hasattr(model, "candidates_"):
            rows.append(
                _bound_row(f"RegLearn's bound, (21), δ = {s[DELTA]:g}", reglearn_bound(m, model.margin_, s[DELTA]))
            )
        sentence = "The margin bound is true, but says nothing at any size that can be run. The test set does."
    else:
        sentence = "The paper's bounds need a hard margin, which this run does not have. The test set needs nothing."
    text.table(["Source", "True error, with 95% confidence", "Why"], rows)
    if not is_random(s) or s[LONGER] or s[BALANCED] or (is_generated(s) and s[NOISE]):
        sentence += " The bounds also assume that training and test strings are independent draws from one source."
    text.say(sentence)
    with st.expander("The formulas", type="compact"):
        st.latex(
            r"\text{(11)}\quad \frac 2m \left(R \ln\frac{8em}{R} \ln 32m + \ln\frac{8m}\delta\right),"
            r"\quad R = \lfloor 577 \rho^2/\gamma^2 \rfloor < m"
        )
        st.latex(
            r"\text{(21)}\quad \frac 2m \left(4R \ln 8em \ln 32m + \ln\frac{16m}\delta\right),"
            r"\quad R = \lfloor 577/\gamma^2 \rfloor"
        )
        st.caption("γ is the margin and ρ the radius. In (21) this sample's margin stands in for the target's.")
