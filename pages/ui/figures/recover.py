"""What the Recover page shows: who is questioned, each step of L*, and the result."""

from typing import Any

from pages.ui.figures.diagrams import diagram
from pages.ui.figures.fidelity import fidelity_chart
from pages.ui.figures.figure import Block, Figure, Row
from pages.ui.figures.observation_table import MOST_ROWS, table_html
from pages.ui.figures.wording import Html, cell, counted, headline, paragraph, percent, route
from pages.ui.pipeline import recovery, runs
from pages.ui.pipeline.families import target
from pages.ui.pipeline.learners import chosen_learner
from pages.ui.pipeline.recovery import Outcome, outcome
from pages.ui.pipeline.targets import Target
from pages.ui.settings.kinds import Field
from pages.ui.settings.learner import DRAWN, STAGE, T
from pages.ui.settings.values import Settings
from pages.ui.settings.views.recover import HYPOTHESIS, METHOD, STEP
from regkern_core import DFA
from regkern_core.dfa.alphabet import Word, short_word

_DIAGRAM_HEIGHT = 280
_ROWS_ON_A_SLIDE = 10

_HOW_IT_WORKS = (
    "L* asks a teacher whether strings are in the language, and keeps the answers in this table. When every row below "
    "the line equals one above it, the table is closed. When equal rows stay equal after one more symbol, it is "
    "consistent. A table that is both describes an automaton, the hypothesis. The teacher then agrees with it, or "
    "names a string that it gets wrong: a counterexample."
)
_STEP_TITLES = {
    "start": "Start",
    "close": "A new state",
    "split": "A new column",
    "guess": "A hypothesis",
    "counterexample": "A counterexample",
    "agree": "Done",
    "stop": "Out of budget",
}


def _place(s: Settings) -> str:
    """How far along Learn's timeline the classifier is."""
    timeline = chosen_learner(s).timeline
    if generations := runs.generations_bred(s):
        return f"after {counted(generations, 'generation')} of breeding"
    if timeline == "automata":
        drawn = min(s[DRAWN] or s[T], s[T])
        return "with all its automata drawn" if drawn == s[T] else f"with {drawn:,} of its {s[T]:,} automata drawn"
    if timeline == "stages":
        last = len(runs.stages(s))
        return f"at stage {s[STAGE]} of {last} of its search" if 0 < s[STAGE] < last else "at the end of its search"
    return ""


def who_answers(s: Settings) -> str:
    """A sentence that says which classifier is being questioned."""
    if not recovery.asks_classifier(s):
        return f"L* is questioning the target itself, “{target(s).title}”. No classifier is involved."
    run = runs.run(s)
    verb = "The search is reading the answers of" if s[METHOD] == "search" else "L* is questioning"
    parts = [
        f"{verb} Learn's classifier: “{run.learner.name}”",
        f"trained on {counted(len(runs.data(s).train), 'string')} for “{target(s).title}”",
        _place(s),
    ]
    return f"{', '.join(filter(None, parts))}. Its test accuracy is {percent(run.result.test.value)}."


def step_heading(s: Settings) -> Html:
    """Which step of L* this is, and why it was taken."""
    steps = outcome(s).recovery.steps
    number = recovery.step_number(s)
    step = steps[number - 1]
    title = headline(
        f"Step {number} of {len(steps)}: {_STEP_TITLES[step.kind]}",
        f"{counted(step.queries, 'query', 'queries')} so far",
    )
    return Html(f'<div class="step-reason" data-step="{number}">{title}{paragraph(step.reason)}</div>')


def step_table(s: Settings, most_rows: int = MOST_ROWS) -> Html:
    """The observation table, with what this step added marked."""
    found = outcome(s).recovery
    number = recovery.step_number(s)
    before = found.steps[max(number - 2, 0)]
    step = found.steps[number - 1]
    return table_html(
        found.table(step),
        old_prefixes=before.n_prefixes,
        old_suffixes=before.n_suffixes,
        marked=step.told_apart,
        most_rows=most_rows,
    )


def step_hypothesis(s: Settings) -> list[Html]:
    """The latest hypothesis, with the path of this step's counterexample."""
    steps = outcome(s).recovery.steps[: recovery.step_number(s)]
    step = steps[-1]
    if step.hypothesis is None:
        return [paragraph(_HOW_IT_WORKS), paragraph("There is no hypothesis yet.")]
    made_at = next(number for number, earlier in enumerate(steps, 1) if earlier.hypothesis is step.hypothesis)
    sentence = f"The hypothesis of step {made_at} has {counted(step.hypothesis.n_states, 'state')}."
    path = []
    if step.counterexample is not None:
        path = step.hypothesis.path(step.counterexample)
        sentence += f" The counterexample {short_word(step.counterexample)} takes the path {route(path)}."
    return [diagram(step.hypothesis, _DIAGRAM_HEIGHT, path), paragraph(sentence)]


