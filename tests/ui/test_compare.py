"""Compare's numbers, and what it says about them."""

import io
import runpy

import numpy as np
import pandas as pd
import pytest

import regkern_core as rk
from pages.ui.figures import compare, experiments, sweeps
from pages.ui.figures import race as words
from pages.ui.pipeline import entrants as entrants_module
from pages.ui.pipeline import links, race, runs, sweep_script
from pages.ui.pipeline.entrants import entrants
from pages.ui.pipeline.learners import LEARNERS
from pages.ui.pipeline.sweeps import chosen_sweep
from pages.ui.settings.attachments import attach_sample
from pages.ui.settings.own_language import TRAIN_FILE
from regkern_core.learners.evaluation import judge
from regkern_core.learners.peers import PeerResult
from tests.ui import toys

SMALL = "m=40&tests=60&T=40&effort=0.05&compare.generations=2"


def settings(query):
    return links.open_link(f"/compare?{SMALL}&{query}")[1]


def made_up_entry(key, is_right):
    split = rk.draw_split(rk.divisible(2, 2), 10, len(is_right), rk.Distribution("fixed", 4), 0)
    result = judge(split, split.train.labels, split.test.labels == is_right)
    return race.Entry(entrants()[key], result, is_right, seconds=0, size="", dfa=None)


@pytest.mark.parametrize(("winner", "loser"), [("search", "RPNI"), ("RPNI", "search")])
def test_a_lead_is_judged_alike_whoever_has_it(winner, loser):
    strings = np.arange(1000)
    clear = words.conclusion([made_up_entry(loser, strings < 992), made_up_entry(winner, strings < 1000)])
    narrow = words.conclusion([made_up_entry(loser, strings >= 300), made_up_entry(winner, strings < 701)])
    assert clear.startswith(f"{entrants()[winner].name} leads with 100%") and "could be chance" not in clear
    assert narrow.endswith(f"the gap to {entrants()[loser].name} could be chance.")


def test_a_sample_of_one_class_is_refused_for_everybody():
    s = settings("target=divisible&divisor=500&lengths=fixed&length=12&m=5")
    reasons = {race.entry(s, entrant).reason for entrant in entrants().values()}
    assert len(reasons) == 1 and "No training string" in reasons.pop()


def test_the_race_names_the_noise_and_any_handicap():
    s = settings("cap=2&noise=0.1&learner=majority&generations=3")
    outcomes = [race.entry(s, entrants()[key]) for key in ("subsequence", "svm")]
    assert words.standings_table(s, outcomes).count("Longest subsequence: 2") == 1
    assert "10%" in words.conditions(s)
    assert outcomes[1].result.test == runs.run(settings("noise=0.1")).result.test


def test_a_card_says_that_lstar_ran_out_of_budget():
    s = settings("target=ones&length=20&m=300&T=500")
    assert "L* ran out of budget" in compare.found_card(race.automaton(s, entrants()["svm"]))[0]


def test_a_stopped_peer_breaks_its_line_and_is_tried_again_later(monkeypatch):
    def peer(name, sample, seconds):
        """It is stopped on every sample of 100, and on some of 300."""
        is_stopped = len(sample) == 100 or (len(sample) == 300 and sample.labels[0])
        return PeerResult(None, seconds, "out of time") if is_stopped and busy else PeerResult(rk.divisible(2, 2), 0)

    busy = True
    monkeypatch.setattr(entrants_module, "run_peer", peer)
    query = "divisor=2&balanced=0&tests=61&compare.across=m&compare.up=none&compare.seeds=6&compare.learners="
    sweep = chosen_sweep(settings(query + "EDSM"))
    table = sweep.run()
    *_, line, hollow = sweeps.sweep_chart(sweep, table).traces
    assert line["y"] == [1, 1, None, 1, None, 1, 1]
    assert [point[2] for point in hollow["customdata"]] == [300]
    assert sweeps.refusals(sweep, table)[0].endswith("(at m = 100; m = 300). It was stopped after 5 s.")

    both = chosen_sweep(settings(query + "majority,EDSM"))
    again = next(trace for trace in sweeps.sweep_chart(both, both.run()).traces if trace.get("name") == "EDSM")
    assert again["line"]["color"] == line["line"]["color"]

    busy = False
    monkeypatch.setattr(entrants_module, "_RETRY_SECONDS", 1e-9)
    assert (sweep.run()["refusal"] == "").all()


def few_values(sweep):
    return type(sweep)(
        sweep.base, sweep.entrants, tuple(a._replace(values=a.values[1:3]) for a in sweep.axes), sweep.seeds
    )


