"""Several learners on the same sample, with AALpy's RPNI and EDSM among them."""

import itertools
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, cast

import pandas as pd

from pages.ui.figures import charts
from pages.ui.figures.charts import GREY, MAIN, SECOND, Chart, axis
from pages.ui.figures.wording import counted, percent
from pages.ui.pipeline import runs
from pages.ui.pipeline.admission import room_for, room_for_process
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.cost import Cost
from pages.ui.pipeline.learner import OURS
from pages.ui.pipeline.learners import LEARNERS, chosen_learner
from pages.ui.pipeline.samples import sample_inputs, split
from pages.ui.server import work
from pages.ui.settings.kinds import Number
from pages.ui.settings.learner import LEARNER
from pages.ui.settings.sample import FIRST, LENGTH, NOISE, M, is_generated, is_random
from pages.ui.settings.values import Settings
from pages.ui.settings.views.compare import PATIENCE
from pages.ui.widgets import plots
from regkern_core import DFA, InputError
from regkern_core.learners.evaluation import Evaluation, judge
from regkern_core.learners.peers import Peer, run_peer
from regkern_core.samples.words import accepted

PEERS, CLASSICAL = ("RPNI", "EDSM"), "AALpy, state merging"
# Quickest first, so that the chart fills at once.
EVERYONE = ("majority", "best", "svm", "regress", "adaboost", "subsequence", "reglearn", "search", *PEERS)
RIVALS = ("search", "svm", "subsequence", *PEERS)


class Entry(NamedTuple):
    name: str
    source: str
    result: Evaluation | None = None
    seconds: float = float("nan")
    size: str = ""  # The model's size or, with no result, why there is none.
    dfa: DFA | None = None


def _size(s: Settings, model: Any) -> str:
    if chosen_learner(s).votes_of == "subsequences":
        return counted(len(model.support_), "support string")
    if chosen_learner(s).votes_of is None:
        return "one label"
    sizes = runs.vote(s).automata.sizes[model.coef_ != 0]
    return f"{counted(len(sizes), 'DFA')}, {counted(sizes.sum(), 'state')}"


@cached(lambda s: [*sample_inputs(s), PATIENCE])
def _peer(s: Settings, name: str) -> Entry:
    data = split(s)
    with room_for(Cost(0, 1000 * len(data.train.words.codes))), room_for_process():
        found = run_peer(cast(Peer, name), data.train, s[PATIENCE])
    if found.dfa is None:
        why = f"stopped after {s[PATIENCE]} s" if found.outcome == "out of time" else f"stopped: {found.outcome}"
        return Entry(name, CLASSICAL, size=why)
    result = judge(data, accepted(found.dfa, data.train.words), accepted(found.dfa, data.test.words))
    return Entry(name, CLASSICAL, result, found.seconds, f"1 DFA, {counted(found.dfa.n_states, 'state')}", found.dfa)


def entry(s: Settings, key: str) -> Entry:
    """One learner's result. If it refuses the job, the entry says why."""
    if key in PEERS:
        return _peer(s, key)
    s, learner = runs.finished(s).but({LEARNER: key}), LEARNERS[key]
    try:
        run = runs.run(s)
    except InputError as error:
        return Entry(learner.name, learner.source, size=str(error))
    dfa = learner.best_automaton(run.model) if learner.best_automaton else None
    return Entry(learner.name, learner.source, run.result, run.seconds, _size(s, run.model), dfa)


