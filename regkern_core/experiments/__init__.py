"""Sweeps, and the experiments of the paper and the report, as tables of numbers."""

from regkern_core.experiments.hardness import Hardness
from regkern_core.experiments.parity import ExactRecovery, LongStrings, ParityMargins
from regkern_core.experiments.protocol import Experiment
from regkern_core.experiments.random_targets import AdaptiveFeatures, FiveClassifiers
from regkern_core.experiments.report import ErrorCurve
from regkern_core.experiments.seeds import feature_seed, sample_seed
from regkern_core.experiments.sweeps import sweep
from regkern_core.experiments.worst_case import WorstMargin, WorstSupport

EXPERIMENTS: tuple[type[Experiment], ...] = (
    FiveClassifiers,
    AdaptiveFeatures,
    ExactRecovery,
    ParityMargins,
    LongStrings,
    ErrorCurve,
    WorstSupport,
    WorstMargin,
    Hardness,
)

__all__ = [
    "EXPERIMENTS",
    "AdaptiveFeatures",
    "ErrorCurve",
    "ExactRecovery",
    "Experiment",
    "FiveClassifiers",
    "Hardness",
    "LongStrings",
    "ParityMargins",
    "WorstMargin",
    "WorstSupport",
    "feature_seed",
    "sample_seed",
    "sweep",
]
