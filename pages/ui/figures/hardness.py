"""Many languages of one size, and how hard each was for the subsequence kernel."""

import numpy as np
import pandas as pd

from pages.ui.figures import diagrams, wording
from pages.ui.figures.charts import MAIN, PINNED, Chart, axis
from pages.ui.figures.figure import Block
from pages.ui.figures.wording import counted
from pages.ui.pipeline.subsequences import Language
from pages.ui.settings.values import Settings
from pages.ui.settings.views.subsequences import CHOSEN, HARD_STATES, MEASURE, TRAIT
from regkern_core.experiments.report import TRAITS

_SCATTER = 0.18  # Languages with the same trait are spread this far sideways, so that they do not hide each other.
_AXIS_TITLES = {"support": "Support strings: more is harder", "margin": "Margin: less is harder"}


def _sentence(s: Settings, table: pd.DataFrame) -> str:
    """The range of hardness, and its mean among the languages with more of the trait and with less."""
    hardness = table[s[MEASURE]]
    trait = table[s[TRAIT]]
    measure = "number of support strings" if s[MEASURE] == "support" else "margin"
    sentence = (
        f"Over {counted(len(table), 'language')} of {s[HARD_STATES]} states, the {measure} runs from "
        f"{hardness.min():.3g} to {hardness.max():.3g}."
    )
    if trait.nunique() < 2:
        return sentence
    name = TRAIT.show(s[TRAIT])
    if trait.dtype == bool:
        above = trait
        with_more = f"where “{name}” is yes"
    else:
        middle = min(int(trait.median()), trait.max() - 1)
        above = trait > middle
        with_more = f"where “{name}” is over {middle}"
    return (
        f"{sentence} It averages {hardness[above].mean():.3g} {with_more}, and {hardness[~above].mean():.3g} elsewhere."
    )


def scatter(s: Settings, table: pd.DataFrame) -> Chart:
    """One dot for each language of the experiment's `table`, in its order, and a star on the chosen one."""
    trait = table[s[TRAIT]]
    hardness = table[s[MEASURE]]
    sideways = trait.astype(float) + np.random.default_rng(0).uniform(-_SCATTER, _SCATTER, len(table))
    dots = {
        "x": sideways.round(3).tolist(),
        "y": hardness.tolist(),
        "text": table["language"].tolist(),
        "mode": "markers",
        "marker": {"color": MAIN, "size": 8, "opacity": 0.7},
        "unselected": {"marker": {"opacity": 0.7}},
        "hovertemplate": "Language %{text}: %{y:.3~g}<extra></extra>",
    }
    chosen = table["language"] == s[CHOSEN]
    star = {
        "x": sideways[chosen].tolist(),
        "y": hardness[chosen].tolist(),
        "mode": "markers",
        "marker": {"color": PINNED, "symbol": "star", "size": 20},
        "unselected": {"marker": {"opacity": 1}},
        "hoverinfo": "skip",
    }
    ticks = {"tickvals": [0, 1], "ticktext": ["no", "yes"]} if trait.dtype == bool else {"dtick": 1}
    layout = {
        "xaxis": axis(TRAIT.show(s[TRAIT])) | ticks,
        "yaxis": axis(_AXIS_TITLES[s[MEASURE]]),
        "clickmode": "event+select",
        "showlegend": False,
    }
    numbers = table[["language", "seed", *TRAITS, "support", "margin"]]
    return Chart([dots, star], layout, numbers, _sentence(s, table))


def card_title(language: Language) -> wording.Html:
    """Which language it is, and how hard it was."""
    hardness = f"{counted(language.support, 'support string')}, margin {language.margin:.2g}"
    return wording.headline(language.role, f"language {language.number}: {hardness}")


def card(language: Language, height: int) -> list[Block]:
    """A language's title and its minimal DFA."""
    return [card_title(language), diagrams.diagram(language.dfa, height)]
