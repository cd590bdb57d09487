"""Why hyperplanes are enough: Theorem 1 on the target, and Theorem 17 on sums of languages."""

import streamlit as st

from pages.ui.figures import wording
from pages.ui.figures.wording import counted
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.families import target, target_inputs
from pages.ui.settings.values import Settings
from pages.ui.settings.views.kernel import FIRST_DIVISOR, SECOND_DIVISOR
from pages.ui.widgets import controls, text
from pages.ui.widgets.downloads import automaton_menu
from pages.ui.widgets.text import diagram
from regkern_core import divisible, shortest_difference
from regkern_core.dfa.language import weighted_sum
from regkern_core.experiments.geometry import canonical_scores

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@cached(target_inputs)
def _rows(s: Settings) -> list[list[object]]:
    return [
        [
            wording.code(word, 16),
            len(word),
            instance,
            concept,
            wording.Html(f"<b>{instance + concept}</b>"),
            wording.verdict(inside),
        ]
        for word, instance, concept, inside in canonical_scores(target(s).need())
    ]


def why_separable(s: Settings) -> None:
    dfa = target(s).need()
    left, right = st.columns([2, 3], gap="medium")
    with left:
        text.heading(target(s).title, counted(dfa.n_states, "state"))
        diagram(dfa, 170)
        st.markdown(
            "Theorem 1 gives every string two kinds of feature: one for **being that very string**, and one for "
            "**each automaton that accepts it**, among those with no more states than it has symbols.\n\n"
            f"The hyperplane puts weight 1 on each accepted string shorter than {dfa.n_states:,}, and weight 1 on the "
            "target itself. Both lists are finite."
        )
    with right:
        text.table(["String", "Length", "From itself", "From the target", "Score", "In the language"], _rows(s))
        text.say(
            f"Strings shorter than {dfa.n_states:,} are learned by rote, and from there on the target's own feature "
            "takes over. The score is above 0 exactly on the language."
        )
    with st.expander("The formula", type="compact"):
        st.latex(
            r"\langle w, \phi(x) \rangle = 1_{\{x \in c\}} 1_{\{|x| < \|c\|\}}"
            r" + 1_{\{x \in c\}} 1_{\{|x| \ge \|c\|\}} = 1_{\{x \in c\}}"
        )


def sums(s: Settings) -> None:
    a, b = s[FIRST_DIVISOR], s[SECOND_DIVISOR]

    def name(divisor: int) -> str:
        return "c" + str(divisor).translate(_SUBSCRIPTS)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.control(FIRST_DIVISOR, width=170)
        controls.control(SECOND_DIVISOR, width=170)
        text.heading(f"Is {name(a * b)} = {name(a)} + {name(b)} − {name(1)}?")
    terms = [(a, 1), (b, 1), (1, -1)]
    for column, (divisor, weight) in zip(st.columns([3, 4, 2], border=True), terms, strict=True):
        with column:
            text.heading(f"{'+' if weight > 0 else '−'} {name(divisor)}", f"multiples of {divisor}")
            diagram(divisible(divisor), 190)
    total = weighted_sum([divisible(divisor) for divisor, _ in terms], [weight for _, weight in terms])
    left, right = st.columns([3, 2], gap="medium", vertical_alignment="center")
    with left:
        text.heading("Where the sum is above 0", counted(total.n_states, "state"))
        diagram(total, 250)
        automaton_menu(total, "sum")
    with right:
        if (word := shortest_difference(total, divisible(a * b))) is None:
            st.success(
                f"Yes. The product automaton is exactly the multiples of {a * b}.", icon=":material/check_circle:"
            )
        else:
            number = int("".join(word), 2)
            verdict = f"No. {word} is {number}, a multiple of {a} and of {b} but not of {a * b}."
            st.warning(verdict, icon=":material/difference:")
        text.say("Any weighted vote of automata is again an automaton: run them side by side (Theorem 17).")
