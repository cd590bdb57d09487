import numpy as np
import pandas as pd
import pytest
from scipy import stats

from regkern_core import InputError
from regkern_core.dfa.piecewise import structure
from regkern_core.experiments import EXPERIMENTS, ExactRecovery, FiveClassifiers, Hardness
from regkern_core.experiments.statistics import Estimate, PairedTest, bootstrap, mean_of, slope_of
from regkern_core.experiments.worst_case import BATCH, growth_rates, margin_power


@pytest.mark.parametrize("kind", EXPERIMENTS)
def test_every_partial_table_can_be_read(kind):
    experiment = kind(trials=3, **({"m": 20} if hasattr(kind, "m") else {"length": 5}))
    trials = [experiment.trial(index) for index in range(len(experiment))]
    for done in 1, 2, len(trials) - 1, len(trials):
        table = pd.DataFrame([row for rows in trials[:done] for row in rows])
        assert all("nan" not in finding.measured for finding in experiment.findings(table))
        assert all(len(experiment.summary(table, panel.column)) for panel in experiment.panels)
    pd.testing.assert_frame_equal(table, experiment.run())


def test_the_table_does_not_depend_on_the_workers_or_on_later_trials():
    table = FiveClassifiers(trials=6, m=60, features=100).run()
    pd.testing.assert_frame_equal(table, FiveClassifiers(trials=6, m=60, features=100).run(n_jobs=2))
    pd.testing.assert_frame_equal(table[:10], FiveClassifiers(trials=2, m=60, features=100).run())
    assert not table.equals(FiveClassifiers(trials=6, m=60, features=100, seed=1).run())


def test_verdicts_follow_the_run():
    def verdict(accuracy):
        rows = {"x": 2, "accuracy": accuracy + np.linspace(-0.02, 0.02, 30), "unseen": accuracy, "recovered": False}
        return ExactRecovery().findings(pd.DataFrame(rows))[0].verdict

    assert (verdict(0.90), verdict(0.70)) == ("agrees", "differs")
    assert [Estimate(0, -1, 1).within(*span) for span in [(-2, 2), (0, 2), (1, 2)]] == [
        "agrees",
        "undecided",
        "differs",
    ]
    assert Estimate(0.5).within(0, 1) == Estimate(0.5, 0, 1).near(0.5, 0.05) == "undecided"


def test_intervals_agree_with_scipy():
    x, y = np.random.default_rng(0).normal(size=(2, 40))
    assert mean_of(x)[1:] == pytest.approx(stats.ttest_1samp(x, 0).confidence_interval())
    line = stats.linregress(x, y)
    assert slope_of(x, y).high == pytest.approx(line.slope + stats.t.ppf(0.975, 38) * line.stderr)
    assert bootstrap(x, np.mean) == pytest.approx(mean_of(x), abs=0.06)


def test_a_row_gives_its_language_back():
    experiment = Hardness(trials=5)
    table = experiment.run()
    assert table["language"].tolist() == [1, 2, 3, 4, 5]
    for row in table.itertuples():
        assert structure(experiment.language(7, row.seed)) == (
            row.self_loops,
            row.accepting_sink,
            row.depth,
            row.finite,
        )


def test_bad_parameters():
    with pytest.raises(InputError, match="trials"):
        FiveClassifiers(trials=0)


def test_the_paired_test_is_the_sign_test_in_both_directions():
    for wins, losses in (0, 0), (1, 0), (8, 0), (5, 0), (30, 14), (120, 119):
        expected = stats.binomtest(wins, wins + losses).pvalue if wins + losses else 1
        assert PairedTest(wins, losses).p_value == PairedTest(losses, wins).p_value == pytest.approx(expected)
    strings = np.arange(1000)
    assert not PairedTest.of(strings < 992, strings < 1000).could_be_chance
    assert PairedTest.of(strings < 701, strings >= 300).could_be_chance


def test_the_intervals_of_the_worst_case_cover_the_truth():
    """Tables are made up from exponential draws, whose expected worst of ten is known."""
    states = np.array([2, 10, 18])
    worst_of_unit = sum(1 / k for k in range(1, BATCH + 1))
    true_rate = worst_of_unit * (np.sqrt(10) - np.sqrt(2)) / 8
    place = {"trial": np.repeat(np.arange(150), 3), "x": np.tile(states, 150)}
    rng = np.random.default_rng(0)
    covered = []
    for _ in range(150):
        draws = rng.exponential(size=450)
        table = pd.DataFrame({**place, "support": draws * np.sqrt(place["x"]), "margin": draws / place["x"]})
        rate, power = growth_rates(table)[0], margin_power(table)
        covered.append([rate.low < true_rate < rate.high, power.low < -1 < power.high])
    assert np.all(np.abs(np.mean(covered, axis=0) - 0.95) < 0.05)


def test_the_interval_of_a_share_stays_between_nothing_and_all():
    wide = mean_of([0.5, 1.0, 1.0])
    assert wide.high > 1
    assert wide.as_share() == (wide.value, wide.low, 1.0)
    assert mean_of([0.5]).as_share().show(".0%") == "50%"
