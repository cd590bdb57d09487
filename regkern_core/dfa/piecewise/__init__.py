"""Piecewise-testable languages: those that are decided by which subsequences a word contains."""

from regkern_core.dfa.piecewise.formula import from_formula, shuffle_ideal
from regkern_core.dfa.piecewise.growing import random_piecewise
from regkern_core.dfa.piecewise.shape import Cycle, Fork, Structure, piecewise_obstacle, structure

__all__ = [
    "Cycle",
    "Fork",
    "Structure",
    "from_formula",
    "piecewise_obstacle",
    "random_piecewise",
    "shuffle_ideal",
    "structure",
]
