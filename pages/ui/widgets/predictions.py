"""The classifier's answers for the rows of the visitor's files that have no label."""

from functools import partial

from pages.ui.figures.wording import counted
from pages.ui.pipeline import runs
from pages.ui.pipeline.cost import Cost
from pages.ui.pipeline.samples import files, split
from pages.ui.settings.values import Settings
from pages.ui.widgets import downloads, text
from regkern_core import formats
from regkern_core.dfa.alphabet import Word
from regkern_core.learners.base import WordClassifier


def _predictions(model: WordClassifier, words: list[Word]) -> str:
    scores = model.decision_function(words)
    return formats.predictions_csv(words, (scores > 0).tolist(), scores)


def predictions_button(s: Settings) -> None:
    """There is a button only if there are such rows."""
    words = [word for file in files(s) for word in file.unlabelled()]
    if not words:
        return
    model = runs.run(s).model
    usual_length = split(s).train.words.lengths.mean() + 1
    with text.explained():
        steps = runs.cost(s).per_word * sum(len(word) + 1 for word in words) / usual_length
        Cost(steps).check("Bring fewer unlabelled rows to get predictions, or choose a quicker learner.")
        label = f"Predictions for {counted(len(words), 'unlabelled row')}"
        downloads.button(label, partial(_predictions, model, words), "regkern-predictions.csv")
