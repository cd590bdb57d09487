"""Pictures of a sample as the classifier sees it: scores, the Gram matrix, and the separating line."""

from typing import Any

import numpy as np
import pandas as pd

from pages.ui.figures.charts import CLASSES, GREY, MAIN, Chart, Spec, axis, hover, rule
from pages.ui.figures.wording import counted
from pages.ui.pipeline import runs
from pages.ui.pipeline.cache import cached
from pages.ui.pipeline.samples import split
from pages.ui.settings.values import Settings
from regkern_core.dfa.alphabet import short_word, show_word
from regkern_core.experiments.geometry import by_class, flatten
from regkern_core.samples.words import Words

_MOST_DOTS, _MOST_ROWS = 600, 100


def names(words: Words) -> list[str]:
    return [hover(short_word(word)) for word in words]


def scores_chart(s: Settings, pinned: Settings | None = None) -> Chart:
    """Each string's score, in one row for each class and sample, with the margin and the support strings marked."""
    run, data = runs.run(s), split(s)
    support = np.isin(np.arange(len(data.train)), getattr(run.model, "support_", []))
    parts = [("Training", data.train, run.result.train_scores), ("Test", data.test, run.result.test_scores)]
    if pinned:
        parts.append(("Pinned, test", split(pinned).test, runs.run(pinned).result.test_scores))
    traces: list[Spec] = []
    rings: dict[str, list[Any]] = {"x": [], "y": [], "text": []}
    for row, (_, sample, scores) in enumerate(parts):
        jitter = np.random.default_rng(0).uniform(0.04, 0.4, len(sample))
        height = np.round(np.where(sample.labels, jitter, -jitter) - row, 3)
        for label, (name, colour, marker) in CLASSES.items():
            shown = np.flatnonzero(sample.labels[:_MOST_DOTS] == label)
            spots = {
                "x": scores[shown].round(4).tolist(),
                "y": height[shown].tolist(),
                "text": names(sample.words[shown]),
            }
            style = {"color": colour, "symbol": marker, "size": 6, "opacity": 0.7}
            traces.append({"name": name, "mode": "markers", "marker": style, "showlegend": row == 0, **spots})
            if row == 0:
                for key, values in spots.items():
                    rings[key] += [value for value, ringed in zip(values, support[shown], strict=True) if ringed]
    if run.learner.has_margin:
        ring = {"symbol": "circle-open", "size": 13, "color": GREY}
        traces.insert(0, {"name": "Support string", "mode": "markers", "marker": ring, "legendrank": 2000, **rings})
    rows = {"tickvals": [-row for row in range(len(parts))], "ticktext": [part[0] for part in parts], "showgrid": False}
    shapes = [rule(x=0, dash="solid"), *(rule(x=x, dash="dash") for x in (-1, 1) if run.learner.has_margin)]
    layout = {"xaxis": axis("Score: above 0 accepts"), "yaxis": axis("") | rows, "shapes": shapes}

    wrong = run.result.test.total - run.result.test.right
    sentence = f"{wrong:,} of {counted(len(data.test), 'test string')} fall on the wrong side of 0."
    if run.learner.has_margin:
        where = "on" if run.model.C_ is None else "on or past"
        sentence += (
            f" The dashed lines are the margin, and {counted(support.sum(), 'support string')} lie {where} them."
        )
    numbers = pd.concat(
        pd.DataFrame({"sample": name, "in language": sample.labels, "score": scores}) for name, sample, scores in parts
    )
    hovering = {"hovertemplate": "%{text}<br>score %{x:.3f}<extra></extra>"}
    return Chart([trace | hovering for trace in traces], layout, numbers, sentence)


@cached(runs.run_inputs)
def gram_chart(s: Settings) -> Chart:
    """The kernel estimate between training strings, sorted by class."""
    sample = by_class(split(s).train, _MOST_ROWS)
    bits = runs.run(s).model.features_.bits(sample.words)
    gram, text = bits.gram().astype(float) / bits.width, names(sample.words)
    # Each row needs a name of its own, so each gets its number.
    labels, edge = [f"{place}: {name}" for place, name in enumerate(text, 1)], sample.labels.sum() - 0.5
    trace = {
        "type": "heatmap",
        "z": gram.astype(np.float32),
        "x": labels,
        "y": labels,
        "colorscale": [[0, "rgba(132,99,232,0)"], [1, MAIN]],
        "colorbar": {"thickness": 10, "outlinewidth": 0},
        "hovertemplate": "%{y}<br>%{x}<br>K = %{z:.3f}<extra></extra>",
    }
    halves = {"tickvals": [labels[int(edge / 2)], labels[int((edge + len(labels)) / 2)]], "ticktext": ["in", "not in"]}
    side = {"type": "category", "showgrid": False, **halves}
    shapes = [rule(x=edge, dash="solid"), rule(y=edge, dash="solid")]
    same = sample.labels[:, None] == sample.labels
    within, between = gram[same & ~np.eye(len(same), dtype=bool)], gram[~same]
    sentence = f"The kernel between {len(sample)} training strings."
    if within.size and between.size:
        sentence += f" It averages {within.mean():.3f} within a class and {between.mean():.3f} between the classes."
    words = list(map(show_word, sample.words))
    numbers = pd.DataFrame(gram, pd.Index(words, name="string"), words)
    return Chart(
        [trace], {"xaxis": side, "yaxis": side | {"autorange": "reversed"}, "shapes": shapes}, numbers, sentence
    )


@cached(runs.run_inputs)
def plane_chart(s: Settings) -> Chart:
    """The sample in two of its T dimensions: across the hyperplane, and along it."""
    model, sample = runs.run(s).model, split(s).train[:_MOST_DOTS]
    across, along = flatten(model, sample.words)
    traces = [
        {
            "name": name,
            "x": across[chosen].round(5).tolist(),
            "y": along[chosen].round(4).tolist(),
            "text": names(sample.words[chosen]),
            "mode": "markers",
            "marker": {"color": colour, "symbol": marker, "size": 8, "opacity": 0.75},
            "hovertemplate": "%{text}<extra></extra>",
        }
        for label, (name, colour, marker) in CLASSES.items()
        for chosen in [sample.labels == label]
    ]
    shapes, dimensions = [rule(x=0, dash="solid")], counted(len(model.coef_), "dimension")
    if model.C_ is None:
        shapes += [rule(x=side * model.margin_, dash="dash") for side in (-1, 1)]
        sentence = (
            f"Two of the {dimensions}. The solid line separates the classes, with a margin of {model.margin_:.3g}."
        )
    else:
        missed = runs.run(s).result.train
        why = "No hyperplane separates the sample, and the soft one" if model.margin_ is None else "The soft hyperplane"
        sentence = f"Two of the {dimensions}. {why} misses {counted(missed.total - missed.right, 'string')}."
    layout = {
        "xaxis": axis("Distance from the hyperplane"),
        "yaxis": axis("Widest direction along it"),
        "shapes": shapes,
    }
    numbers = {
        "string": list(map(show_word, sample.words)),
        "in language": sample.labels,
        "across": across,
        "along": along,
    }
    return Chart(traces, layout, pd.DataFrame(numbers), sentence)
