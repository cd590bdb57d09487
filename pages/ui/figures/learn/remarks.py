"""What a careful reader should know about a run, beyond what the timeline shows."""

from pages.ui.figures.wording import counted, interval, percent
from pages.ui.pipeline import runs
from pages.ui.pipeline.families import target
from pages.ui.settings.learner import N
from pages.ui.settings.values import Settings


def _about_the_automata(s: Settings, run: runs.Run) -> str:
    model = run.model
    if run.learner.tries_sizes:
        why = "it has the widest margin" if model.margin_ else "none separates the sample, and it misses fewest"
        return f"It tried automata of 1 to {len(model.candidates_)} states, and chose {model.max_states_}: {why}."
    if runs.generations_bred(s):
        return (
            "These automata were bred on the training strings. That is RegKern's addition, and the paper's "
            "guarantees, which assume automata drawn blind, do not cover it."
        )
    if runs.uses_every_automaton(s):
        return f"Only {len(model.automata_):,} automata have at most {counted(s[N], 'state')}, so all are used."
    return ""


def remarks(s: Settings) -> list[str]:
    run = runs.run(s)
    test = run.result.test
    found = [
        *target(s).notes,
        f"It gets {test.right:,} of {counted(test.total, 'test string')} right, or {percent(test.value)}. "
        f"With 95% confidence, this one classifier is right on {interval(test)} of all such strings. "
        "Another seed trains another classifier, which may well fall outside that range.",
        _about_the_automata(s, run),
    ]
    if run.learner.has_margin and run.model.C_ is not None:
        found.append(f"Its weights may get a training label wrong, at a price of C = {run.model.C_:g}: a soft margin.")
    return [remark for remark in found if remark]
