"""The kernel of two strings: counted by hand, and estimated against its exact value."""

import numpy as np

from pages.ui.figures import diagrams, wording
from pages.ui.figures.charts import GREY, MAIN, SECOND, Chart, axis, band, line, rule
from pages.ui.figures.figure import Block, Row
from pages.ui.figures.typed_pair import reading
from pages.ui.figures.wording import Html, counted, large
from pages.ui.pipeline import kernel
from pages.ui.pipeline.kernel import COUNTED, COUNTED_STATES, Pile
from pages.ui.pipeline.typed_pair import Pair
from pages.ui.settings.values import Settings
from pages.ui.settings.views.kernel import EPSILON, KERNEL_N, RISK
from regkern_core import InputError
from regkern_core.learners.bounds import features_needed, hoeffding_width

_PILE_NAMES = {(True, True): "both", (True, False): "only x", (False, True): "only y", (False, False): "neither"}
_RULER = (0.18, 0.58)  # The shares at its two ends.


def _exact_if_known(s: Settings, max_states: int) -> float | None:
    kernel.pair(s)  # A string that cannot be read is refused, and not passed off as too long.
    try:
        return kernel.exact(s, max_states)
    except InputError:
        return None


def _pile(pile: Pile, pair: Pair) -> list[Block]:
    """How many automata are in the pile, a dot for each, and one of them at work."""
    name = _PILE_NAMES[pile.accepts_x, pile.accepts_y]
    title = wording.headline(f"{pile.size} {'accepts' if pile.size == 1 else 'accept'} {name}")
    kind = "both" if name == "both" else "other"
    blocks: list[Block] = [Html(f'{title}<div class="dots {kind}" aria-hidden="true">{"<i></i>" * pile.size}</div>')]
    if pile.example is None:
        return blocks
    ends = []
    for letter, word in ("x", pair.x), ("y", pair.y):
        end = wording.state_name(pile.example.path(word)[-1])
        ends.append(f"{letter} ends in {end}: {wording.verdict(pile.example.accepts(word))}")
    return [*blocks, diagrams.diagram(pile.example, 135), Html(f'<p class="ends">{"<br>".join(ends)}</p>')]


def _ruler(share: float) -> Html:
    """The count, between what unrelated answers and equal answers come to."""

    def mark(value: float, label: str, kind: str) -> str:
        left, right = _RULER
        place = min(max((value - left) / (right - left), 0), 1)
        return f'<span class="{kind}" style="left:{place:.1%}">{label}</span>'

    unrelated = mark(0.25, "unrelated: 0.25", "end")
    equal = mark(0.5, "equal strings: 0.5", "end")
    this_pair = mark(share, f"this pair: {share:.3f}", "count")
    return Html(f'<div class="ruler">{unrelated}{equal}{this_pair}</div>')


def by_hand(s: Settings) -> list[Block]:
    """Random automata in four piles. The share in the first pile is the estimate."""
    pair = kernel.pair(s)
    piles = kernel.piles(s)
    share = piles[0].size / COUNTED
    exact = _exact_if_known(s, COUNTED_STATES)
    sentence = f"{piles[0].size} of the {COUNTED} accept both strings, which estimates their kernel as {share:.3f}."
    if exact is not None:
        sentence += f" Among all automata of at most {COUNTED_STATES} states the share is {exact:.3f}."
    sentence += " Each dot is one automaton, and one from each pile is drawn, without the states that it does not need."
    return [reading(pair), Row([_pile(pile, pair) for pile in piles]), _ruler(share), wording.paragraph(sentence)]


def estimate_chart(s: Settings) -> Chart:
    """Both estimates as automata are drawn, inside the band that chance allows."""
    table = kernel.estimates(s)
    exact = _exact_if_known(s, s[KERNEL_N])
    drawn = table["T"].to_numpy()
    last = table.iloc[-1]
    traces = [
        line("Count those that accept both", drawn, table["counted"], MAIN, marker=None),
        line("Short cut: count those that end in one state", drawn, table["averaged"], SECOND, None, dash="dash"),
    ]
    sentence = (
        f"After {counted(drawn[-1], 'automaton', 'automata')} the count gives {last['counted']:.4f}, and the short "
        f"cut {last['averaged']:.4f}."
    )
    if exact is None:
        sentence += " The exact share would take too long to work out: shorten the strings, or use fewer states."
    else:
        width = hoeffding_width(drawn, s[RISK])
        table = table.assign(exact=exact, low=np.maximum(exact - width, 0), high=np.minimum(exact + width, 1))
        shade = band(drawn, table["low"], table["high"], GREY)
        traces = [shade, line("Exact", drawn, table["exact"], GREY, marker=None, dash="dot"), *traces]
        sentence += (
            f" The exact share is {exact:.6f}. At any one number of automata, the chance that the count lies outside "
            f"the grey band is at most {RISK.show(s[RISK])}."
        )
    needed = features_needed(s[EPSILON], s[RISK])
    layout = {
        "xaxis": axis("Random automata drawn, T", log=True, dtick=1),
        "yaxis": axis("Share that accept both"),
        "shapes": [rule(x=needed, dash="solid")] if drawn[0] <= needed <= drawn[-1] else [],
    }
    return Chart(traces, layout, table, sentence)


def estimate(s: Settings) -> list[Block]:
    """The chart, and how many automata a given precision takes."""
    needed = large(features_needed(s[EPSILON], s[RISK]))
    chart = estimate_chart(s)
    marked = " The upright line marks it." if chart.layout["shapes"] else ""
    conclusion = Html(
        f'<p class="says"><b>{needed} automata are enough</b> to come within {EPSILON.show(s[EPSILON])} of the exact '
        f"share, at a risk of {RISK.show(s[RISK])}. That number depends neither on the strings nor on the states."
        f"{marked}</p>"
    )
    return [reading(kernel.pair(s)), chart, conclusion]
