"""A sweep's chart, and what has to be said beside it."""

import pandas as pd

from pages.ui.figures import sweep_lines, sweep_maps
from pages.ui.figures.charts import Chart
from pages.ui.figures.race import listed
from pages.ui.figures.sweep_cells import Cells, cells, place_in_words
from pages.ui.figures.wording import counted
from pages.ui.pipeline.families import target_inputs
from pages.ui.pipeline.sweeps import Sweep
from pages.ui.settings.language import SEED

_PLACES_NAMED = 3  # For one reason. The table of trials has them all.


def _left_out(sweep: Sweep, found: Cells) -> list[str]:
    """Why an entrant is missing, or flat."""
    sentences = []
    if missing := [entrant.name for entrant in sweep.entrants if entrant not in found]:
        sentences.append(f"There is no margin to show for {listed(missing)}.")
    for axis in sweep.axes:
        if flat := [entrant.name for entrant in found if not sweep.affects(axis, entrant)]:
            sentences.append(f"Changing {axis.key} does nothing to {listed(flat)}.")
    return sentences


def _numbers(sweep: Sweep, found: Cells, measure: str) -> pd.DataFrame:
    rows = []
    for entrant, row in found.items():
        for cell in row:
            place = {axis.key: value for axis, value in zip(sweep.axes, cell.point, strict=True)}
            spread = {"least": cell.least, "most": cell.most, "scored": cell.scored, "refused": cell.refused}
            rows.append({"learner": entrant.key, **place, "seed": cell.seed, measure: cell.value, **spread})
    return pd.DataFrame(rows)


def sweep_chart(sweep: Sweep, table: pd.DataFrame, measure: str = "accuracy") -> Chart:
    """Lines if one setting varies, and heat maps if two do. `table` holds the trials run so far."""
    found = cells(sweep, table, measure)
    if sweep.is_map and found:
        traces, layout = sweep_maps.draw(sweep, found, measure)
        sentences = sweep_maps.in_words(sweep, found, measure)
    else:
        traces, layout = sweep_lines.draw(sweep, found, measure)
        sentences = sweep_lines.in_words(sweep, found, measure)
    if found and not sentences:
        sentences = ["No point has a score from every seed."]
    if measure == "margin" and any(cell.value == 0 for row in found.values() for cell in row):
        sentences.append("There is no margin where no vote gets every training label right.")
    if len(table) < len(sweep):
        sentences.insert(0, "Not every trial is in.")
    layout |= {"hovermode": "closest", "clickmode": "event+select"}
    return Chart(traces, layout, _numbers(sweep, found, measure), " ".join([*sentences, *_left_out(sweep, found)]))


def how_to_read(sweep: Sweep, table: pd.DataFrame) -> str:
    """What the marks of the chart stand for, if there are several seeds."""
    if len(sweep.seeds) == 1:
        return ""
    if sweep.is_map:
        sentences = ["Each cell shows the middle one of its seeds. Point at it for the worst and the best."]
    else:
        sentences = ["Each point is the middle one of its seeds, and the band runs from the worst to the best."]
    if SEED in target_inputs(sweep.base):
        sentences.append("Each seed draws its own target.")
    if (table["refusal"] != "").any():
        sentences.append(f"{'A star' if sweep.is_map else 'A hollow mark'} means that some seeds gave no score.")
    return " ".join(sentences)


def refusals(sweep: Sweep, table: pd.DataFrame) -> list[str]:
    """One line for each reason that a trial has no score: who, where and why."""
    names = {entrant.key: entrant.name for entrant in sweep.entrants}
    lines = []
    for reason, rows in table[table["refusal"] != ""].groupby("refusal", sort=False):
        points = sorted({tuple(row[axis.key] for axis in sweep.axes) for row in rows.to_dict("records")})
        places = "; ".join(place_in_words(sweep, point) for point in points[:_PLACES_NAMED])
        if len(points) > _PLACES_NAMED:
            places += f"; and {len(points) - _PLACES_NAMED} more"
        who = listed(names[key] for key in rows["learner"].unique())
        lines.append(f"No score for {who} in {counted(len(rows), 'trial')} (at {places}). {reason}")
    return lines
