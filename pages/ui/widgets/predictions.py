"""The button that saves predictions for the rows of the visitor's files that have no label."""

from pages.ui.figures.wording import counted
from pages.ui.pipeline import predictions
from pages.ui.settings.values import Settings
from pages.ui.widgets import downloads, text


def predictions_button(s: Settings) -> None:
    """There is a button only if there are such rows."""
    if count := len(predictions.unlabelled_words(s)):
        with text.explained():
            label = f"Predictions for {counted(count, 'unlabelled row')}"
            downloads.button(label, predictions.writer(s), "regkern-predictions.csv")
