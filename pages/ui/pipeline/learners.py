"""The learners. A new one is added to `LEARNERS`, and nowhere else."""

from collections.abc import Callable
from typing import Any, cast

from pages.ui.pipeline.cost import Cost, features_cost, regression_cost, solver_cost, subsequence_cost
from pages.ui.pipeline.learner import OURS, PAPER, REPORT, Learner
from pages.ui.settings.kinds import Field
from pages.ui.settings.language import SEED
from pages.ui.settings.learner import (
    CAP,
    DELTA,
    DRAWN,
    EFFORT,
    FEATURE_DRAW,
    GENERATIONS,
    LEARNER,
    NORMALIZE,
    SHOWN,
    SIZES,
    SOFT,
    STAGE,
    C,
    N,
    T,
)
from pages.ui.settings.values import Settings
from regkern_core import (
    AdaBoost,
    BestFeature,
    Majority,
    RandomDFAClassifier,
    RegLearn,
    Regress,
    SearchedDFAClassifier,
    SubsequenceClassifier,
)
from regkern_core.dfa.sampling import Sizes
from regkern_core.experiments import seeds
from regkern_core.learners.reglearn import schedule
from regkern_core.samples.sample import Split

_FEWER_FEATURES = "Use fewer training strings, fewer automata or shorter strings."


def feature_seed(s: Settings) -> int:
    return seeds.feature_seed(s[SEED], s[FEATURE_DRAW])


def _price_of_a_miss(s: Settings) -> float | None:
    return s[C] if s[SOFT] else None


def _drawing_arguments(s: Settings) -> dict[str, Any]:
    """How the paper's classifiers draw their automata. They all get the same ones."""
    return {"n_features": s[T], "max_states": s[N], "random_state": feature_seed(s), "sizes": cast(Sizes, s[SIZES])}


def _svm_cost(s: Settings, split: Split) -> Cost:
    return features_cost(split, s[T], s[N]).plus(solver_cost(split.n_distinct, s[T]))


def _reglearn_cost(s: Settings, split: Split) -> Cost:
    largest, count = schedule(len(split.train), s[DELTA])
    one_fit = features_cost(split, count, largest // 2).plus(solver_cost(split.n_distinct, count))
    kept = largest * count * (largest * len(split.train.words.alphabet) + 40)
    return Cost(steps=largest * one_fit.steps, memory=one_fit.memory + kept, per_word=one_fit.per_word)


def _boosting_cost(m: int, count: int) -> Cost:
    return Cost(steps=300 * count * (m / 6 + 100), memory=256 * count)


def _search_cost(s: Settings, split: Split) -> Cost:
    return Cost(steps=3e9 * s[EFFORT], memory=40 * len(split.train.words.codes), per_word=2000)


def _baseline(name: str, about: str, kind: type, fitting_cost: Callable[[int, int], Cost], **more: Any) -> Learner:
    """One of the paper's other ways to weigh the same random automata."""
    return Learner(
        name,
        PAPER,
        about,
        lambda s: kind(**_drawing_arguments(s)),
        controls=(T, N, SIZES),
        cost=lambda s, split: features_cost(split, s[T], s[N]).plus(fitting_cost(len(split.train), s[T])),
        advice=_FEWER_FEATURES,
        is_random=True,
        is_minor=True,
        timeline="automata",
        votes_of="automata",
        **more,
    )


LEARNERS = {
    "svm": Learner(
        "Random automata",
        PAPER,
        "A support vector machine (SVM) weighs the answers of random automata, to leave the widest margin.",
        lambda s: RandomDFAClassifier(**_drawing_arguments(s), C=_price_of_a_miss(s)),
        controls=(T, N, SIZES, SOFT, C),
        cost=_svm_cost,
        advice=_FEWER_FEATURES,
        is_random=True,
        timeline="automata",
        can_breed=True,
        votes_of="automata",
        has_margin=True,
    ),
    "reglearn": Learner(
        "RegLearn",
        PAPER,
        "It takes a vote of random automata for each size up to √m, and keeps the one with the widest margin.",
        lambda s: RegLearn(random_state=feature_seed(s), delta=s[DELTA], C=_price_of_a_miss(s)),
        controls=(DELTA, SOFT, C),
        cost=_reglearn_cost,
        is_random=True,
        is_minor=True,
        votes_of="automata",
        has_margin=True,
        tries_sizes=True,
    ),
    "adaboost": _baseline(
        "AdaBoost", "It picks random automata one by one, each to mend the mistakes so far.", AdaBoost, _boosting_cost
    ),
    "regress": _baseline("Regress", "It weighs the random automata by least squares.", Regress, regression_cost),
    "best": _baseline(
        "BestFeature",
        "It trusts the single best of the random automata.",
        BestFeature,
        lambda m, count: Cost(0),
        uses_automata="picks the best of",
    ),
    "majority": Learner("Majority", PAPER, "It always answers with the commoner training label.", lambda s: Majority()),
    "subsequence": Learner(
        "Subsequence kernel",
        REPORT,
        "It weighs the answers to “does the string contain these symbols in order?”, to leave the widest margin.",
        lambda s: SubsequenceClassifier(normalize=s[NORMALIZE], max_length=s[CAP] or None, C=_price_of_a_miss(s)),
        controls=(CAP, NORMALIZE, SOFT, C),
        cost=lambda s, split: subsequence_cost(split, s[CAP]),
        votes_of="subsequences",
        has_margin=True,
    ),
    "search": Learner(
        "Searched automata",
        OURS,
        "It searches for automata that describe the sample briefly, and lets them vote.",
        lambda s: SearchedDFAClassifier(s[EFFORT], random_state=feature_seed(s)),
        controls=(EFFORT,),
        cost=_search_cost,
        advice="Lower the search effort, or use fewer or shorter strings.",
        is_random=True,
        timeline="stages",
        votes_of="automata",
        best_automaton=lambda model: model.automata_[0],
    ),
}


def chosen_learner(s: Settings) -> Learner:
    return LEARNERS[s[LEARNER]]


def learner_controls(s: Settings) -> list[Field[Any]]:
    """The fields that choose the learner and tune it."""
    return [LEARNER, *s.in_play(chosen_learner(s).controls)]


def place_controls(s: Settings) -> list[Field[Any]]:
    """The fields that say how far along its timeline the learner is."""
    learner = chosen_learner(s)
    if learner.can_breed:
        return [GENERATIONS] if s[GENERATIONS] else [GENERATIONS, DRAWN]
    return [{"strings": SHOWN, "automata": DRAWN, "stages": STAGE}[learner.timeline]]
