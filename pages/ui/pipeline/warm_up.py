"""Small runs that use every compiled loop, so that no click has to wait for the compiler.

Run as a program, this fills numba's cache on disk: `python -m pages.ui.pipeline.warm_up`.
"""

import numpy as np

import regkern_core as rk
from pages.ui.pipeline import runs
from pages.ui.pipeline.learners import LEARNERS
from pages.ui.settings.language import BASE
from pages.ui.settings.learner import EFFORT, GENERATIONS, LEARNER, SOFT, C, N, T
from pages.ui.settings.sample import BALANCED, M
from pages.ui.settings.values import Settings
from regkern_core.learners.descent import Points


def first_page() -> None:
    """The run that a visitor sees first."""
    runs.vote(Settings())


def everything_else() -> None:
    """The other runs, those first that a visitor is likely to ask for first."""
    small = Settings().but({M: 60, BALANCED: True, T: 200, EFFORT: 0.05})
    for changes in {GENERATIONS: 1}, {T: 10, N: 8}, {T: 40, N: 3}, {T: 5000, N: 18}, {BASE: 36, N: 40}:
        runs.vote(small.but(changes))
    rk.piecewise_obstacle(rk.from_formula("ab"))
    rk.exact_kernel("0", "1", 2)
    for learner in LEARNERS:
        runs.run(small.but({LEARNER: learner, SOFT: True, C: 0.1}))
    rk.SubsequenceClassifier(max_length=1).fit(["ab", "ba", "a", "b"], [1, 1, 0, 0])
    Points(np.ones((1, 1), np.float32), explicit=True).scores(np.ones(1))


if __name__ == "__main__":
    first_page()
    everything_else()
