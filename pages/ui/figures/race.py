"""The race as a table with bars, and the sentences that say who won and what they found."""

from collections.abc import Iterable, Sequence

import pandas as pd

from pages.ui.figures import charts
from pages.ui.figures.wording import Html, cell, counted, percent, sheet
from pages.ui.pipeline import catalogue
from pages.ui.pipeline.entrants import CLASSICAL, Entrant, entrants
from pages.ui.pipeline.learner import OURS, PAPER, REPORT
from pages.ui.pipeline.race import Entry, Found, Refusal, Standing, standings
from pages.ui.pipeline.samples import split
from pages.ui.settings.sample import NOISE, is_generated
from pages.ui.settings.values import Settings
from regkern_core.dfa.alphabet import short_word

CHANCE_NOTE = (
    "Only the test strings on which two learners disagree can tell them apart. A gap could be chance if those split "
    "as evenly as coin tosses might (McNemar's exact test, at 5%). Another sample may have another winner."
)
LSTAR_NOTE = "A vote is not one automaton, so Angluin's algorithm L* asks it questions and builds one from the answers."

_SOURCES = {PAPER: "paper", REPORT: "report", OURS: "ours", CLASSICAL: "classical"}

# These read on light and on dark, and leave blue and orange to mean accepted and rejected.
_COLOURS = (
    *(charts.MAIN, charts.PINNED, charts.GREY, "#b08900", charts.SECOND, "#a8683f", "#689f38"),
    *("#d1495b", "#26a9c4", "#b57bc4", "#5f7d8c", "#93934a"),  # These fall to the minor baselines.
)
_MARKERS = ("circle", "diamond", "triangle-down", "triangle-up", "square", "star", "hexagram", "bowtie", "pentagon")


def look(entrant: Entrant) -> tuple[str, str]:
    """An entrant's colour and marker, which are the same in every figure, whoever else is in it."""
    place = list(entrants()).index(entrant.key)
    return _COLOURS[place % len(_COLOURS)], _MARKERS[place % len(_MARKERS)]


def listed(names: Iterable[str]) -> str:
    """Names as "a, b and c"."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def noise_in_words(s: Settings) -> str:
    """How far the training labels can be trusted."""
    if not is_generated(s):
        return "The labels are those of your file."
    if s[NOISE]:
        return f"Each training label is wrong with a chance of {NOISE.show(s[NOISE])}."
    return "No label is wrong."


def conditions(s: Settings) -> str:
    """What every entrant is given."""
    data = split(s)
    return (
        f"Every learner sees the same {counted(len(data.train), 'string')} "
        f"({percent(data.train.labels.mean())} labelled as in the language), and is tested on {len(data.test):,} more. "
        f"{noise_in_words(s)}"
    )


def conclusion(outcomes: Sequence[Entry | Refusal]) -> str:
    """Who leads, and whether that could be chance."""
    table = standings(outcomes)
    if not table:
        return "No learner has finished."
    leaders = [row.entry.entrant.name for row in table if row.behind == 0]
    others = [row for row in table if row.behind > 0]
    best = percent(table[0].entry.result.test.value)
    lead = f"{leaders[0]} leads" if len(leaders) == 1 else f"{len(leaders)} learners share the lead"
    if not others:
        return f"{lead} with {best}."
    close = [row.entry.entrant.name for row in others if row.test.could_be_chance]
    if close:
        return f"{lead} with {best}, but the gap to {listed(close)} could be chance."
    runner_up = others[0].entry
    return (
        f"{lead} with {best}. Next is {runner_up.entrant.name} with {percent(runner_up.result.test.value)}, "
        "a gap too wide to be luck in the test strings."
    )


def _who(s: Settings, entrant: Entrant) -> Html:
    """The entrant's name and method. Any of its settings that was changed is named, since it may be a handicap."""
    changed = [field for field in entrant.controls(s) if s[field] != field.default]
    source = _SOURCES.get(entrant.source, entrant.source)
    tuning = f' <small class="tuning">{cell(catalogue.stated(s, changed))}</small>' if changed else ""
    name = f"<b>{cell(entrant.name)}</b> <small>({cell(source)})</small>"
    return Html(f'{name}{tuning}<small class="method">{cell(entrant.about)}</small>')


