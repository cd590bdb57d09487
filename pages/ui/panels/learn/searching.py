"""A search takes seconds, so its best automaton so far is shown while it runs."""

from pages.ui.figures.wording import counted, percent
from pages.ui.pipeline import runs
from pages.ui.pipeline.learners import chosen_learner
from pages.ui.server import work
from pages.ui.settings.values import Settings
from pages.ui.widgets import text
from pages.ui.widgets.slot import Slot


def train_in_sight(s: Settings) -> None:
    """Train a learner that works in stages. Any other is left for the player to train."""
    place = Slot()
    learner = chosen_learner(s)
    is_due = work.every(0.3)

    def show(stages: list[runs.Stage]) -> None:
        if not is_due():
            return
        share, run = stages[-1]
        with place.provisional():
            score = f"It gets {percent(run.result.test.value)} of the test strings right."
            text.heading("Best so far", f"after {share:.0%} of the search", score)
            if learner.best_automaton:
                best = learner.best_automaton(run.model)
                text.diagram(best, 300)
                text.say(f"This automaton has {counted(best.n_states, 'state')}.")

    if learner.timeline == "stages":
        runs.stages(s, watch=show)
        place.final()
