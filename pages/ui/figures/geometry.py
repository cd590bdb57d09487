"""Pictures of a sample as the classifier sees it: scores, the kernel of each two strings, and the separating line."""

import numpy as np
import pandas as pd

from pages.ui.figures.charts import CLASSES, GREY, MAIN, Chart, Spec, axis, hover, rule
from pages.ui.figures.wording import counted
from pages.ui.pipeline import kernel, runs
from pages.ui.settings.values import Settings
from regkern_core.dfa.alphabet import short_word, show_word
from regkern_core.samples.sample import Sample
from regkern_core.samples.words import Words

_MOST_DOTS = 600  # In one row of scores. More would only hide each other.


def _names(words: Words) -> list[str]:
    return [hover(short_word(word)) for word in words]


def _dots(sample: Sample, x: np.ndarray, y: np.ndarray, shown: np.ndarray) -> Spec:
    """A dot at (x, y) for each of the strings `shown`."""
    words = _names(sample.words[shown])
    return {"x": x[shown].round(5).tolist(), "y": y[shown].round(4).tolist(), "text": words, "mode": "markers"}


def _by_class(sample: Sample, x: np.ndarray, y: np.ndarray, size: int) -> list[Spec]:
    """One trace of dots for each class, in its colour and shape."""
    traces = []
    for label, (name, colour, symbol) in CLASSES.items():
        shown = np.flatnonzero(sample.labels[:_MOST_DOTS] == label)
        marker = {"color": colour, "symbol": symbol, "size": size, "opacity": 0.7}
        traces.append(_dots(sample, x, y, shown) | {"name": name, "marker": marker})
    return traces


def _heights(sample: Sample, row: int) -> np.ndarray:
    """Strings in the language are scattered above the middle of their row, and the others below it."""
    scatter = np.random.default_rng(0).uniform(0.04, 0.4, len(sample))
    return np.where(sample.labels, scatter, -scatter) - row


def scores_chart(s: Settings, pinned: Settings | None = None) -> Chart:
    """Each string's score, in one row for each class and sample, with the margin and the support strings marked."""
    run = runs.run(s)
    data = runs.data(s)
    rows = {"Training": (data.train, run.result.train_scores), "Test": (data.test, run.result.test_scores)}
    if pinned:
        rows["Pinned, test"] = runs.data(pinned).test, runs.run(pinned).result.test_scores
    traces: list[Spec] = []
    for row, (sample, scores) in enumerate(rows.values()):
        traces += [trace | {"showlegend": row == 0} for trace in _by_class(sample, scores, _heights(sample, row), 6)]

    shapes = [rule(x=0, dash="solid")]
    wrong = run.result.test.total - run.result.test.right
    sentence = f"On the wrong side of 0: {wrong:,} of {counted(len(data.test), 'test string')}."
    if run.learner.has_margin:
        support = run.model.support_
        rings = _dots(data.train, run.result.train_scores, _heights(data.train, 0), support[support < _MOST_DOTS])
        ring = {"symbol": "circle-open", "size": 13, "color": GREY}
        traces.insert(0, rings | {"name": "Support string", "marker": ring, "legendrank": 2000})
        shapes += [rule(x=-1, dash="dash"), rule(x=1, dash="dash")]
        where = "on" if run.model.C_ is None else "on or past"
        sentence += (
            f" The dashed lines are the margin. The vote rests on the {counted(len(support), 'support string')} "
            f"{where} them."
        )

    row_names = {"tickvals": [-row for row in range(len(rows))], "ticktext": list(rows), "showgrid": False}
    layout = {"xaxis": axis("Score: above 0 accepts"), "yaxis": axis("") | row_names, "shapes": shapes}
    numbers = pd.concat(
        pd.DataFrame({"sample": name, "in language": sample.labels, "score": scores})
        for name, (sample, scores) in rows.items()
    )
    hovering = {"hovertemplate": "%{text}<br>score %{x:.3f}<extra></extra>"}
    return Chart([trace | hovering for trace in traces], layout, numbers, sentence)


def gram_chart(s: Settings) -> Chart:
    """The kernel of each two training strings, sorted by class. The learner must vote with random automata."""
    sample, gram = kernel.gram(s)
    # Each row needs a name of its own, so each gets its number.
    labels = [f"{place}: {name}" for place, name in enumerate(_names(sample.words), 1)]
    trace = {
        "type": "heatmap",
        "z": gram.astype(float).round(4),
        "x": labels,
        "y": labels,
        "colorscale": [[0, "rgba(132,99,232,0)"], [1, MAIN]],
        "colorbar": {"thickness": 10, "outlinewidth": 0},
        "hovertemplate": "%{y}<br>%{x}<br>%{z:.1%} accept both<extra></extra>",
    }
    edge = sample.labels.sum() - 0.5  # Between the classes.
    middles = [labels[int(edge / 2)], labels[int((edge + len(labels)) / 2)]]
    side = {"type": "category", "showgrid": False, "tickvals": middles, "ticktext": ["In the language", "Not in it"]}
    layout = {
        "xaxis": side,
        "yaxis": side | {"autorange": "reversed", "tickangle": -90},
        "shapes": [rule(x=edge, dash="solid"), rule(y=edge, dash="solid")],
    }

    same_class = sample.labels[:, None] == sample.labels
    within = gram[same_class & ~np.eye(len(sample), dtype=bool)]
    between = gram[~same_class]
    sentence = (
        f"A row and a column for each of {len(sample)} strings, with like endings side by side. A cell is the share of "
        "the automata that accept both."
    )
    if within.size and between.size:
        sentence += f" It averages {within.mean():.3f} within a class, and {between.mean():.3f} between the classes."
    words = list(map(show_word, sample.words))
    return Chart([trace], layout, pd.DataFrame(gram, pd.Index(words, name="string"), words), sentence)


def plane_chart(s: Settings) -> Chart:
    """The sample in two of its T dimensions: across the boundary that the vote draws, and along it."""
    run = runs.run(s)
    model = run.model
    sample, across, along = kernel.plane(s)
    traces = [trace | {"hovertemplate": "%{text}<extra></extra>"} for trace in _by_class(sample, across, along, 8)]
    shapes = [rule(x=0, dash="solid")]
    sentence = f"Each string is a point in {counted(len(model.coef_), 'dimension')}, one for each automaton's answer."
    missed = counted(run.result.train.total - run.result.train.right, "string")
    if model.C_ is None:
        shapes += [rule(x=-model.margin_, dash="dash"), rule(x=model.margin_, dash="dash")]
        sentence += (
            f" Seen from this side, the vote is a line that separates the classes, with a margin of "
            f"{model.margin_:.3g} to each dashed line."
        )
    elif model.margin_ is None:
        sentence += f" No vote separates the classes. This one, the solid line, misses {missed}."
    else:
        sentence += f" The vote, the solid line, has a soft margin and misses {missed}."
    layout = {
        "xaxis": axis("Distance from the vote's boundary"),
        "yaxis": axis("Place along the boundary"),
        "shapes": shapes,
    }
    words = list(map(show_word, sample.words))
    numbers = pd.DataFrame({"string": words, "in language": sample.labels, "across": across, "along": along})
    return Chart(traces, layout, numbers, sentence)
