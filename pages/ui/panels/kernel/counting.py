"""The kernel of two strings: counted by hand, computed exactly, and estimated."""

from contextlib import suppress

import numpy as np
import streamlit as st

from pages.ui.figures import wording
from pages.ui.figures.charts import GREY, MAIN, SECOND, Chart, axis, band, line
from pages.ui.figures.wording import counted, large
from pages.ui.pipeline import runs
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.cost import Cost
from pages.ui.pipeline.learners import feature_seed
from pages.ui.pipeline.samples import split
from pages.ui.settings.language import SEED
from pages.ui.settings.learner import FEATURE_DRAW, LEARNER
from pages.ui.settings.values import Settings
from pages.ui.settings.views.kernel import EPSILON, KERNEL_N, RISK, X, Y
from pages.ui.widgets import controls, plots, text
from pages.ui.widgets.text import diagram
from regkern_core import DFA, InputError, exact_kernel, universal_kernel
from regkern_core.dfa.alphabet import EMPTY, Alphabet, parse_word
from regkern_core.dfa.sampling import class_size, random_automata
from regkern_core.experiments.geometry import running_estimates
from regkern_core.kernels.exact import ExactKernel
from regkern_core.learners.bounds import features_needed, hoeffding_width

_BY_HAND, _HAND_STATES = 8, 3


def typed_pair(x: str, y: str) -> tuple[str, str, Alphabet]:
    """Two typed strings, and their symbols; with 0 and 1 both, if they have no others."""
    used = {symbol for symbol in x + y if not symbol.isspace()} - {EMPTY, "λ"}
    alphabet = ("0", "1") if used <= {"0", "1"} else tuple(sorted(used))
    return "".join(parse_word(x, alphabet)), "".join(parse_word(y, alphabet)), alphabet


def count_by_hand(s: Settings) -> None:
    x, y, alphabet = typed_pair(s[X], s[Y])
    automata = random_automata(_BY_HAND, _HAND_STATES, alphabet, feature_seed(s))
    both = [dfa.accepts(x) and dfa.accepts(y) for dfa in automata]
    with st.grid(4, min_column_width=150, border=True):
        for place, dfa in enumerate(automata):
            with st.container(key=f"{'both' if both[place] else 'not-both'}-{place}", gap=None):
                for_x, for_y = (wording.verdict(dfa.accepts(word), ("no", "yes")) for word in (x, y))
                text.say(wording.Html(f"x: {for_x} &nbsp; y: {for_y}" + " &nbsp; <b>+1</b>" * both[place]))
                diagram(DFA.explore(alphabet, 0, dfa.transitions.item, dfa.accepting.item), 135)
    everyone = sum(class_size(n, len(alphabet)) for n in range(1, _HAND_STATES + 1))
    sentence = f"{sum(both)} of these {_BY_HAND} random automata accept both strings, so they estimate"
    sentence += f" the kernel as {sum(both) / _BY_HAND:.3f}."
    with text.explained():
        exact = exact_kernel(x, y, _HAND_STATES, alphabet, at_most=True)
        sentence += f" Over all {large(everyone)} automata of at most {_HAND_STATES} states it is {exact:.4f}."
    text.say(sentence + " States that cannot be reached are left out.")
    with st.expander("The formula", type="compact"):
        st.latex(r"\tilde K_n(x, y) = \frac 1T \sum_{t=1}^T 1_{\{x \in L(A_t)\}}\, 1_{\{y \in L(A_t)\}} \tag{17}")


@cached(lambda s: [X, Y, KERNEL_N])
def _exact(s: Settings) -> tuple[float, float]:
    x, y, alphabet = typed_pair(s[X], s[Y])
    kernel = ExactKernel(x, y, s[KERNEL_N], alphabet)
    return float(kernel.exactly(s[KERNEL_N])), kernel.at_most()