@pytest.mark.parametrize(
    "query",
    [
        "compare.learners=svm,subsequence,toy&compare.across=T&compare.up=m&cap=3&balanced=1&sample_draw=4",
        "compare.learners=svm-bred,svm&compare.across=generations&compare.up=noise&target=tomita&tomita=4&soft=1",
        "compare.learners=adaboost,search&compare.across=length&compare.up=n&target=piecewise&compare.first_seed=7",
    ],
)
def test_a_trial_is_the_run_on_learn_and_the_row_of_the_script(query, tmp_path, monkeypatch):
    monkeypatch.setitem(LEARNERS, "toy", toys.LEARNER)
    monkeypatch.chdir(tmp_path)
    s = settings(f"{query}&compare.seeds=2&balanced=1")
    sweep = few_values(chosen_sweep(s))
    (tmp_path / "repeat.py").write_text(sweep_script.script(sweep, "/compare"), encoding="utf-8")
    scripted = runpy.run_path("repeat.py")["table"]

    for row in sweep.run().to_dict("records"):
        entrant = entrants()[row["learner"]]
        on_learn = sweep.settings(entrant, tuple(row[axis.key] for axis in sweep.axes), row["seed"], around=s)
        assert runs.run(links.open_link(links.to_link(on_learn, "learn"))[1]).result.test.value == row["accuracy"]
        place = {axis.in_library: row[axis.key] for axis in sweep.axes if sweep.affects(axis, entrant)}
        same = scripted.merge(pd.DataFrame([{"learner": row["learner"], "seed": row["seed"], **place}]))
        np.testing.assert_array_equal(same[["accuracy", "margin"]], [[row["accuracy"], row["margin"]]])


def test_a_sweep_goes_from_coarse_to_fine_and_draws_the_middle_seed():
    sweep = chosen_sweep(settings("compare.seeds=3&compare.across=m&compare.up=n&compare.learners=majority"))
    table = sweep.run()
    assert set(table["m"][:9]) == {20, 200, 1000} and set(table["n"][:9]) == {2, 6, 32}
    assert len(table.drop_duplicates(["m", "n", "seed"])) == len(table) == 7 * 7 * 3
    drawn = sweeps.sweep_chart(sweep, table).numbers
    assert drawn["accuracy"].tolist() == table.groupby(["m", "n"])["accuracy"].median().tolist()
    assert len(drawn.merge(table, on=["m", "n", "seed", "accuracy"])) == len(drawn)


@pytest.mark.parametrize("across", ["m", "length", "noise"])
def test_a_released_curve_opens_as_a_sweep_of_its_seed(across):
    sweep = chosen_sweep(settings(f"v=1&seed=3&compare.view={across}"))
    assert [axis.key for axis in sweep.axes] == [across]
    assert list(sweep.seeds) == [3] and len(sweep.entrants) == 5


@pytest.mark.parametrize(
    "query",
    [
        "compare.learners=majority&compare.measure=margin",
        "compare.learners=svm&compare.across=length&compare.up=m&lengths=all&length=5&compare.measure=margin",
        "compare.learners=svm&compare.across=noise&compare.up=none&target=regex&regex=(0|1)*",
    ],
)
def test_a_sweep_with_little_to_show_says_why(query, render, shown):
    app = render("compare", f"{SMALL}&compare.view=sweep&compare.seeds=1&{query}")
    assert any(reason in shown(app) for reason in ("no margin to show", "The margin goes from", "accepts every string"))


def test_a_sample_from_a_file_is_swept_in_parts():
    lines = [f"{number:b},{int(number % 3 == 0)}" for number in range(120)]
    file = attach_sample(rk.read_sample(io.BytesIO("\n".join(["string,label", *lines]).encode())), "mine.csv")
    s = settings("target=sample&compare.across=noise&compare.up=none&compare.seeds=2").but({TRAIN_FILE: file})
    sweep = chosen_sweep(s)
    assert sweep.axes[0].values == (20, 50, 90) and sweep_script.obstacle(sweep)
    whole = sweep.run().query("m == 90 and seed == 0")
    assert whole["accuracy"].tolist() == [runs.run(s).result.test.value]
    with pytest.raises(rk.InputError, match=r"mine\.csv"):
        chosen_sweep(links.open_link(links.to_link(s, "compare"))[1])


@pytest.mark.parametrize("figure", [*compare.FIGURES.values(), *experiments.FIGURES.values()])
def test_a_figure_reads_only_the_settings_that_it_names(figure):
    s = settings("compare.seeds=1&compare.up=none&experiments.classifiers.trials=2")
    assert figure.blocks(s.only(figure.inputs(s)))
