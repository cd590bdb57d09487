"""The footnote of each view: its formulas, and where they are in the paper."""

import streamlit as st

# For each view, some formulas, each with the sentence that goes under it.
_NOTES = {
    "hand": [
        (
            r"\tilde K(x, y) = \frac 1T \sum_{t=1}^T [A_t \text{ accepts } x] \cdot [A_t \text{ accepts } y]",
            "A₁, A₂, … are the T random automata. A bracket is 1 if what it says is true, and 0 if not. This is "
            "equation (17) of Kontorovich and Nadler.",
        ),
    ],
    "estimate": [
        (
            r"K(x, y) = \frac{1 + \Pr[x \text{ and } y \text{ end in one state}]}{4}",
            "The short cut. Each state accepts by the toss of a coin, so two strings that end in one state are both "
            "accepted half of the time, and two that end apart a quarter of the time. K is equation (16) of "
            "Kontorovich and Nadler.",
        ),
        (
            r"T \ge \frac{\ln(2 / \text{risk})}{2 \cdot \text{error}^2}",
            "So many automata are enough, by Hoeffding's inequality. It is their Theorem 12, for one pair of strings.",
        ),
    ],
    "sample": [
        (
            r"\gamma = \max_w \min_i \frac{y_i \langle w, \phi(x_i) \rangle}{\|w\|}",
            "The margin γ, equation (9) of Kontorovich and Nadler. φ(x) lists the automata's answers on x, as 1 or 0, "
            "divided by √T. w lists their weights, and yᵢ is +1 if string xᵢ is in the language and −1 if not.",
        ),
    ],
    "separable": [
        (
            r"\text{score}(x) = [x \in L] \cdot [|x| < n] + [x \in L] \cdot [|x| \ge n] = [x \in L]",
            "L is the target and n its number of states. A bracket is 1 if what it says is true, and 0 if not. This is "
            "Theorem 1 of Kontorovich and Nadler. There an automaton votes only on strings with at least as many "
            "symbols as it has states, so that each string meets finitely many voters.",
        ),
    ],
    "sums": [
        (
            r"L = \Big\{x : \sum_t w_t \cdot [A_t \text{ accepts } x] > 0\Big\}",
            "This is regular for any automata A₁, A₂, … and weights w₁, w₂, …, if they are finitely many. It is half "
            "of Theorem 17 of Kontorovich and Nadler.",
        ),
    ],
    "bound": [
        (
            r"\text{error} \le \frac 2m \left(R \ln\frac{8em}{R} \ln 32m + \ln\frac{8m}\delta\right),"
            r"\quad R = \lfloor 577 \rho^2/\gamma^2 \rfloor < m",
            "Equation (11) of Kontorovich and Nadler. m is the number of training strings, γ the margin, ρ the "
            "greatest distance of a string from the origin, and δ the chance that the limit fails.",
        ),
        (
            r"\text{error} \le \frac 2m \left(4R \ln 8em \ln 32m + \ln\frac{16m}\delta\right),"
            r"\quad R = \lfloor 577/\gamma^2 \rfloor",
            "Their equation (21), which is used for RegLearn.",
        ),
        (
            r"T \ge \frac{1}{2\gamma^4} \ln \frac{m^2 + m}{\delta}",
            "The automata asked for, by their Theorems 12 and 13. This run's margin stands in for the exact kernel's.",
        ),
    ],
}


def show(view: str) -> None:
    """The footnote of this view, folded away."""
    with st.expander("In symbols", type="compact"):
        for formula, sentence in _NOTES[view]:
            st.latex(formula)
            st.caption(sentence)