def ranked(entries: list[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: -entry.result.test.value if entry.result else 1)


def _standing(done: list[tuple[Entry, Evaluation]]) -> str:
    best = done[0][1].test
    winners = [entry.name for entry, result in done if result.test.right == best.right]
    sentence = f"{', '.join(winners)} {'leads' if len(winners) == 1 else 'share the lead'} with {percent(best.value)}."
    for entry, result in done:
        if entry.source == OURS and entry.name not in winners:
            chance = ", which could be chance" if result.test.high >= best.low else ""
            sentence += f" Our search loses here, by {100 * (best.value - result.test.value):.1f} points{chance}."
    return sentence


def race_chart(entries: list[Entry]) -> Chart:
    done = [(entry, entry.result) for entry in ranked(entries) if entry.result]
    rows = [(e.name, e.source, r.test.value, r.test.low, r.test.high, r.unseen.value, e.seconds) for e, r in done]
    table = pd.DataFrame(rows, columns=["learner", "source", "test", "low", "high", "unseen", "seconds"])
    looks = {OURS: ("Ours", MAIN, "diamond"), CLASSICAL: ("State merging", GREY, "square")}
    traces = [
        {
            "name": name,
            "x": part["test"].tolist(),
            "y": part["learner"].tolist(),
            "mode": "markers",
            "marker": {"color": colour, "symbol": marker, "size": 11},
            "error_x": {
                "array": (part["high"] - part["test"]).tolist(),
                "arrayminus": (part["test"] - part["low"]).tolist(),
                "color": colour,
            },
        }
        for (name, colour, marker), part in table.groupby(
            table["source"].map(lambda source: looks.get(source, ("The two texts", SECOND, "circle"))), sort=False
        )
    ]
    order = {"type": "category", "categoryarray": table["learner"].tolist()[::-1], "showgrid": True}
    layout = {"xaxis": axis("Test accuracy, with 95% intervals", percent=True), "yaxis": order, "showlegend": True}
    return Chart(traces, layout, table, _standing(done) if done else "No learner has finished.")


def grid(s: Settings, across: str) -> tuple[Number[Any], Sequence[float]] | None:
    """The setting that a curve moves, and its values; or `None` if this sample has no such setting."""
    if across == "m":
        size = len(split(s).train)
        part = [count for count in (30, 100, 300, 1000, 3000) if count < size]
        return (M, sorted({30, 100, 300, 1000, size})) if is_random(s) else (FIRST, [*part, size])
    if across == "length":
        return (LENGTH, (4, 8, 15, 30, 60)) if is_random(s) else None
    return (NOISE, (0.0, 0.05, 0.1, 0.2)) if is_generated(s) else None


def along(s: Settings, across: str, keys: Sequence[str], live: plots.Live) -> None:
    """Fill `live` with accuracy as one setting moves."""
    if (moving := grid(s, across)) is None:
        raise InputError(
            "This curve needs strings drawn at random from a known target. Choose a language to draw from."
        )
    (field, values), found = moving, list[tuple[float, Entry]]()

    def scored() -> int:
        return sum(entry.result is not None for _, entry in found)

    with work.showing(scored, lambda: live.update(_curve(field, values, found))):
        for value, key in itertools.product(values, keys):
            with suppress(InputError):  # The sample itself may be refused at this value.
                found.append((value, entry(s.but({field: value}), key)))
    if not scored():
        raise InputError("No learner could learn from any of these samples. Balance the classes, or change the target.")
    live.finish(_curve(field, values, found))


def _curve(field: Number[Any], values: Sequence[float], found: list[tuple[float, Entry]]) -> Chart:
    rows = [(e.name, x, e.result.test.value, e.result.test.low, e.result.test.high) for x, e in found if e.result]
    table, end = pd.DataFrame(rows, columns=["series", "x", "value", "low", "high"]), rows[-1][1]
    last = sorted((row for row in rows if row[1] == end), key=lambda row: -row[2])
    sentence = (
        f"At the last point, {field.show(end)}: " + "; ".join(f"{row[0]} {percent(row[2])}" for row in last) + "."
    )
    if gaps := [f"{entry.name} at {field.show(x)}" for x, entry in found if not entry.result]:
        sentence += f" Stopped or refused: {'; '.join(gaps)}."
    ticks = {"tickvals": list(values), "ticktext": [field.show(value) for value in values]}
    layout = {"xaxis": axis(field.label, log=field is not NOISE) | ticks}
    layout["yaxis"] = charts.accuracy_axis("Test accuracy", table["low"].min())
    return Chart(charts.series(table), layout | {"showlegend": True}, table, sentence)
