"""The classifier's answers for the rows of the visitor's files that have no label."""

from collections.abc import Callable

from pages.ui.pipeline import runs
from pages.ui.pipeline.cost import Cost
from pages.ui.pipeline.samples import files, split
from pages.ui.settings.values import Settings
from regkern_core.dfa.alphabet import Word
from regkern_core.formats import predictions_csv


def unlabelled_words(s: Settings) -> list[Word]:
    """Those of the training file, and then those of the test file."""
    return [word for file in files(s) for word in file.unlabelled()]


def _unlabelled_ids(s: Settings) -> list[str] | None:
    """The id of each unlabelled row, blank if its file has none; or `None` if no such row has one."""
    ids: list[str] = []
    for file in files(s):
        ids += file.unlabelled_ids() or [""] * file.labels.count(None)
    return ids if any(ids) else None


def writer(s: Settings) -> Callable[[], str]:
    """A function that gives the predictions as CSV. Too much work is refused now, before anybody asks for them."""
    words = unlabelled_words(s)
    usual_length = split(s).train.words.lengths.mean() + 1
    steps = runs.cost(s).per_word * sum(len(word) + 1 for word in words) / usual_length
    Cost(steps).check("Bring fewer unlabelled rows to get predictions, or choose a quicker learner.")
    model = runs.run(s).model

    def write() -> str:
        scores = model.decision_function(words)
        return predictions_csv(words, (scores > 0).tolist(), scores, ids=_unlabelled_ids(s))

    return write
