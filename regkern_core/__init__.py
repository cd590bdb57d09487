"""Learn regular languages with kernels over automata.

A word is a sequence of symbols and a symbol is a string, so "0110" and ("5c", "gum") are both words.

>>> import regkern_core as rk
>>> sample = rk.draw_sample(rk.divisible(3), 300, rk.Distribution("poisson", 8), random_state=0)
>>> model = rk.SearchedDFAClassifier(random_state=0).fit(sample.words, sample.labels)
>>> model.dfa_ == rk.divisible(3)
True
"""

from regkern_core.dfa.automaton import DFA
from regkern_core.dfa.families import count_ones, divisible, parity, tomita
from regkern_core.dfa.language import shortest_difference
from regkern_core.dfa.piecewise import from_formula, piecewise_obstacle, random_piecewise, shuffle_ideal
from regkern_core.dfa.sampling import random_dfa
from regkern_core.errors import InputError
from regkern_core.experiments.sweeps import sweep
from regkern_core.formats import from_regex, read_automaton, read_sample, to_svg
from regkern_core.kernels.exact import exact_kernel, universal_kernel
from regkern_core.kernels.features import RandomDFAFeatures
from regkern_core.kernels.subsequence import subsequence_gram, subsequence_kernel
from regkern_core.learners.baselines import AdaBoost, BestFeature, Majority, Regress
from regkern_core.learners.peers import EDSM, RPNI
from regkern_core.learners.random_dfa import RandomDFAClassifier
from regkern_core.learners.reglearn import RegLearn
from regkern_core.learners.search import SearchedDFAClassifier
from regkern_core.learners.subsequence import SubsequenceClassifier
from regkern_core.recovery import recover
from regkern_core.samples.distribution import Distribution
from regkern_core.samples.sample import draw_sample, draw_split

__version__ = "0.2.0"

# An automaton draws itself in a notebook. It is told how from here, because dfa/ imports nothing from formats/.
DFA._draw = to_svg

__all__ = [
    "DFA",
    "EDSM",
    "RPNI",
    "AdaBoost",
    "BestFeature",
    "Distribution",
    "InputError",
    "Majority",
    "RandomDFAClassifier",
    "RandomDFAFeatures",
    "RegLearn",
    "Regress",
    "SearchedDFAClassifier",
    "SubsequenceClassifier",
    "count_ones",
    "divisible",
    "draw_sample",
    "draw_split",
    "exact_kernel",
    "from_formula",
    "from_regex",
    "parity",
    "piecewise_obstacle",
    "random_dfa",
    "random_piecewise",
    "read_automaton",
    "read_sample",
    "recover",
    "shortest_difference",
    "shuffle_ideal",
    "subsequence_gram",
    "subsequence_kernel",
    "sweep",
    "tomita",
    "universal_kernel",
]