def _compared(found: str, difference: Word | None, known: DFA | None) -> tuple[bool | None, str]:
    """Finish a sentence about an automaton with how it compares with the target."""
    if known is None:
        return None, f"{found}. There is no target to compare it with."
    if difference is None:
        return True, f"{found}, equivalent to the target."
    does = "accepts" if set(difference) <= set(known.alphabet) and known.accepts(difference) else "rejects"
    apart = f"The shortest string that tells them apart is {short_word(difference)}, which the target {does}."
    return False, f"{found}, not the target. {apart}"


def recovery_line(result: Outcome, language: Target) -> tuple[bool | None, str]:
    """Whether the target was recovered (`None` if that cannot be known), and one line that says so."""
    found = result.recovery
    size = f"a DFA of {counted(found.dfa.n_states, 'state')}"
    if not found.steps:
        opening = f"The search finds {size}"
    elif found.converged:
        opening = f"L* recovers {size}"
    else:
        opening = f"L* runs out of budget; its {'last' if found.fidelity is None else 'most faithful'} guess is {size}"
    return _compared(opening, result.difference, language.dfa)


def _lstar_missed_the_mistakes(s: Settings) -> bool:
    """Given that the target is shown: whether L* agreed on it with a classifier that is not always right."""
    found = outcome(s).recovery
    if not (recovery.asks_classifier(s) and found.steps and found.converged):
        return False
    return recovery.chosen(s).hypothesis is found.chosen and runs.run(s).result.test.value < 1


def result_line(s: Settings) -> Html:
    """How the hypothesis that is shown compares with the target."""
    choice = recovery.chosen(s)
    if choice.hypothesis is outcome(s).recovery.chosen:
        is_target, line = recovery_line(outcome(s), target(s))
    else:
        opening = f"Hypothesis {choice.number} is a DFA of {counted(choice.hypothesis.n_states, 'state')}"
        is_target, line = _compared(opening, choice.difference, target(s).dfa)
    if is_target is False and (right := recovery.right_hypothesis(s)):
        line += f" Hypothesis {right} was the target."
    if is_target and _lstar_missed_the_mistakes(s):
        line += " The classifier does make mistakes, but L* asked about none of them."
    style = {True: "same", False: "different", None: "unknown"}[is_target]
    return Html(f'<p class="recovered {style}">{cell(line)}</p>')


def _with_difference(s: Settings, dfa: DFA, height: int, names: tuple[str, ...] = ()) -> Html:
    """A diagram, with the path of the shortest string on which the result and the target differ."""
    word = recovery.chosen(s).difference
    path = dfa.path(word) if word is not None and set(word) <= set(dfa.alphabet) else []
    return diagram(dfa, height, path, names=names)


def recovered_card(s: Settings, height: int = _DIAGRAM_HEIGHT) -> list[Html]:
    hypothesis = recovery.chosen(s).hypothesis
    aside = counted(hypothesis.n_states, "state")
    if hypothesis.fidelity is not None:
        aside += f", fidelity {percent(hypothesis.fidelity)}"
    return [headline("Recovered", aside), _with_difference(s, hypothesis.dfa.minimize(), height)]


def target_card(s: Settings, height: int = _DIAGRAM_HEIGHT) -> list[Html]:
    """The target to compare with. There is nothing if it is not known."""
    known = target(s)
    if known.dfa is None:
        return []
    title = headline("Target", counted(known.dfa.n_states, "state"))
    return [title, _with_difference(s, known.dfa, height, known.state_names)]


def footnote(s: Settings) -> str:
    budget = outcome(s).budget
    if s[METHOD] == "search":
        note = f"The search ran at {budget}. It overlooks scattered mistakes, but not those that follow a pattern."
    else:
        note = f"L* has a budget of {budget}."
    if target(s).dfa is None:
        return note
    note += " The comparison with the target is exact, over all strings."
    return note if recovery.chosen(s).difference is None else f"{note} The path of that shortest string is marked."


def _result_blocks(s: Settings) -> list[Block]:
    return [result_line(s), Row([card for card in (recovered_card(s), target_card(s)) if card])]


def _step_blocks(s: Settings) -> list[Block]:
    if recovery.is_finished(s):
        return [step_heading(s), *_result_blocks(s)]
    return [step_heading(s), Row([[step_table(s, _ROWS_ON_A_SLIDE)], step_hypothesis(s)])]


def _result_inputs(s: Settings) -> list[Field[Any]]:
    return [*recovery.recovery_inputs(s), HYPOTHESIS]


FIGURES = {
    "step": Figure(
        "L*, step by step", lambda s: [*_result_inputs(s), STEP], _step_blocks, lambda s: s[METHOD] == "lstar"
    ),
    "result": Figure("The recovered automaton", _result_inputs, _result_blocks, lambda s: s[METHOD] == "search"),
    "fidelity": Figure(
        "Size against fidelity",
        _result_inputs,
        lambda s: [fidelity_chart(s)],
        lambda s: recovery.asks_classifier(s) and recovery.is_finished(s),
    ),
}
