"""How one seed becomes a sample and a set of features.

The app and `sweep` both follow this rule, so a sweep's trial with seed k is the app's run with `seed=k`.
"""

from regkern_core.streams import derive


def sample_seed(seed: int, draw: int = 0) -> int:
    """The `random_state` of the training and test strings. Another `draw` gives another sample."""
    return derive(seed, "sample", draw)


def feature_seed(seed: int, draw: int = 0) -> int:
    """The `random_state` of the learner. Another `draw` gives it other random automata."""
    return derive(seed, "features", draw)
