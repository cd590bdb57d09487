"""The numbers of the Subsequences page."""

from typing import NamedTuple

import pandas as pd

from pages.ui.pipeline import runs, sweeps
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.typed_pair import Pair, read_pair
from pages.ui.settings.language import SEED
from pages.ui.settings.learner import LEARNER
from pages.ui.settings.values import Settings
from pages.ui.settings.views.subsequences import CHOSEN, HARD_STATES, MEASURE, U, V
from regkern_core import DFA, subsequence_gram, subsequence_kernel
from regkern_core.dfa.alphabet import Word
from regkern_core.experiments import Hardness
from regkern_core.kernels.subsequence import common_subsequences

RIVALS = ("subsequence", "svm", "majority")
_LISTED = 60  # As many as fit on the screen.


class Shared(NamedTuple):
    """The distinct subsequences of two strings."""

    pair: Pair
    in_both: int
    in_x: int
    in_y: int
    similarity: float  # The normalised kernel.
    shortest: list[Word]  # The first few of those in both.


@cached(lambda s: [U, V])
def shared(s: Settings) -> Shared:
    """What the two strings of the page have in common."""
    pair = read_pair(s[U], s[V])
    x, y, _ = pair
    return Shared(
        pair,
        in_both=subsequence_kernel(x, y),
        in_x=subsequence_kernel(x, x),
        in_y=subsequence_kernel(y, y),
        similarity=float(subsequence_gram([x], [y])[0, 0]),
        shortest=common_subsequences(x, y, _LISTED),
    )


def subsequence_run(s: Settings) -> Settings:
    """The same sample, learned by the subsequence kernel, whichever learner is chosen."""
    return runs.finished(s).but({LEARNER: "subsequence"})


def across(s: Settings) -> str:
    """What the kernels' accuracy is plotted against: the strings' length if they can be redrawn, or their number."""
    return "length" if "length" in sweeps.axes(s) else "m"


def hardness(s: Settings) -> Hardness:
    """The experiment that learns many languages of one size."""
    return Hardness(seed=s[SEED], states=s[HARD_STATES], trials=CHOSEN.most)


class Language(NamedTuple):
    """One language of that experiment, and how hard it was."""

    role: str  # Why it is picked out.
    number: int
    dfa: DFA
    support: int
    margin: float


def picked_languages(s: Settings, table: pd.DataFrame) -> list[Language]:
    """The easiest language of the experiment's `table`, the hardest, and the chosen one if it has been learned."""
    if s[MEASURE] == "support":
        easiest_first = table.sort_values(["support", "margin"], ascending=[True, False])
    else:
        easiest_first = table.sort_values(["margin", "support"], ascending=[False, True])
    rows = {"Easiest": easiest_first.iloc[0], "Hardest": easiest_first.iloc[-1]}
    chosen = table[table["language"] == s[CHOSEN]]
    if len(chosen):
        rows["Chosen"] = chosen.iloc[0]
    experiment = hardness(s)
    return [
        Language(
            role,
            number=int(row["language"]),
            dfa=experiment.language(experiment.states, int(row["seed"])),
            support=int(row["support"]),
            margin=float(row["margin"]),
        )
        for role, row in rows.items()
    ]