def _bar(entry: Entry) -> Html:
    accuracy = entry.result.test.value
    colour, _ = look(entry.entrant)
    bar = f'<span class="track"><span style="width: {100 * accuracy:.1f}%; background: {colour}"></span></span>'
    return Html(f'<span class="score">{bar}<b>{percent(accuracy)}</b></span>')


def _gap(row: Standing) -> Html:
    if row.behind == 0:
        return Html("<b>leads</b>")
    verdict = "could be chance" if row.test.could_be_chance else "beyond chance"
    return Html(f'{100 * row.behind:.1f} points<small class="method">{verdict}</small>')


def _effort(entry: Entry) -> Html:
    time = f"{entry.seconds * 1000:.0f} ms" if entry.seconds < 1 else f"{entry.seconds:.1f} s"
    return Html(f'{time}<small class="method">{cell(entry.size)}</small>')


def standings_table(s: Settings, outcomes: Sequence[Entry | Refusal], waiting: Sequence[Entrant] = ()) -> Html:
    """One row for each entrant: those with a result, best first; those without; and those that are still to run."""
    rows: list[list[str]] = []
    for row in standings(outcomes):
        rows.append([_who(s, row.entry.entrant), _bar(row.entry), _gap(row), _effort(row.entry)])
    for outcome in outcomes:
        if isinstance(outcome, Refusal):
            rows.append([_who(s, outcome.entrant), Html(f"<small>{cell(outcome.reason)}</small>"), "", ""])
    for entrant in waiting:
        rows.append([_who(s, entrant), "running…" if entrant is waiting[0] else "waiting", "", ""])
    return sheet(["Learner", "Test accuracy", "Behind by", "Time and size"], rows, "standings")


def numbers(outcomes: Sequence[Entry | Refusal]) -> pd.DataFrame:
    """The race, to download. The interval is the exact 95% one, and the p-value is the paired test's."""
    rows: list[dict[str, object]] = [
        {
            "learner": row.entry.entrant.name,
            "accuracy": row.entry.result.test.value,
            "low": row.entry.result.test.low,
            "high": row.entry.result.test.high,
            "accuracy_on_unseen": row.entry.result.unseen.value,
            "p_against_leader": row.test.p_value,
            "seconds": row.entry.seconds,
        }
        for row in standings(outcomes)
    ]
    for outcome in outcomes:
        if isinstance(outcome, Refusal):
            rows.append({"learner": outcome.entrant.name, "refusal": outcome.reason})
    return pd.DataFrame(rows)


def found_title(found: Found) -> str:
    return f"{found.entrant.name}, then L*" if found.by_lstar else found.entrant.name


def found_in_words(found: Found) -> str:
    """What an automaton is worth, and whether L* finished."""
    sentences = []
    if found.spent_budget:
        sentences.append(f"L* ran out of budget ({found.spent_budget}), so this is its closest guess.")
    if found.difference is not None:
        which = f"the string {short_word(found.difference, 20)}" if found.difference else "the empty string"
        sentences.append(f"It is wrong about {which}.")
    elif found.is_judged:
        sentences.append("It is exactly the target.")
    return " ".join(sentences)


def found_conclusion(outcomes: Sequence[Found | Refusal]) -> str:
    """How many of them found the target."""
    found = [outcome for outcome in outcomes if isinstance(outcome, Found)]
    if not found:
        return "No learner has finished."
    if not found[0].is_judged:
        return "There is no known target to hold these against."
    exact = sum(each.difference is None for each in found)
    if exact == len(outcomes):
        return f"All {exact} learners found exactly the target."
    return f"{exact or 'None'} of the {len(outcomes)} learners found exactly the target."