@cached(lambda s: [X, Y, KERNEL_N, RISK, SEED, FEATURE_DRAW])
def estimate_chart(s: Settings, exact: float | None) -> Chart:
    x, y, alphabet = typed_pair(s[X], s[Y])
    count, cells = (20_000 if s[KERNEL_N] <= 64 else 2000), s[KERNEL_N] * len(alphabet)
    Cost(20 * count * cells, 8 * count * cells).check("Lower n, or use fewer different symbols.")
    table = running_estimates(x, y, alphabet, s[KERNEL_N], count, feature_seed(s))
    table = table.iloc[np.unique(np.geomspace(min(5, len(table)), len(table), 120).round().astype(int)) - 1]
    at, end = table["T"].to_numpy(), table.iloc[-1]
    traces = [line("Counted, (17)", at, table["counted"], MAIN, None)]
    traces.append(line("Accepting states averaged out", at, table["averaged"], SECOND, None, "dash"))
    sentence = f"After {at[-1]:,} automata the count gives {end['counted']:.4f}, and averaging {end['averaged']:.4f}."
    if exact is not None:
        width = hoeffding_width(at, s[RISK])
        table = table.assign(exact=exact, low=np.maximum(exact - width, 0), high=np.minimum(exact + width, 1))
        shade = band(at, table["low"], table["high"], GREY) | {"name": "Hoeffding's band", "showlegend": True}
        traces = [shade, line("Exact", at, table["exact"], GREY, None, "dot"), *traces]
        where = "inside" if abs(end["counted"] - exact) <= width[-1] else "outside"
        sentence += (
            f" The count is {where} the band of ±{width[-1]:.4f} that Theorem 12 promises with chance {1 - s[RISK]:g}."
        )
    layout = {"xaxis": axis("Random automata, T", log=True, dtick=1), "yaxis": axis("K(x, y)")}
    return Chart(traces, layout, table, sentence)


def _needed(s: Settings) -> None:
    rows = [[f"This pair, to ε = {s[EPSILON]:g}", large(features_needed(s[EPSILON], s[RISK]))]]
    try:
        m, margin = len(split(s).train), runs.run(s.but({LEARNER: "svm"})).model.margin_
    except InputError as error:
        rows.append(["The sample", str(error)])
    else:
        rows.append([f"Every pair of the {m:,} training strings", large(features_needed(s[EPSILON], s[RISK], m))])
        if margin:
            goal = f"The same to ε < γ² = {margin**2:.2g}, which is sure to keep the sample separable (Theorems 13, 14)"
            rows.append([goal, large(features_needed(margin**2, s[RISK], m))])
        else:
            rows.append(["The same to ε < γ²", "no margin"])
    text.table(["Precision", "T needed"], rows, "numbers")


def exact_and_estimate(s: Settings) -> None:
    x, y, alphabet = typed_pair(s[X], s[Y])
    left, right = st.columns([2, 3], gap="medium")
    exact = None
    with left:
        with text.explained():
            exactly, exact = _exact(s)
            n = counted(s[KERNEL_N], "state")
            rows = [[f"Share of DFAs of exactly {n}", f"{exactly:.8f}"], [f"Of at most {n}, (16)", f"{exact:.8f}"]]
            with suppress(InputError):
                rows.append(["K_REG of section 7, a count", large(universal_kernel(x, y, alphabet))])
            text.table(["Exact kernel", "K(x, y)"], rows, "numbers")
        with st.grid(2, min_column_width=100):
            controls.control(EPSILON)
            controls.control(RISK)
        _needed(s)
    with right:
        plots.show(estimate_chart(s, exact), "estimate", 340)
        with st.expander("The formulas", type="compact"):
            st.latex(r"K_n(x, y) = \frac{1 + \Pr[x \text{ and } y \text{ end in one state}]}{4}")
            st.latex(r"T \ge \frac{1}{2\varepsilon^2} \ln \frac{m^2 + m}{\delta}")
