"""What a learner declares: what it needs, and what it can show. No page guesses either."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from pages.ui.pipeline.cost import Cost
from pages.ui.settings.kinds import Field
from pages.ui.settings.values import Settings
from regkern_core import DFA
from regkern_core.samples.sample import Split

PAPER = "Kontorovich and Nadler"
REPORT = "Chaudhary's report"
OURS = "RegKern's own"


@dataclass(frozen=True)
class Learner:
    """One entry of the catalogue. Only the first four fields are needed."""

    name: str
    source: str  # Whose method it is.
    about: str  # One plain sentence.
    build: Callable[[Settings], Any]  # An unfitted `WordClassifier`. It may read `controls` and `feature_seed`.

    controls: tuple[Field[Any], ...] = ()
    cost: Callable[[Settings, Split], Cost] = lambda s, split: Cost(0)
    advice: str = "Use fewer or shorter strings."  # What to change when it costs too much.
    is_random: bool = False  # Whether `build` reads `feature_seed`.
    is_minor: bool = False  # A baseline that Compare keeps folded away.

    # What grows along Learn's timeline: the number of "strings" that it is shown; the number of "automata" that it
    # draws, which is its `n_features`; or the "stages" of its `staged_fit`.
    timeline: Literal["strings", "automata", "stages"] = "strings"
    uses_automata: str = "weighs the answers of"  # What it does with those that it draws: "It … 20 automata."
    can_breed: bool = False  # Its model has `generations` and `next_generation`.

    # What the score is a sum over: "automata" if its model has `automata_` and `coef_`; "subsequences" if it has
    # `top_subsequences`; or None if it cannot say.
    votes_of: Literal["automata", "subsequences"] | None = None
    has_margin: bool = False  # Its model is a `MaxMarginClassifier`.
    tries_sizes: bool = False  # Its model has `candidates_`, one fit for each size of automaton.
    best_automaton: Callable[[Any], DFA] | None = None  # For a model that ends with one automaton.
